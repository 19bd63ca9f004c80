// When each particle is born.
//
// Time is a whole number of clock counts since the start. Doubles carry the counts through
// arithmetic, which is exact for the first four years and within a microsecond ever after.
#ifndef SIL_PARTICLES_SCHEDULE_SCHEDULE_H
#define SIL_PARTICLES_SCHEDULE_SCHEDULE_H

#include "particles/desc/parents.h"

#include <math.h>

// Counts a second. Every common frame rate divides it.
#define SIL_CLOCK_RATE 72e6

// Births come in waves: a burst is one, and a plain rate has waves of one birth. A child's times
// count from its parent's birth or death. Emission by distance uses only the slots and the ends.
typedef struct sil_schedule {
    double period; // Counts between waves; 0 for a single burst.
    double delay;
    double loop;        // Counts; 0 without one.
    double final_birth; // Its time, or infinity.
    double last_birth;  // The same, or earlier once the system has stopped emitting.
    int64_t loop_waves; // In each loop.
    int64_t prewarmed;  // Waves before the delay; whole loops of them.
    uint32_t wave;      // Births in each.
    uint32_t slots;
} sil_schedule;

// Births `first` up to, and without, `end`.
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

// The fields of `desc` are within their limits. This one leaves out the loop, prewarm and the
// slots.
sil_schedule sil_unlooped_schedule(const sil_desc *desc);

// For these, its loop is valid too. They count in doubles, since the result may be far too large.
double sil_slots_needed(const sil_desc *desc);

// Enough slots for every birth within any `seconds`, with a wave to spare for rounding.
double sil_slots_to_outlast(const sil_desc *desc, double seconds);

// `ring` is how many births before the start matter, if that is more than the slots.
sil_schedule sil_make_schedule(const sil_desc *desc, uint32_t ring);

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

// Nothing is seen before this, even with prewarm. A loop's delay only shifts it.
static inline double sil_opening_time(const sil_schedule *schedule) {
    return schedule->loop == 0 ? schedule->delay : 0;
}

// Within one or two.
static inline int64_t sil_guess_waves(const sil_schedule *schedule, double time) {
    const double since = time - schedule->delay;
    if (schedule->loop == 0) {
        return (int64_t)(since / schedule->period) + schedule->prewarmed + 1;
    }
    const double loops = floor(since / schedule->loop);
    const double within = (since - loops * schedule->loop) / schedule->period + 1;
    return (int64_t)loops * schedule->loop_waves + schedule->prewarmed +
           (int64_t)fmin(within, (double)schedule->loop_waves);
}

// How many births there have been by `now`.
static inline int64_t sil_births_by(const sil_schedule *schedule, double now) {
    const double time = now < schedule->last_birth ? now : schedule->last_birth;
    if (now < sil_opening_time(schedule) || time == -(double)INFINITY) {
        return 0;
    }
    if (schedule->period == 0) {
        return schedule->wave;
    }
    int64_t waves = sil_guess_waves(schedule, time);
    while (sil_wave_time(schedule, waves) <= time) {
        waves++;
    }
    while (sil_wave_time(schedule, waves - 1) > time) {
        waves--;
    }
    return waves * schedule->wave;
}

// Whether `birth` is among them, for a time from the opening on.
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

// Of a range that fits the slots.
static inline uint32_t sil_count_births(sil_births births) {
    return (uint32_t)(births.end - births.first);
}

#endif
