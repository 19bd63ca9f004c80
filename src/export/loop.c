#include "export/loop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "particles/schedule/schedule.h"
#include "player/effect_summary.h"
#include "player/world_summary.h"
#include "world/state.h" // No public call gives the wind of a scene's field.

#define LONGEST_NATURAL_LOOP 6.0
#define LONGEST_WORLD_LOOP 60.0
#define MOST_SPEEDUP 2.001 // Beyond this, moving scenery cross-fades instead of playing faster.
// With more waves alive than this, one more or less does not show.
#define MOST_COUNTED_WAVES 16.0

// One emitter while it is adjusted to a loop of `seconds`.
typedef struct loop_emitter {
    sil_desc *desc;
    double seconds;
    bool effect_ends;
    char name[SIL_EMITTER_NAME_CAPACITY + 16];
    sil_notes *notes;
} loop_emitter;

static bool is_burst(const sil_desc *desc) {
    return sil_emission_of(desc).mode == SIL_EMISSION_BURST;
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-6 * fabs(b);
}

static double wave_interval(const sil_desc *desc) {
    return is_burst(desc) ? desc->repeat.interval_seconds
                          : desc->particles_per_wave / desc->emission.rate;
}

// From the first birth to the last, or infinity.
static double birth_duration(const sil_desc *desc) {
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
        if (!sil_is_child(desc) && sil_emission_of(desc).mode != SIL_EMISSION_DISTANCE) {
            const double own =
                isinf(birth_duration(desc)) ? wave_interval(desc) : desc->loop_seconds;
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
           !is_zero(desc->orbit.angular_velocity_degrees) || desc->noise.strength > 0 ||
           sil_meets_world(desc);
}

// Whether each wave is born at the very moment when an earlier one dies. Scenery, such as a
// campfire's logs, is made that way, of long-lived particles that are always there.
static bool replaces_at_death(const sil_desc *desc, double period) {
    const double waves = (double)desc->lifetime.max / period;
    return desc->lifetime.min == desc->lifetime.max && waves < MOST_COUNTED_WAVES &&
           is_near(round(waves), waves);
}

static sil_range scaled(sil_range range, float factor) {
    return (sil_range){range.min * factor, range.max * factor};
}

// Makes each particle do the same as before, `speedup` times as fast.
static void speed_up(sil_desc *desc, double speedup) {
    const float factor = (float)speedup;
    desc->lifetime = (sil_range){(float)((double)desc->lifetime.min / speedup),
                                 (float)((double)desc->lifetime.max / speedup)};
    desc->delay_seconds /= speedup;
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

// A particle whose size curve ends at 0 before its life does is unseen for the rest. This ends its
// life there.
static void drop_unseen_end(sil_desc *desc) {
    sil_vec2_curve *const size = &desc->size_over_lifetime;
    const sil_vec2_key last = size->keys[size->count - 1];
    // The way home is measured by the whole life.
    if (desc->home.target[0] != '\0' || size->count < 2 || last.u <= 0 || last.value.x != 0 ||
        last.value.y != 0) {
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

// How far the emitter's particles hide what is behind them, from 0 to 1. Two that add light or
// multiply make up for each other as they fade, and two that cover do not.
static float hiding_share(const sil_desc *desc) {
    if (desc->blend != SIL_BLEND_PREMULTIPLIED) {
        return desc->blend == SIL_BLEND_ALPHA ? 1 : 0;
    }
    float most = 0;
    for (int i = 0; i < desc->color_over_lifetime.count; i++) {
        most = fmaxf(most, desc->color_over_lifetime.keys[i].value.a);
    }
    return most;
}

// Lets each particle overlap with the one that replaces it. One that hides nothing fades out as the
// next fades in. One that covers starts to fade only once the next is fully there.
static void cross_fade(sil_desc *desc, double speedup, double period) {
    drop_unseen_end(desc);
    const float overlap = (float)period / 2;
    const float fade = overlap * (1 - hiding_share(desc) / 2);
    desc->lifetime = (sil_range){(float)((double)desc->lifetime.min / speedup) + overlap,
                                 (float)((double)desc->lifetime.max / speedup) + overlap};
    desc->fade_in_seconds = fade;
    desc->fade_out_seconds = fade;
}

// After the period has changed, keeps as many particles alive at once as before, where a difference
// would show.
static void adapt_lifetimes(const loop_emitter *emitter, double period, double new_period) {
    sil_desc *const desc = emitter->desc;
    const double speedup = period / new_period;
    const bool is_scenery = speedup > MOST_SPEEDUP && (double)desc->lifetime.min >= 0.999 * period;
    if (is_scenery && moves(desc)) {
        cross_fade(desc, speedup, new_period);
        sil_add_note(emitter->notes,
                     "%s is too slow for the loop, and dissolves into its own start",
                     emitter->name);
    } else if (is_scenery || (replaces_at_death(desc, period) && !is_near(speedup, 1))) {
        speed_up(desc, speedup);
        if (moves(desc)) {
            sil_add_note(emitter->notes, "%s plays at %.3g times its speed", emitter->name,
                         speedup);
        }
    }
}

static double fitted_period(const loop_emitter *emitter, double period) {
    return emitter->seconds / fmax(1, round(emitter->seconds / period));
}

static void close_endless(const loop_emitter *emitter) {
    sil_desc *const desc = emitter->desc;
    const double period = wave_interval(desc);
    const double fitted = fitted_period(emitter, period);
    const char *const ending = isinf(birth_duration(desc)) ? "" : ", without end";
    const bool changes = !is_near(fitted, period) || *ending != '\0';
    if (is_burst(desc)) {
        desc->repeat = (sil_repeat){.interval_seconds = fitted};
        if (changes) {
            sil_add_note(emitter->notes, "%s fires every %.4g s instead of %.4g%s", emitter->name,
                         fitted, period, ending);
        }
    } else {
        const double rate = desc->particles_per_wave / fitted;
        if (changes) {
            sil_add_note(emitter->notes, "%s has a rate of %.6g instead of %.6g%s", emitter->name,
                         rate, desc->emission.rate, ending);
        }
        desc->emission.rate = rate;
    }
    desc->duration_seconds = 0;
    desc->loop_seconds = emitter->seconds;
    adapt_lifetimes(emitter, period, fitted);
}

// For an emitter whose births end: they start again in each period.
static void close_recurring(const loop_emitter *emitter) {
    sil_desc *const desc = emitter->desc;
    const bool is_scenery = !emitter->effect_ends && (double)desc->lifetime.min > emitter->seconds;
    const double period = desc->loop_seconds > 0 ? desc->loop_seconds
                          : is_scenery           ? (double)desc->lifetime.min
                                                 : emitter->seconds;
    const double fitted = fitted_period(emitter, period);
    if (birth_duration(desc) >= fitted) {
        close_endless(emitter);
        return;
    }
    if (desc->loop_seconds == 0 && !emitter->effect_ends) {
        sil_add_note(emitter->notes, "%s plays every %.4g s instead of once", emitter->name,
                     fitted);
    } else if (!is_near(fitted, period)) {
        sil_add_note(emitter->notes, "%s plays every %.4g s instead of %.4g", emitter->name, fitted,
                     period);
    }
    desc->loop_seconds = fitted;
    adapt_lifetimes(emitter, period, fitted);
}

static void close_emitter(const loop_emitter *emitter, double speed) {
    sil_desc *const desc = emitter->desc;
    if (sil_emission_of(desc).mode == SIL_EMISSION_DISTANCE) {
        if (speed == 0) {
            return;
        }
        const double births = fmax(1, round(desc->emission.rate * speed * emitter->seconds));
        desc->emission = sil_continuous(births / emitter->seconds);
        sil_add_note(emitter->notes, "%s has a rate of %.6g instead of emitting by distance",
                     emitter->name, desc->emission.rate);
    }
    if (isinf(birth_duration(desc))) {
        close_endless(emitter);
    } else {
        close_recurring(emitter);
    }
}

static bool is_felt_by(const sil_thing *thing, const sil_desc *desc) {
    switch (sil_kind_of(thing->type)) {
    case SIL_KIND_COLLIDER:
        return desc->collide.enabled && (desc->collide.layers & thing->layers) != 0;
    case SIL_KIND_FORCE:
        return desc->force_share != 0;
    case SIL_KIND_WIND:
        return desc->wind_share != 0;
    default:
        return strcmp(thing->name, desc->home.target) == 0 ||
               (desc->shape.type == SIL_SHAPE_BEAM && strcmp(thing->name, desc->shape.target) == 0);
    }
}

// Whether the thing changes with time, and that shows in a picture of the effect.
static bool shows_change(const sil_thing *thing, const sil_effect *effect) {
    bool shows = sil_is_collider(thing->type) && thing->color.a > 0;
    for (int i = 0; i < effect->count; i++) {
        shows |= is_felt_by(thing, &effect->emitters[i]);
    }
    return shows && sil_thing_changes(thing);
}

static bool is_whole(double count) {
    return is_near(round(count), count);
}

double sil_world_loop(const sil_world *world, const sil_effect *effect, double seconds) {
    double period = 0;
    for (size_t i = 0; world != NULL && i < world->entry_count; i++) {
        const sil_thing *const thing = &world->entries[i]->thing;
        if (thing->repeat_seconds > 0 && shows_change(thing, effect)) {
            const double step = period > 0 ? period : thing->repeat_seconds;
            int steps = 1;
            while (steps * step <= LONGEST_WORLD_LOOP &&
                   !is_whole(steps * step / thing->repeat_seconds)) {
                steps++;
            }
            period = steps * step;
        }
    }
    return period > 0 && period <= LONGEST_WORLD_LOOP ? period * ceil(seconds / period - 1e-6)
                                                      : seconds;
}

void sil_check_world_loop(const sil_world *world, const sil_effect *effect, double seconds,
                          sil_notes *notes) {
    for (size_t i = 0; i < world->entry_count; i++) {
        const sil_thing *const thing = &world->entries[i]->thing;
        const double period = thing->repeat_seconds;
        if (shows_change(thing, effect) && (period == 0 || !is_whole(seconds / period))) {
            char name[SIL_THING_NAME_CAPACITY + 32];
            snprintf(name, sizeof name, thing->name[0] != '\0' ? "the %s \"%s\"" : "a %s%s",
                     sil_thing_words[thing->type], thing->name);
            if (period == 0) {
                sil_add_note(
                    notes,
                    "loop: it will jump, because %s of the world changes and has no repeat_seconds",
                    name);
            } else {
                sil_add_note(notes,
                             "loop: it will jump, because %s of the world repeats every %g s; make "
                             "the duration a multiple of that, not %.4g s",
                             name, period, seconds);
            }
            return;
        }
    }
    bool is_stepped = false;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        is_stepped |=
            sil_is_always_stepped(desc) || (desc->wind_share != 0 && world->has_varying_wind);
    }
    if (is_stepped && !is_whole(seconds * SIL_WORLD_STEPS_PER_SECOND)) {
        sil_add_note(notes,
                     "loop: it may jump a little, because particles meet the world in steps of "
                     "1/%d s, and %.4g s is not a whole number of them",
                     SIL_WORLD_STEPS_PER_SECOND, seconds);
    }
}

bool sil_close_loop(sil_effect *effect, double seconds, double speed, sil_notes *notes,
                    sil_error *error) {
    loop_emitter emitter = {.seconds = seconds,
                            .effect_ends = isfinite(sil_get_effect_duration(effect)),
                            .notes = notes};
    for (int i = 0; i < effect->count; i++) {
        emitter.desc = &effect->emitters[i];
        if (sil_is_child(emitter.desc)) {
            emitter.desc->loop_seconds = 0;
            continue;
        }
        if (emitter.desc->name[0] != '\0') {
            snprintf(emitter.name, sizeof emitter.name, "loop: \"%s\"", emitter.desc->name);
        } else {
            snprintf(emitter.name, sizeof emitter.name, "loop: emitter %d", i);
        }
        close_emitter(&emitter, speed);
    }
    return sil_validate_effect(effect, error) ||
           SIL_FAIL_IN(error, "cannot make a loop of %g s: ", seconds);
}
