// Who is whose child among the emitters of an effect, and how many slots that takes.
//
// A root is an emitter without a parent. Nothing is stored for the others: each of a parent's
// particles has a window of places for its latest children, and all of them are found from the
// root.
#ifndef SIL_PARTICLES_SCHEDULE_FAMILY_H
#define SIL_PARTICLES_SCHEDULE_FAMILY_H

#include "particles/schedule/schedule.h"
#include "sillage/effect.h"

typedef struct sil_parent_link {
    sil_schedule schedule;
    int parent, root; // Both are the emitter's own index for a root.
    int depth;
    bool is_parent;
    double span;     // Seconds from a birth until the particle and its descendants are dead.
    uint32_t window; // The latest births that matter: a root's, or a child's for each parent.
    uint32_t births; // The most that one particle of the parent can have; 1 for a root.
    uint32_t slots;  // The product of the windows from the root down.
} sil_parent_link;

// Each descriptor is valid by itself.
bool sil_find_parent_links(const sil_desc *descs, int count, sil_parent_link *links,
                           sil_error *error);

#endif
