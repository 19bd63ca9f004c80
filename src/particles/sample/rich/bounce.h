// The step of one particle that may meet a collider in it. The stepping kernel moves all others.
#ifndef SIL_PARTICLES_SAMPLE_RICH_BOUNCE_H
#define SIL_PARTICLES_SAMPLE_RICH_BOUNCE_H

#include "particles/system/track.h"
#include "world/sweep.h"

// A slower particle keeps the direction that it faced.
#define SIL_LEAST_FACING_SPEED 1e-5F

// The states of a block's particles, by `sil_state_column`.
typedef float sil_states[SIL_STATE_COUNT][SIL_BLOCK_SIZE];

// What the kernel has found for one step of a block, as if there were no collider.
typedef struct sil_free_step {
    float
        begin[SIL_BLOCK_SIZE]; // The share of the step that has passed at the start: 0, or a birth.
    float until[SIL_BLOCK_SIZE];                          // The share at which the state is wanted.
    float to_x[SIL_BLOCK_SIZE], to_y[SIL_BLOCK_SIZE];     // At the end of the whole step.
    float pull_x[SIL_BLOCK_SIZE], pull_y[SIL_BLOCK_SIZE]; // The acceleration.
    // The velocity that wind and noise add. Only with `SIL_STATE_SHOWN_X`.
    float carry_x[SIL_BLOCK_SIZE], carry_y[SIL_BLOCK_SIZE];
    float factor[SIL_BLOCK_SIZE]; // Of the speed curve, if there is one.
    float radius[SIL_BLOCK_SIZE];
} sil_free_step;

// `index` counts the particle's hits from 0.
typedef void sil_lane_hit_fn(const sil_hit *hit, int lane, uint32_t index, void *context);

typedef struct sil_bounce_job {
    sil_sweeper sweeper;
    const sil_track *track;
    int columns;
    const sil_free_step *free;
    float (*before)[SIL_BLOCK_SIZE]; // The states at the step's start.
    float (*after)[SIL_BLOCK_SIZE];  // At `until`, without a collider. A contact rewrites them.
    sil_lane_hit_fn *note_hit;
    void *context;
} sil_bounce_job;

// `age` is the particle's at the step's start, in clock counts: 0 or less in the step of its birth.
void sil_step_among_colliders(sil_bounce_job *job, int lane, double age);

#endif
