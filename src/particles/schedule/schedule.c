#include "particles/schedule/schedule.h"

// Longer than the clock can run, and short enough to multiply without overflow.
#define LONGEST_PERIOD 1e30

// How many waves there are, prewarm aside, or infinity.
static double count_waves(const sil_desc *desc, double period) {
    if (period == 0) {
        return 1;
    }
    const double repeats =
        desc->repeat.count > 0 && sil_is_burst(desc) ? desc->repeat.count : (double)INFINITY;
    if (desc->duration_seconds == 0) {
        return repeats;
    }
    // The quotient may be off by one, since birth times are rounded.
    const double duration = fmax(sil_seconds_to_counts(desc->duration_seconds), 1);
    double waves = ceil(duration / period);
    waves += rint(waves * period) < duration;
    waves -= rint((waves - 1) * period) >= duration;
    return fmin(repeats, waves);
}

sil_schedule sil_unlooped_schedule(const sil_desc *desc) {
    const sil_emission emission = sil_emission_of(desc);
    sil_schedule schedule = {.wave = 1, .period = LONGEST_PERIOD};
    switch (emission.mode) {
    case SIL_EMISSION_BURST:
        schedule.wave = (uint32_t)emission.count;
        schedule.period = desc->repeat.interval_seconds * SIL_CLOCK_RATE;
        break;
    case SIL_EMISSION_CONTINUOUS:
        schedule.wave = desc->particles_per_wave;
        schedule.period = fmin(SIL_CLOCK_RATE * schedule.wave / emission.rate, LONGEST_PERIOD);
        break;
    case SIL_EMISSION_DISTANCE:
        break;
    }
    schedule.delay = sil_seconds_to_counts(desc->delay_seconds);
    schedule.final_birth =
        schedule.delay + rint((count_waves(desc, schedule.period) - 1) * schedule.period);
    schedule.last_birth = schedule.final_birth;
    return schedule;
}

static bool loops(const sil_desc *desc) {
    return desc->loop_seconds > 0 && !sil_is_child(desc);
}

// The most waves in any span of `seconds`, if birth times were not rounded to clock counts.
static double waves_within(const sil_desc *desc, double seconds) {
    const sil_schedule once = sil_unlooped_schedule(desc);
    const bool is_burst = sil_is_burst(desc);
    const double count = count_waves(desc, once.period);
    if (loops(desc) && isfinite(count)) {
        const double whole = floor(seconds / desc->loop_seconds);
        const double rest = (seconds - whole * desc->loop_seconds) * SIL_CLOCK_RATE;
        return whole * count + (count == 1 ? 1 : fmin(count, ceil(rest / once.period) + 1));
    }
    if (once.period == 0) {
        return 1;
    }
    const double product = is_burst ? seconds / desc->repeat.interval_seconds
                                    : desc->emission.rate * seconds / once.wave;
    const double whole = rint(product);
    // A lifetime is a float, and its rounding must add no slot.
    return fmax(1, fabs(product - whole) <= whole * 0x1p-22 ? whole : ceil(product));
}

// All the waves that there ever are, or infinity.
static double waves_in_all(const sil_desc *desc) {
    return loops(desc) || desc->prewarm ? (double)INFINITY
                                        : count_waves(desc, sil_unlooped_schedule(desc).period);
}

double sil_slots_needed(const sil_desc *desc) {
    if (sil_emits_by_distance(desc)) {
        return (double)sil_emission_of(desc).count;
    }
    const double waves = waves_within(desc, (double)sil_longest_stay(desc));
    return sil_is_burst(desc)
               ? fmin(waves, waves_in_all(desc)) * (double)sil_emission_of(desc).count
               : waves * desc->particles_per_wave;
}

double sil_slots_to_outlast(const sil_desc *desc, double seconds) {
    if (sil_emits_by_distance(desc)) {
        return (double)sil_emission_of(desc).count;
    }
    return fmin(waves_within(desc, seconds * (1 + 0x1p-20)) + 1, waves_in_all(desc)) *
           sil_unlooped_schedule(desc).wave;
}

static void close_loop(sil_schedule *schedule, const sil_desc *desc, int64_t waves_kept) {
    const double count = count_waves(desc, schedule->period);
    schedule->loop = sil_seconds_to_counts(desc->loop_seconds);
    const double waves = isinf(count) ? rint(schedule->loop / schedule->period) : count;
    schedule->loop_waves = (int64_t)fmax(waves, 1);
    if (isinf(count) || count == 1) {
        schedule->period = schedule->loop / (double)schedule->loop_waves;
    }
    schedule->delay = fmod(schedule->delay, schedule->loop);
    schedule->prewarmed = (waves_kept / schedule->loop_waves + 2) * schedule->loop_waves;
    schedule->final_birth = schedule->last_birth = (double)INFINITY;
}

sil_schedule sil_make_schedule(const sil_desc *desc, uint32_t window) {
    sil_schedule schedule = sil_unlooped_schedule(desc);
    schedule.slots = (uint32_t)fmin(sil_slots_needed(desc), SIL_MAX_SLOTS);
    const int64_t waves_kept = (window > schedule.slots ? window : schedule.slots) / schedule.wave;
    if (loops(desc)) {
        close_loop(&schedule, desc, waves_kept);
    } else if (desc->prewarm) {
        schedule.prewarmed = waves_kept;
    }
    return schedule;
}

// How many waves there have been by `time`, give or take two.
static int64_t guess_waves(const sil_schedule *schedule, double time) {
    const double since = time - schedule->delay;
    if (schedule->loop == 0) {
        return (int64_t)(since / schedule->period) + schedule->prewarmed + 1;
    }
    const double loops = floor(since / schedule->loop);
    const double within = (since - loops * schedule->loop) / schedule->period + 1;
    return (int64_t)loops * schedule->loop_waves + schedule->prewarmed +
           (int64_t)fmin(within, (double)schedule->loop_waves);
}

int64_t sil_search_waves(const sil_schedule *schedule, double time) {
    int64_t waves = guess_waves(schedule, time);
    while (sil_wave_time(schedule, waves) <= time) {
        waves++;
    }
    while (sil_wave_time(schedule, waves - 1) > time) {
        waves--;
    }
    return waves;
}
