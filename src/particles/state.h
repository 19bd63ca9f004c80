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

// From the caller's clock to the effect's age: a line through the anchor.
typedef struct sil_clock {
    double anchor_now, anchor_elapsed;
    double now; // Of the last update.
    // The rate while an update has only the clock and the emitter to move, and otherwise NaN.
    double idle_rate;
    double rate; // The last time scale that was above 0.
} sil_clock;

struct sil_system {
    // An idle update touches only the first cache line, up to `clock.idle_rate`.
    sil_step step;
    sil_clock clock;
    bool has_desc, is_stopped, is_world;
    bool is_paused, has_zero_scale, has_stopped_emitting;

    sil_vec2 start_position;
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

static inline double sil_elapsed_at(const sil_clock *clock, double now) {
    return clock->anchor_elapsed + (now - clock->anchor_now) * clock->rate;
}

#define SIL_FASTEST_CLOCK 1e6

static inline bool sil_is_clock_rate(double rate) {
    return rate >= 1e-6 && rate <= SIL_FASTEST_CLOCK;
}

static inline bool sil_is_frozen(const sil_system *system) {
    return system->is_paused || system->has_zero_scale;
}

// Call it after a change of the descriptor or the pace.
static inline void sil_find_idle_rate(sil_system *system) {
    const bool is_idle = system->has_desc && !system->is_world && !sil_is_frozen(system);
    system->clock.idle_rate = is_idle ? system->clock.rate : (double)NAN;
}

// Whether the last birth's longest life is over at `time`.
static inline bool sil_is_spent(const sil_plan *plan, double time) {
    return sil_counts_to_seconds(time - plan->schedule.last_birth) >= plan->longest_life;
}

static inline bool sil_is_coordinate(sil_vec2 position) {
    const float limit = (float)SIL_MAX_COORDINATE;
    return fabsf(position.x) <= limit && fabsf(position.y) <= limit;
}

// These tell the assert handler, and return false.
bool sil_refuse_position(const sil_system *system, sil_vec2 position);
bool sil_refuse_number(const sil_host *host, const char *name, double value, const char *allowed);
bool sil_refuse_time(const sil_system *system, double now);

sil_system sil_inert_system(const sil_system_def *def);

// Takes a valid descriptor, and leaves the clock and the records alone.
void sil_adopt_desc(sil_system *system, const sil_desc *desc);

// Lets no birth happen after `time`, in clock counts.
void sil_end_births(sil_system *system, double time);

// Makes `count` records the ones in use, or fails and leaves all as it was.
bool sil_resize_records(sil_records *records, uint32_t count, const sil_host *host);

void sil_fill_records(sil_records *records, sil_vec2 position);

// Records the births of `step`, from birth `first` on. Returns the first birth after the step.
int64_t sil_capture_births(sil_system *system, const sil_step *step, int64_t first);

// Reports the deaths of the last step. Call it before capturing that step's births.
void sil_report_deaths(const sil_system *system, sil_deaths_fn *report, void *user);

#endif
