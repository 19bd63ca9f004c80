// The basic sampler's kernels: from a job to a block of particles. sample.h defines the words.
#ifndef SIL_PARTICLES_SAMPLE_BASIC_SAMPLER_H
#define SIL_PARTICLES_SAMPLE_BASIC_SAMPLER_H

#include "core/dispatch.h"
#include "particles/sample/plan.h"
#include "sillage/system.h"

typedef struct sil_sampler_job {
    const sil_plan *plan;
    int64_t first_birth;
    int candidates;             // 1 to SIL_BLOCK_SIZE, all born by the drawn instant.
    const uint32_t *offsets;    // Of each from `first_birth`, or NULL if they are consecutive.
    double time, previous_time; // Clock counts.
    float back;                 // How far to blend towards the previous sample, 0 to 1.

    // WORLD: the candidates' birth records, SIL_BLOCK_SIZE of which may be read. NULL in LOCAL.
    const float *record_x, *record_y;
    sil_vec2 emitter, previous_emitter; // LOCAL; the first is already blended.
    bool skips_velocity;
} sil_sampler_job;

typedef struct sil_sampler_kernels {
    int (*count_living)(const sil_sampler_job *job);
    void (*sample_blended)(const sil_sampler_job *job, sil_block *block);
    void (*sample_pair)(const sil_sampler_job *job, sil_block *block, sil_samples *previous);
    // The particles that died in the step, and where, measured from their origins. With
    // `lost_slots`, all candidates are dead by now, even if rounding left one a moment to live.
    void (*sample_deaths)(const sil_sampler_job *job, bool lost_slots, sil_block *block);
    // Widens `range` to hold all of `values`, of which there is at least one.
    void (*widen)(const float *values, uint32_t count, sil_range *range);
} sil_sampler_kernels;

SIL_DECLARE_KERNELS(sil_sampler_kernels, sil_sampler)

static inline int sil_block_length(int64_t first, int64_t end) {
    return end - first < SIL_BLOCK_SIZE ? (int)(end - first) : SIL_BLOCK_SIZE;
}

#endif
