// The rich sampler's kernels: every feature that the basic sampler lacks.
#ifndef SIL_PARTICLES_SAMPLE_RICH_RICH_H
#define SIL_PARTICLES_SAMPLE_RICH_RICH_H

#include "core/dispatch.h"
#include "particles/system/track.h"
#include "sillage/system.h"

// Beyond these a rich sample saturates, so that no product of features overflows.
#define SIL_FARTHEST 1e30F
#define SIL_FASTEST 1e15F

typedef struct sil_record_block {
    float columns[SIL_COLUMN_COUNT][SIL_BLOCK_SIZE];
    double born[SIL_BLOCK_SIZE];
} sil_record_block;

// A candidate is a place in each window from the root down, as one number with the root's place as
// its highest digit.
typedef struct sil_rich_job {
    const sil_track *line[SIL_MAX_NESTING + 1]; // From the root to the emitter.
    uint32_t windows[SIL_MAX_NESTING + 1];      // From level 1 on.
    int depth;
    int64_t first_birth; // Of the root, from which the candidates count.
    int roots;
    uint32_t first, last; // At most a block of candidates.
    const sil_record_block *records;

    double time, previous_time;         // Clock counts.
    double drawn_time;                  // The candidates are the latest births by then.
    float back;                         // How far through the step to go back, 0 to 1.
    sil_vec2 emitter, previous_emitter; // LOCAL; the first is already blended.
    float start_y;                      // Of the emitter.
    bool skips_velocity;
} sil_rich_job;

// The birth numbers that the emitter has for each of its root's.
static inline uint32_t sil_numbers_a_root(const sil_rich_job *job) {
    uint32_t numbers = 1;
    for (int level = 1; level <= job->depth; level++) {
        numbers *= job->line[level]->link.births;
    }
    return numbers;
}

// For each particle, the ribbon's segments + 1 points from head to tail.
typedef struct sil_trails {
    float x[SIL_BLOCK_SIZE], y[SIL_BLOCK_SIZE];
} sil_trails;

typedef struct sil_dead {
    sil_vec2 positions[SIL_BLOCK_SIZE];
    double times[SIL_BLOCK_SIZE];
    uint32_t numbers[SIL_BLOCK_SIZE]; // As a block's birth offsets.
    int count;
} sil_dead;

typedef struct sil_rich_kernels {
    int (*count_living)(const sil_rich_job *job);
    // `trails` may be NULL.
    void (*sample_blended)(const sil_rich_job *job, sil_block *block, sil_trails *trails);
    void (*sample_pair)(const sil_rich_job *job, sil_block *block, sil_samples *previous);
    // Those who died in the step. Whoever has lost its slot is dead, as in the basic sampler.
    void (*sample_deaths)(const sil_rich_job *job, bool lost_slots, sil_dead *dead);
} sil_rich_kernels;

SIL_DECLARE_KERNELS(sil_rich_kernels, sil_rich)

#endif
