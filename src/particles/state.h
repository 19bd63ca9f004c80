// What a system holds.
#ifndef SIL_PARTICLES_STATE_H
#define SIL_PARTICLES_STATE_H

#include "particles/sampler.h"

// The last completed update and the one before it. Times are in clock counts.
typedef struct sil_step {
    double previous_time, time;
    sil_vec2 previous_position, position;
} sil_step;

// Where the emitter was at the birth that holds each slot. Which life that is follows from the
// schedule.
typedef struct sil_records {
    float *x, *y; // One allocation, from `x`.
    uint32_t count, capacity;
} sil_records;

struct sil_system {
    // An update in LOCAL space touches only this first cache line.
    sil_step step;
    double start; // On the caller's clock.
    bool has_desc, is_stopped, is_world;

    sil_records records;
    uint64_t seed;
    int32_t layer;
    float z_offset;

    // Settings and what derives from them, not state.
    sil_simd simd;
    sil_plan plan;
    sil_host host;
    sil_desc desc;
};

// The emitter, `back` of the way from the step's end to its start. Exact while it stands still.
static inline sil_vec2 sil_emitter_back(const sil_step *step, double back) {
    if (back >= 1) {
        return step->previous_position;
    }
    const double x = (double)step->position.x;
    const double y = (double)step->position.y;
    return (sil_vec2){(float)(x + ((double)step->previous_position.x - x) * back),
                      (float)(y + ((double)step->previous_position.y - y) * back)};
}

// The emitter at a time within a step that has a length.
static inline sil_vec2 sil_emitter_at(const sil_step *step, double time) {
    return sil_emitter_back(step, (step->time - time) / (step->time - step->previous_time));
}

// Whether a burst's longest life is over at `time`.
static inline bool sil_is_spent(const sil_plan *plan, double time) {
    return plan->schedule.period == 0 && sil_counts_to_seconds(time) >= plan->longest_life;
}

// Makes `count` records the ones in use, or fails and leaves all as it was.
bool sil_resize_records(sil_records *records, uint32_t count, const sil_host *host);

void sil_fill_records(sil_records *records, sil_vec2 position);

// Records the births of the last step.
void sil_capture_births(sil_system *system);

// Reports the deaths of the last step. Call it before capturing that step's births.
void sil_report_deaths(const sil_system *system, sil_deaths_fn *report, void *user);

#endif
