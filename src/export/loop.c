#include "export/loop.h"

#include <math.h>
#include <stdio.h>

#include "particles/schedule/schedule.h"
#include "player/effect_summary.h"

#define LONGEST_NATURAL_LOOP 6.0
#define MOST_HASTE 2.001
// With more waves alive than this, one more or less does not show.
#define LONGEST_RELAY 16.0

typedef struct closing {
    sil_desc *desc;
    double seconds;
    bool effect_ends;
    char name[SIL_EMITTER_NAME_CAPACITY + 16];
    sil_notes *notes;
} closing;

static bool is_burst(const sil_desc *desc) {
    return desc->emission.mode == SIL_EMISSION_BURST;
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-6 * fabs(b);
}

static double wave_interval(const sil_desc *desc) {
    return is_burst(desc) ? desc->repeat.interval_seconds
                          : desc->particles_per_wave / desc->emission.rate;
}

// From the first birth to the last, or infinity.
static double birth_span(const sil_desc *desc) {
    const double limit = desc->duration_seconds > 0 ? desc->duration_seconds : (double)INFINITY;
    if (!is_burst(desc) || (desc->repeat.interval_seconds > 0 && desc->repeat.count == 0)) {
        return limit;
    }
    return fmin(limit, desc->repeat.interval_seconds * (fmax(desc->repeat.count, 1) - 1));
}

double sil_natural_loop(const sil_effect *effect, double seconds) {
    double period = 0;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        if (!sil_is_child(desc) && desc->emission.mode != SIL_EMISSION_DISTANCE) {
            const double own = isinf(birth_span(desc)) ? wave_interval(desc) : desc->loop_seconds;
            period = own <= LONGEST_NATURAL_LOOP ? fmax(period, own) : period;
        }
    }
    return period >= seconds / 4 ? period * ceil(seconds / period - 1e-6) : seconds;
}

static bool is_zero(sil_range range) {
    return range.min == 0 && range.max == 0;
}

static bool moves(const sil_desc *desc) {
    return !is_zero(desc->speed) || desc->gravity.x != 0 || desc->gravity.y != 0 ||
           !is_zero(desc->angular_velocity_degrees) ||
           !is_zero(desc->orbit.angular_velocity_degrees) || desc->noise.strength > 0;
}

// Each wave takes over at the very moment when an earlier one dies, as scenery does.
static bool is_relay(const sil_desc *desc, double period) {
    const double waves = (double)desc->lifetime.max / period;
    return desc->lifetime.min == desc->lifetime.max && waves < LONGEST_RELAY &&
           is_near(round(waves), waves);
}

static sil_range scaled(sil_range range, float factor) {
    return (sil_range){range.min * factor, range.max * factor};
}

// The same lives, lived `haste` times as fast.
static void hasten(sil_desc *desc, double haste) {
    const float factor = (float)haste;
    desc->lifetime = (sil_range){(float)((double)desc->lifetime.min / haste),
                                 (float)((double)desc->lifetime.max / haste)};
    desc->delay_seconds /= haste;
    desc->speed = scaled(desc->speed, factor);
    desc->gravity.x *= factor * factor;
    desc->gravity.y *= factor * factor;
    desc->friction *= factor;
    desc->angular_velocity_degrees = scaled(desc->angular_velocity_degrees, factor);
    desc->orbit.angular_velocity_degrees = scaled(desc->orbit.angular_velocity_degrees, factor);
    desc->noise.frequency *= factor;
    desc->noise.ramp_seconds /= factor;
    desc->fade_in_seconds /= factor;
    desc->fade_out_seconds /= factor;
    desc->stretch_seconds /= factor;
    desc->ribbon.seconds /= factor;
}

// Scenery may outlive its successor's birth at a size of 0. Its life then ends where it vanishes.
static void drop_unseen_end(sil_desc *desc) {
    sil_vec2_curve *const size = &desc->size_over_lifetime;
    const sil_vec2_key last = size->keys[size->count - 1];
    if (size->count < 2 || last.u <= 0 || last.value.x != 0 || last.value.y != 0) {
        return;
    }
    desc->lifetime = scaled(desc->lifetime, last.u);
    size->count -= size->keys[size->count - 2].ease == SIL_EASE_STEP;
    for (int i = 0; i < SIL_MAX_KEYS; i++) {
        float *const places[] = {&size->keys[i].u, &desc->color_over_lifetime.keys[i].u,
                                 &desc->speed_over_lifetime.keys[i].u};
        for (size_t curve = 0; curve < sizeof places / sizeof places[0]; curve++) {
            *places[curve] = fminf(*places[curve] / last.u, 1);
        }
    }
}

// Light adds up, so one copy fades as the next appears. Paint must be covered before it goes.
static void dissolve(sil_desc *desc, double haste, double period) {
    drop_unseen_end(desc);
    const float overlap = (float)period / 2;
    const float fade = desc->blend == SIL_BLEND_ADDITIVE ? overlap : overlap / 2;
    desc->lifetime = (sil_range){(float)((double)desc->lifetime.min / haste) + overlap,
                                 (float)((double)desc->lifetime.max / haste) + overlap};
    desc->fade_in_seconds = fade;
    desc->fade_out_seconds = fade;
}

// Keeps as many alive at once as before, where a change would show.
static void adapt_lives(const closing *work, double period, double new_period) {
    sil_desc *const desc = work->desc;
    const double haste = period / new_period;
    const bool is_scenery = haste > MOST_HASTE && (double)desc->lifetime.min >= 0.999 * period;
    if (is_scenery && moves(desc)) {
        dissolve(desc, haste, new_period);
        sil_add_note(work->notes, "%s is too slow for the loop, and dissolves into its own start",
                     work->name);
    } else if (is_scenery || (is_relay(desc, period) && !is_near(haste, 1))) {
        hasten(desc, haste);
        if (moves(desc)) {
            sil_add_note(work->notes, "%s plays at %.3g times its speed", work->name, haste);
        }
    }
}

static double fitted_period(const closing *work, double period) {
    return work->seconds / fmax(1, round(work->seconds / period));
}

static void close_endless(const closing *work) {
    sil_desc *const desc = work->desc;
    const double period = wave_interval(desc);
    const double fitted = fitted_period(work, period);
    const char *const ending = isinf(birth_span(desc)) ? "" : ", without end";
    const bool changes = !is_near(fitted, period) || *ending != '\0';
    if (is_burst(desc)) {
        desc->repeat = (sil_repeat){.interval_seconds = fitted};
        if (changes) {
            sil_add_note(work->notes, "%s fires every %.4g s instead of %.4g%s", work->name, fitted,
                         period, ending);
        }
    } else {
        const double rate = desc->particles_per_wave / fitted;
        if (changes) {
            sil_add_note(work->notes, "%s has a rate of %.6g instead of %.6g%s", work->name, rate,
                         desc->emission.rate, ending);
        }
        desc->emission.rate = rate;
    }
    desc->duration_seconds = 0;
    desc->loop_seconds = work->seconds;
    adapt_lives(work, period, fitted);
}

// Its births end, and then start again.
static void close_recurring(const closing *work) {
    sil_desc *const desc = work->desc;
    const bool is_scenery = !work->effect_ends && (double)desc->lifetime.min > work->seconds;
    const double period = desc->loop_seconds > 0 ? desc->loop_seconds
                          : is_scenery           ? (double)desc->lifetime.min
                                                 : work->seconds;
    const double fitted = fitted_period(work, period);
    if (birth_span(desc) >= fitted) {
        close_endless(work);
        return;
    }
    if (desc->loop_seconds == 0 && !work->effect_ends) {
        sil_add_note(work->notes, "%s plays every %.4g s instead of once", work->name, fitted);
    } else if (!is_near(fitted, period)) {
        sil_add_note(work->notes, "%s plays every %.4g s instead of %.4g", work->name, fitted,
                     period);
    }
    desc->loop_seconds = fitted;
    adapt_lives(work, period, fitted);
}

static void close_emitter(const closing *work, double speed) {
    sil_desc *const desc = work->desc;
    if (desc->emission.mode == SIL_EMISSION_DISTANCE) {
        if (speed == 0) {
            return;
        }
        const double births = fmax(1, round(desc->emission.rate * speed * work->seconds));
        desc->emission = sil_continuous(births / work->seconds);
        sil_add_note(work->notes, "%s has a rate of %.6g instead of emitting by distance",
                     work->name, desc->emission.rate);
    }
    if (isinf(birth_span(desc))) {
        close_endless(work);
    } else {
        close_recurring(work);
    }
}

bool sil_close_loop(sil_effect *effect, double seconds, double speed, sil_notes *notes,
                    sil_error *error) {
    closing work = {.seconds = seconds,
                    .effect_ends = isfinite(sil_get_effect_duration(effect)),
                    .notes = notes};
    for (int i = 0; i < effect->count; i++) {
        work.desc = &effect->emitters[i];
        if (sil_is_child(work.desc)) {
            work.desc->loop_seconds = 0;
            continue;
        }
        if (work.desc->name[0] != '\0') {
            snprintf(work.name, sizeof work.name, "loop: \"%s\"", work.desc->name);
        } else {
            snprintf(work.name, sizeof work.name, "loop: emitter %d", i);
        }
        close_emitter(&work, speed);
    }
    return sil_validate_effect(effect, error) ||
           SIL_FAIL_IN(error, "cannot make a loop of %g s: ", seconds);
}
