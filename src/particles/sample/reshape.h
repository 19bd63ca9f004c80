// A style's scale and mirrors, applied to sampled particles.
#ifndef SIL_PARTICLES_SAMPLE_RESHAPE_H
#define SIL_PARTICLES_SAMPLE_RESHAPE_H

#include "particles/sample/sample.h"

// Where a job's particles measure from.
typedef struct sil_origins {
    sil_vec2 emitter;
    const float *x, *y;       // The records of the root's births, or NULL in LOCAL space.
    const uint32_t *offsets;  // Which births those are, or NULL if they are consecutive.
    uint32_t births_per_root; // Of the sampled emitter.
} sil_origins;

// Scales and mirrors each particle, and its ribbon, about its origin.
void sil_reshape_block(const sil_system *system, const sil_desc *desc, const sil_origins *of,
                       sil_block *block, sil_drawing_extras *extras);

#endif
