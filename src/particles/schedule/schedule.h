// When each particle is born.
//
// An emitter's births are numbered from 0. Only its latest births can still be alive, and each of
// those is said to hold a slot. At 10 births a second and a lifetime of at most 2 seconds there are
// 20 slots: after 50 births, only births 30 to 49 need to be looked at, and birth 50 will take the
// slot of birth 30.
//
// Time is a whole number of clock counts since the start. Doubles carry the counts through
// arithmetic, which is exact for the first four years and within a microsecond ever after.
#ifndef SIL_PARTICLES_SCHEDULE_SCHEDULE_H
#define SIL_PARTICLES_SCHEDULE_SCHEDULE_H

#include "particles/desc/desc.h"

#include <math.h>

// Counts a second. Every common frame rate divides it.
#define SIL_CLOCK_RATE 72e6

// A wave is the births of one instant: a whole burst, or a single birth at a plain rate. A child's
// times count from its parent's birth or death. Emission by distance has no waves, and uses only
// `slots`, `final_birth` and `last_birth`.
typedef struct sil_schedule {
    double period; // Counts between waves; 0 for a single burst.
    double delay;
    double loop;        // Counts; 0 without one.
    double final_birth; // The time of the last birth that is scheduled, or infinity.
    double last_birth;  // The same, or earlier once the system has stopped emitting.
    int64_t loop_waves; // In each loop.
    int64_t prewarmed;  // Waves that come before the delay. In a loop, a whole number of loops.
    uint32_t wave;      // Births in each.
    uint32_t slots;
} sil_schedule;

// The birth numbers from `first` to `end` - 1.
typedef struct sil_births {
    int64_t first, end;
} sil_births;

// Adding 0 turns -0 into 0, which checksums would tell apart.
static inline double sil_seconds_to_counts(double seconds) {
    return rint(seconds * SIL_CLOCK_RATE) + 0.0;
}

static inline float sil_counts_to_seconds(double counts) {
    return (float)(counts * (1 / SIL_CLOCK_RATE));
}

// The schedule without its loop, its prewarm and its slots. Validation uses it, so `desc` need only
// have each field within its limits.
sil_schedule sil_unlooped_schedule(const sil_desc *desc);

// The next three also need a valid loop. Slots are counted in doubles, since there may be far too
// many for an integer.
double sil_slots_needed(const sil_desc *desc);

// Enough slots for every birth within any `seconds`, with a wave to spare for rounding.
double sil_slots_to_outlast(const sil_desc *desc, double seconds);

// Prewarming fills the slots, or `window` births if that is more.
sil_schedule sil_make_schedule(const sil_desc *desc, uint32_t window);

static inline double sil_wave_time(const sil_schedule *schedule, int64_t wave) {
    const int64_t since = wave - schedule->prewarmed;
    if (schedule->loop == 0) {
        return schedule->delay + rint((double)since * schedule->period);
    }
    const int64_t loops = since / schedule->loop_waves - (since % schedule->loop_waves < 0);
    const int64_t within = since - loops * schedule->loop_waves;
    return schedule->delay + (double)loops * schedule->loop +
           rint((double)within * schedule->period);
}

static inline double sil_birth_time(const sil_schedule *schedule, int64_t birth) {
    return sil_wave_time(schedule, schedule->wave == 1 ? birth : birth / schedule->wave);
}

// Consecutive births whose waves come at even intervals. The k-th is in the wave that is
// (`into_wave` + k) / `wave` after the first one, and w waves after the first is at the time
// `base` + rint((`first` + w) * `period`), which is the arithmetic of `sil_birth_time`.
typedef struct sil_even_births {
    double base, first;
    int64_t into_wave, count;
} sil_even_births;

// Those from `birth` on, up to the end of its loop.
static inline sil_even_births sil_even_births_from(const sil_schedule *schedule, int64_t birth) {
    const int64_t wave = schedule->wave == 1     ? birth
                         : schedule->period == 0 ? 0
                                                 : birth / schedule->wave;
    const int64_t into_wave = birth - wave * schedule->wave;
    const int64_t since = wave - schedule->prewarmed;
    if (schedule->loop == 0) {
        return (sil_even_births){schedule->delay, (double)since, into_wave, INT64_MAX};
    }
    const int64_t loops = since / schedule->loop_waves - (since % schedule->loop_waves < 0);
    const int64_t within = since - loops * schedule->loop_waves;
    return (sil_even_births){schedule->delay + (double)loops * schedule->loop, (double)within,
                             into_wave,
                             (schedule->loop_waves - within) * schedule->wave - into_wave};
}

// Nothing is seen before this, even with prewarm. A loop's delay only shifts it.
static inline double sil_opening_time(const sil_schedule *schedule) {
    return schedule->loop == 0 ? schedule->delay : 0;
}

// How many waves there have been by `time`, whatever it is. The period must be above 0.
int64_t sil_search_waves(const sil_schedule *schedule, double time);

// The same, but mostly by one division. A wave's time rounds to at most n counts if it is below
// n + 0.5, so only a quotient that is very near a whole number leaves any doubt.
static inline int64_t sil_waves_by(const sil_schedule *schedule, double time) {
    double since = time - schedule->delay;
    if (!(since >= 0 && since < 0x1p52 && (double)(int64_t)since == since)) {
        return sil_search_waves(schedule, time);
    }
    int64_t before = schedule->prewarmed;
    int64_t most = INT64_MAX;
    if (schedule->loop > 0) {
        const int64_t loops = (int64_t)(since / schedule->loop);
        since -= (double)loops * schedule->loop;
        before += loops * schedule->loop_waves;
        most = schedule->loop_waves;
    }
    const double periods = (since + 0.5) / schedule->period;
    if (!(periods > 0 && periods < 0x1p50)) {
        return sil_search_waves(schedule, time);
    }
    const int64_t whole = (int64_t)periods;
    if (fabs(periods - (double)whole - 0.5) >= 0.5 - (periods + 1) * 0x1p-49) {
        return sil_search_waves(schedule, time);
    }
    return before + (whole < most ? whole + 1 : most);
}

// How many births there have been by `now`.
static inline int64_t sil_births_by(const sil_schedule *schedule, double now) {
    const double time = now < schedule->last_birth ? now : schedule->last_birth;
    if (now < sil_opening_time(schedule) || time == -(double)INFINITY) {
        return 0;
    }
    return schedule->wave * (schedule->period == 0 ? 1 : sil_waves_by(schedule, time));
}

// Whether `birth` has happened by `now`, which is not before the opening time.
static inline bool sil_is_born_by(const sil_schedule *schedule, int64_t birth, double now) {
    if (schedule->period == 0) {
        return birth < schedule->wave;
    }
    const double time = sil_birth_time(schedule, birth);
    return time <= now && time <= schedule->last_birth;
}

// The number that a birth's randomness comes from, which a loop repeats.
static inline int64_t sil_birth_in_loop(const sil_schedule *schedule, int64_t birth) {
    return schedule->loop == 0 ? birth : birth % (schedule->loop_waves * schedule->wave);
}

// The latest `count` of `end` births.
static inline sil_births sil_latest_births(int64_t end, uint32_t count) {
    return (sil_births){end > count ? end - count : 0, end};
}

// Those of `births` that are also in `others`. If there are none, it still starts no earlier than
// either does.
static inline sil_births sil_common_births(sil_births births, sil_births others) {
    const int64_t first = births.first > others.first ? births.first : others.first;
    const int64_t end = births.end < others.end ? births.end : others.end;
    return (sil_births){first, end > first ? end : first};
}

// The range must be no longer than the slots.
static inline uint32_t sil_count_births(sil_births births) {
    return (uint32_t)(births.end - births.first);
}

#endif
