// The rich sampler's kernels, which have every feature. sample.h defines the words.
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

// For a root, a candidate is just a birth. For a child, it is a birth of the root and then one
// place in the window of each level below (see parent_links.h). Those are counted like the digits
// of one number.
//
// Take a grandchild with a window of 3, whose parent has a window of 4. Each birth of the root then
// has 4 * 3 = 12 candidates. Candidate 17 = 1 * 12 + 1 * 3 + 2 descends from the root's birth
// `first_birth` + 1, through the child at place 1 of its window, and is itself at place 2 of its
// own.
typedef struct sil_rich_job {
    const sil_track *tracks[SIL_MAX_NESTING + 1]; // By level: the root first, the sampled one last.
    uint32_t windows[SIL_MAX_NESTING + 1];        // By level, from 1 on.
    int depth;                                    // The level of the sampled emitter.
    int64_t first_birth;             // The root's birth that candidate 0 descends from.
    int roots;                       // How many births of the root the job covers.
    uint32_t first, last;            // Its candidates, both included.
    const sil_record_block *records; // Of those births, or NULL.
    // For drawing at a lower quality. A root's births lie at these offsets from `first_birth`,
    // unless this is NULL. A child leaves out its births from that rank on, unless it is 0.
    const uint32_t *offsets;
    uint32_t first_dropped_rank;

    double time, previous_time;         // Clock counts.
    double drawn_time;                  // The candidates are the latest births by then.
    float back;                         // How far through the step to go back, 0 to 1.
    sil_vec2 emitter, previous_emitter; // LOCAL; the first is already blended.
    float start_y;                      // The emitter's height when the effect started.
    bool skips_velocity;

    const sil_world *world; // NULL unless the effect meets it, or drifts.
    bool drifts;
    int64_t world_start;
    const sil_cache *caches[SIL_MAX_NESTING + 1]; // By level, or NULL.
} sil_rich_job;

// Whether a track's particles are stepped through `world`, which may be NULL.
static inline bool sil_is_stepped(const sil_track *track, const sil_world *world) {
    return world != NULL && (sil_is_always_stepped(&track->desc) ||
                             (world->has_varying_wind && track->desc.wind_share != 0 &&
                              track->is_world && !track->desc.ground.enabled));
}

// How many birth numbers the sampled emitter has for each birth of its root.
static inline uint32_t sil_births_per_root(const sil_rich_job *job) {
    uint32_t numbers = 1;
    for (int level = 1; level <= job->depth; level++) {
        numbers *= job->tracks[level]->link.births;
    }
    return numbers;
}

// For each particle, the ribbon's segments + 1 points from head to tail.
typedef struct sil_ribbon_points {
    float back[SIL_BLOCK_SIZE];                 // From 0 at the head to 1 at the tail.
    float x[SIL_BLOCK_SIZE], y[SIL_BLOCK_SIZE]; // Drawing reads one value past each end.
    uint32_t particle[SIL_BLOCK_SIZE];          // Its index in the block.
} sil_ribbon_points;

typedef struct sil_dead {
    sil_vec2 positions[SIL_BLOCK_SIZE], velocities[SIL_BLOCK_SIZE];
    double times[SIL_BLOCK_SIZE];
    uint32_t numbers[SIL_BLOCK_SIZE]; // As a block's birth offsets.
    int count;
} sil_dead;

// Is told of a hit of the particle with that number, as in `sil_dead`, at a time in clock counts.
// `index` counts the particle's hits from 0.
typedef void sil_hit_fn(const sil_hit *hit, uint32_t number, uint32_t index, double time,
                        void *context);

typedef struct sil_rich_kernels {
    int (*count_living)(const sil_rich_job *job);
    // `ribbons` may be NULL.
    void (*sample_blended)(const sil_rich_job *job, sil_block *block, sil_ribbon_points *ribbons);
    void (*sample_pair)(const sil_rich_job *job, sil_block *block, sil_samples *previous);
    // The particles that died in the step. `lost_slots` is as in the basic sampler.
    void (*sample_deaths)(const sil_rich_job *job, bool lost_slots, sil_dead *dead);
    // The hits in the step, of an emitter that collides.
    void (*report_hits)(const sil_rich_job *job, sil_hit_fn *report, void *context);
    // Fills the job's part of the checkpoints of `cache`: for a stepped emitter, of those that are
    // not yet complete.
    void (*refresh)(const sil_rich_job *job, const sil_cache *cache);
} sil_rich_kernels;

SIL_DECLARE_KERNELS(sil_rich_kernels, sil_rich)

#endif
