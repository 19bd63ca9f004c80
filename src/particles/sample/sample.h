// Sampling works out the particles of one instant from their birth numbers, a block at a time.
//
// A candidate is a birth that holds a slot, and so may be alive. A job is up to SIL_BLOCK_SIZE
// consecutive candidates of one emitter, with all else that a kernel needs. The kernel drops the
// dead ones and fills a block with the rest. With blocks of 128, an emitter of 300 slots has jobs
// of 128, 128 and 44 candidates.
//
// There are two samplers. basic/ is the fast one, for the features that most effects use, and rich/
// has all features. `sil_is_rich` chooses for each emitter.
#ifndef SIL_PARTICLES_SAMPLE_SAMPLE_H
#define SIL_PARTICLES_SAMPLE_SAMPLE_H

#include "particles/sample/trail.h"

// What drawing needs besides the particles.
typedef struct sil_drawing_extras {
    sil_ribbon_points ribbons; // For a ribbon.
    sil_trail_part trail;      // For a trail.
} sil_drawing_extras;

// Call it once the track has its plan. `root` may be the track itself.
sil_block_plan sil_plan_blocks(const sil_track *track, const sil_track *root);

// Asks the processor to fetch what sampling the track will read.
void sil_prefetch_track(const sil_track *track, bool is_rich);

// What all blocks of one emitter share at one instant of the last step.
typedef struct sil_sampling {
    const sil_system *system;
    const sil_track *track;
    int emitter;
    float alpha;
    sil_block_range blocks; // Counted from the emitter's first. The others are empty.

    uint32_t kept; // Of each round of births: see thinning.h.
    int span;      // The candidates that a block is filled from.
    // The kernels take the instant as `back` of the way from `time` to the previous update.
    double drawn_time, time;
    float back;
    sil_vec2 position;  // Of the emitter then.
    sil_births births;  // Those of the root that hold slots then.
    int64_t first_used; // The candidates before it are surely dead.
} sil_sampling;

// Whether the emitter has blocks, at any instant of the last step.
bool sil_has_blocks(const sil_system *system, int emitter);

// For drawing an emitter that the system has. Returns whether it has any `blocks`.
bool sil_start_drawing(const sil_system *system, int emitter, float alpha, sil_sampling *sampling);

// The same for the emitter that has the system's block `index`. Returns that block's index within
// the emitter, or -1 if it is empty. The emitter and its track are set in any case.
int sil_start_drawing_block(const sil_system *system, int index, float alpha,
                            sil_sampling *sampling);

// `sil_sample_blended` for one of `blocks`, but it may leave out the velocities, and the frames if
// there is no flipbook. It follows the quality, and places the particles as the style scales and
// mirrors them.
int sil_sample_for_drawing(const sil_sampling *sampling, int index, sil_block *block,
                           sil_drawing_extras *extras);

// A job for the last step, as yet without candidates.
sil_rich_job sil_start_rich_job(const sil_system *system, const sil_track *track);

// Gives the job up to `length` of the candidates that descend from the root's `births`, from number
// `first` on. Returns whether there are any.
bool sil_set_job_candidates(sil_rich_job *job, const sil_system *system, sil_births births,
                            int64_t first, int length, sil_record_block *records);

#endif
