// How far the quads of a rich emitter get from their origin.
#ifndef SIL_PARTICLES_SAMPLE_RICH_REACH_H
#define SIL_PARTICLES_SAMPLE_RICH_REACH_H

#include "particles/system/state.h"

// What a reach depends on besides the descriptors: limits on the emitter at the births of one root.
typedef struct sil_origin_limits {
    sil_range x, y;
    sil_range anchor_y; // The heights from which a ground's is measured, unless that is relative.
    float speed, scale; // The highest that are inherited.
} sil_origin_limits;

// Holds the quads at any age. `world` is NULL unless it moves the system's particles.
sil_bounds sil_find_rich_reach(const sil_system *system, const sil_track *track,
                               const sil_origin_limits *from, const sil_world *world);

// Holds the head of a trail, measured from the emitter of the last step.
sil_bounds sil_find_head_reach(const sil_system *system, const sil_track *track,
                               const sil_origin_limits *from, const sil_world *world);

#endif
