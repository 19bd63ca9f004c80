// When each particle is born.
//
// Time is a whole number of clock counts since the start. Doubles carry the counts through
// arithmetic, which is exact for the first four years and within a microsecond ever after.
#ifndef SIL_PARTICLES_SCHEDULE_H
#define SIL_PARTICLES_SCHEDULE_H

#include <math.h>
#include <stdint.h>

// Counts a second. Every common frame rate divides it.
#define SIL_CLOCK_RATE 72e6

typedef struct sil_schedule {
    double period;     // Counts between births; 0 for a burst.
    double last_birth; // Its time: 0 for a burst, and infinity while births go on.
    uint32_t slots;
    uint32_t prewarmed; // Births before time 0.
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

static inline double sil_birth_time(const sil_schedule *schedule, int64_t birth) {
    return rint((double)(birth - schedule->prewarmed) * schedule->period);
}

// How many births there have been by `now`. Before the start there are none, even with prewarm.
static inline int64_t sil_births_by(const sil_schedule *schedule, double now) {
    const double time = now < schedule->last_birth ? now : schedule->last_birth;
    if (time < 0) {
        return 0;
    }
    if (schedule->period == 0) {
        return schedule->slots;
    }
    // The quotient may round the other way than a birth time did.
    int64_t births = (int64_t)(time / schedule->period) + schedule->prewarmed + 1;
    while (sil_birth_time(schedule, births) <= time) {
        births++;
    }
    while (sil_birth_time(schedule, births - 1) > time) {
        births--;
    }
    return births;
}

// The births that hold the slots at `time`, living or not.
static inline sil_births sil_births_in_slots(const sil_schedule *schedule, double time) {
    const int64_t end = sil_births_by(schedule, time);
    return (sil_births){end > schedule->slots ? end - schedule->slots : 0, end};
}

#endif
