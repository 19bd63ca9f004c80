#include "cli/best_time.h"

#include <math.h>

#include "particles/desc/desc.h"
#include "player/effect_summary.h"

// A scene's time is within these seconds: late enough for a trail to form, and quick to simulate.
#define SCENE_EARLIEST 2.0
#define SCENE_LATEST 10.0

// The share of its life at which a burst has opened and not yet faded.
#define BURST_PEAK 0.3

// A guess at the share of its life after which a particle has hit something.
#define HIT_SHARE 0.5

static double mean_life(const sil_desc *desc) {
    return ((double)desc->lifetime.min + (double)desc->lifetime.max) / 2;
}

// When an emitter looks its best, in seconds from its start. For a continuous one, that is just
// after the first birth that comes once it has reached its full size.
static double peak_of(const sil_desc *desc) {
    const double shortest = (double)desc->lifetime.min;
    const double longest = (double)desc->lifetime.max;
    // Half of an image is then whole.
    if (sil_is_burst(desc) && sil_longest_wait(desc) > 0) {
        return (double)desc->shape.sweep_seconds / 2 +
               (desc->shape.assembles ? longest : (double)desc->shape.hold_seconds);
    }
    if (sil_is_burst(desc)) {
        return fmin(BURST_PEAK * mean_life(desc), 0.9 * shortest + 0.1 * longest);
    }
    if (desc->emission.mode == SIL_EMISSION_DISTANCE) {
        return longest;
    }
    const double rate = desc->emission.rate / desc->particles_per_wave;
    const double grown = ceil(longest * rate) / rate;
    const double peak =
        (grown < SIL_MAX_SECONDS / 2 ? grown : 0) + BURST_PEAK * fmin(shortest, 1 / rate);
    return desc->duration_seconds > 0 ? fmin(peak, desc->duration_seconds) : peak;
}

// Roughly when an emitter first starts. A child waits for its parents.
static double start_of(const sil_effect *effect, const sil_desc *desc) {
    double start = desc->delay_seconds;
    while (sil_is_child(desc)) {
        const sil_desc *const parent = &effect->emitters[sil_find_emitter(
            effect->emitters, effect->count, sil_parent_name(desc))];
        const double wait = desc->on_death[0] != '\0' ? 1 : sil_fires_on_hit(desc) ? HIT_SHARE : 0;
        start += parent->delay_seconds + wait * mean_life(parent);
        desc = parent;
    }
    return start;
}

// If the effect emits without end, the latest peak of its emitters, and else its largest burst's.
static double best_effect_time(const sil_effect *effect) {
    double latest = 0;
    double of_largest = 0;
    int64_t largest = 0;
    bool is_endless = false;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        const double time = start_of(effect, desc) + peak_of(desc);
        latest = fmax(latest, time);
        is_endless |= !sil_is_child(desc) && !sil_is_burst(desc) && desc->duration_seconds == 0;
        if (sil_is_burst(desc) && sil_emission_of(desc).count > largest) {
            largest = sil_emission_of(desc).count;
            of_largest = time;
        }
    }
    return is_endless || largest == 0 ? latest : of_largest;
}

bool is_lesson(const sil_scene_file *file) {
    return (file->notes.watch[0] != '\0' && file->def.thing_count == 0) ||
           file->def.system_count == 0;
}

double best_time_of(const sil_scene_file *file) {
    if (file->is_single_effect) {
        return fmin(best_effect_time(&file->effects[0].effect), SIL_MAX_SECONDS);
    }
    if (is_lesson(file)) {
        return SCENE_LATEST;
    }
    double time = 0;
    bool all_end = true;
    for (size_t i = 0; i < file->def.system_count; i++) {
        const sil_effect *const effect = &file->effects[i].effect;
        time = fmax(time, best_effect_time(effect));
        all_end = all_end && isfinite(sil_get_effect_duration(effect));
    }
    time = fmin(all_end ? time : fmax(time, SCENE_EARLIEST), SCENE_LATEST);
    return ceil(time * SIL_TICKS_PER_SECOND) / SIL_TICKS_PER_SECOND;
}
