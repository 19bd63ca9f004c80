// Finding the first collider on a particle's straight way through the rest of one step.
//
// Particles are kept a skin away from every surface. It is far wider than the rounding of their
// positions, so rounding can never put one on the wrong side of a line without thickness.
#ifndef SIL_WORLD_SWEEP_H
#define SIL_WORLD_SWEEP_H

#include "world/state.h"

// The skin is this much, plus this share of the magnitude of the coordinates.
#define SIL_LEAST_SKIN 0x1p-14F
#define SIL_SKIN_SHARE 0x1p-19F

// No collider that is more than this many skins from a way stops it.
enum { SIL_SKINS_OF_REACH = 3 };

enum { SIL_KNOWN_PLACES = 16 };

// The world during one step, as the particles of one emitter meet it.
typedef struct sil_sweeper {
    const sil_world *world;
    int64_t time; // Of the step's start.
    uint32_t layers;
    // Where some colliders are at the step's start and how far they go in it, by their handles.
    const sil_entry *known[SIL_KNOWN_PLACES];
    sil_point offsets[SIL_KNOWN_PLACES], shifts[SIL_KNOWN_PLACES];
} sil_sweeper;

void sil_start_sweeps(sil_sweeper *sweeper, const sil_world *world, int64_t step, uint32_t layers);

typedef struct sil_sweep_way {
    sil_point from, to;
    double begin; // The share of the step that has passed at `from`. It is at `to` at the end.
    double radius, skin;
} sil_sweep_way;

typedef struct sil_contact {
    double share; // Of the way.
    sil_point normal;
    sil_point velocity; // Of the collider, in units a second.
    double gap;         // Between the two surfaces. Below 0 if they overlap.
    const sil_entry *entry;
    const sil_collider_edge *edge;
} sil_contact;

// A way that starts within two skins of a surface and leads into it meets it at once. Any other
// meets it half a skin away. Returns whether there is a contact.
bool sil_find_contact(sil_sweeper *sweeper, const sil_sweep_way *way, sil_contact *first);

static inline sil_point sil_point_sum(sil_point a, sil_point b) {
    return (sil_point){a.x + b.x, a.y + b.y};
}

static inline sil_point sil_point_difference(sil_point a, sil_point b) {
    return (sil_point){a.x - b.x, a.y - b.y};
}

static inline sil_point sil_point_times(sil_point a, double factor) {
    return (sil_point){a.x * factor, a.y * factor};
}

// a + b * factor
static inline sil_point sil_point_along(sil_point a, sil_point b, double factor) {
    return (sil_point){a.x + b.x * factor, a.y + b.y * factor};
}

static inline double sil_point_dot(sil_point a, sil_point b) {
    return a.x * b.x + a.y * b.y;
}

#endif
