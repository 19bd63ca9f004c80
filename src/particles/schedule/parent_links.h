// Which emitter of an effect is whose child, and how many slots each needs.
//
// A root is an emitter without a parent. Nothing is stored about children: they are worked out from
// the births of their root whenever they are sampled. To bound that work, each emitter has a
// window: the number of its latest births that can still be alive or have living descendants. A
// child has one window for each particle of its parent.
//
// For example, rockets with a window of 5 each burst into 40 stars (a window of 40), and each star
// sheds sparks, of which at most 3 are alive at once. The stars have 5 * 40 = 200 slots, and the
// sparks 600.
#ifndef SIL_PARTICLES_SCHEDULE_PARENT_LINKS_H
#define SIL_PARTICLES_SCHEDULE_PARENT_LINKS_H

#include "particles/schedule/schedule.h"
#include "sillage/effect.h"

typedef struct sil_parent_link {
    sil_schedule schedule;
    int parent, root; // Both are the emitter's own index for a root.
    int depth;        // 0 for a root, 1 for its children, and so on.
    bool is_parent;
    double span; // Seconds from a birth until the particle and its descendants are dead.
    // Seconds from a birth of the root until its descendants in this emitter are dead.
    double root_span;
    // How often one particle of the parent can start this emitter: 1, or for `on_hit` more. The
    // window and the births are those of all firings together.
    uint32_t firings;
    uint32_t window; // See above.
    uint32_t births; // The most that one particle of the parent can have; 1 for a root.
    uint32_t slots;  // The product of the windows from the root down.
} sil_parent_link;

// A little longer, so that whatever the rounding of ages, nothing lasts as long.
static inline double sil_surely_longer(double seconds) {
    return seconds * (1 + 1e-5) + 1e-4;
}

// Checks the links, and fills in one for each emitter. Each descriptor must be valid by itself.
bool sil_find_parent_links(const sil_desc *descs, int count, sil_parent_link *links,
                           sil_error *error);

#endif
