// Each draw is a statement of its own, since C leaves the order within an expression open.
#include "support/effects.h"

#include <math.h>

enum { MOST_SLOTS = 3000 };

static bool one_in(test_random *random, int count) {
    return random_int(random, 1, count) == 1;
}

static float number(test_random *random, double low, double high) {
    return (float)random_between(random, low, high);
}

static sil_range range(test_random *random, double low, double high) {
    const float min = number(random, low, high);
    return (sil_range){min, one_in(random, 3) ? min : number(random, min, high)};
}

static sil_color color(test_random *random) {
    const sil_vec2 first = random_vec2(random, 1);
    const sil_vec2 second = random_vec2(random, 1);
    return (sil_color){fabsf(first.x), fabsf(first.y), fabsf(second.x), fabsf(second.y)};
}

static sil_float_curve curve(test_random *random, double low, double high) {
    sil_float_curve made = {.count = random_int(random, 1, SIL_MAX_KEYS)};
    float u = one_in(random, 2) ? 0 : number(random, 0, 0.3);
    for (int i = 0; i < made.count; i++) {
        made.keys[i].u = u;
        made.keys[i].value = number(random, low, high);
        made.keys[i].ease = (sil_ease)random_int(random, 0, SIL_EASE_SMOOTH);
        u = one_in(random, 8) ? u : fminf(u + number(random, 0, 2.0 / made.count), 1);
    }
    return made;
}

static void add_curves(test_random *random, sil_desc *desc) {
    const sil_float_curve keys = curve(random, 0, 3);
    desc->color_over_lifetime.count = desc->size_over_lifetime.count = keys.count;
    for (int i = 0; i < keys.count; i++) {
        const sil_float_key key = keys.keys[i];
        desc->color_over_lifetime.keys[i] = (sil_color_key){key.u, color(random), key.ease};
        desc->size_over_lifetime.keys[i] =
            (sil_vec2_key){key.u, {key.value, number(random, 0, 3)}, key.ease};
    }
}

static void add_looks(test_random *random, sil_desc *desc) {
    if (one_in(random, 3)) {
        add_curves(random, desc);
    }
    desc->palette.count = one_in(random, 4) ? random_int(random, 1, SIL_MAX_PALETTE) : 0;
    for (int i = 0; i < desc->palette.count; i++) {
        desc->palette.colors[i] = color(random);
    }
    if (one_in(random, 3)) {
        desc->variation.size = range(random, 0, 3);
        desc->variation.size_at_birth = range(random, -1, 2);
        desc->variation.limits_ends = one_in(random, 2);
        desc->variation.size_at_death = range(random, 0, 2);
        desc->variation.color_at_birth = color(random);
        desc->variation.color_at_death = color(random);
    }
    desc->draw_order = one_in(random, 5) ? SIL_DRAW_NEWEST_BEHIND : SIL_DRAW_NEWEST_IN_FRONT;
    desc->stretch_seconds = one_in(random, 4) ? number(random, 0, 0.5) : 0;
    if (one_in(random, 4)) {
        desc->flipbook.columns = (uint32_t)random_int(random, 2, 5);
        desc->flipbook.rows = (uint32_t)random_int(random, 2, 5);
        desc->flipbook.frames = (uint32_t)random_int(random, 0, 4);
        desc->flipbook.playback = (sil_flipbook_playback)random_int(random, 0, SIL_PLAYBACK_RANDOM);
        desc->flipbook.random_start = one_in(random, 2);
    }
    if (one_in(random, 8)) {
        desc->ribbon.seconds = number(random, 0, 1);
        desc->ribbon.segments = (uint32_t)random_int(random, 1, 9);
        desc->ribbon.tail_width = number(random, 0, 1);
        desc->ribbon.tail_alpha = number(random, 0, 1);
    }
}

static void add_shape(test_random *random, sil_shape *shape) {
    shape->type = (sil_shape_type)random_int(random, SIL_SHAPE_RING, SIL_SHAPE_POLYGON);
    shape->radius = range(random, 0, 5);
    shape->arc_degrees = range(random, -360, 360);
    shape->points.count = random_int(random, 3, 7);
    for (int i = 0; i < shape->points.count; i++) {
        shape->points.points[i] = random_vec2(random, 5);
    }
    shape->evenly_spaced = one_in(random, 2);
    shape->places = (uint32_t)random_int(random, 0, 7);
    shape->launch = (sil_launch)random_int(random, 0, SIL_LAUNCH_INWARD);
}

static void add_swirls(test_random *random, sil_desc *desc) {
    if (one_in(random, 4)) {
        desc->orbit.angular_velocity_degrees = range(random, -400, 400);
        desc->orbit.start_radius = range(random, -3, 3);
        desc->orbit.end_radius = range(random, -3, 3);
        desc->orbit.squash = one_in(random, 2) ? 1 : number(random, 0, 1);
        desc->orbit.travels = one_in(random, 2);
    }
    if (one_in(random, 3)) {
        desc->noise.strength = number(random, 0, 3);
        desc->noise.frequency = number(random, 0, 3);
        desc->noise.wavelength = number(random, 1, 10);
        desc->noise.coherence = number(random, 0, 1);
        desc->noise.ramp_seconds = number(random, 0.05, 1);
    }
}

static void add_motion(test_random *random, sil_desc *desc) {
    if (one_in(random, 3)) {
        add_shape(random, &desc->shape);
    }
    add_swirls(random, desc);
    if (one_in(random, 3)) {
        desc->ground.enabled = true;
        desc->ground.y = number(random, -6, 2);
        desc->ground.relative = one_in(random, 2);
        desc->ground.restitution = fmaxf(fminf(number(random, -0.2, 1.2), 1), 0);
        desc->ground.grip = fmaxf(fminf(number(random, -0.5, 1.2), 1), 0);
        desc->ground.kills = one_in(random, 3);
    } else if (one_in(random, 3)) {
        desc->speed_over_lifetime = curve(random, -1, 2);
        desc->weave.amplitude = one_in(random, 2) ? number(random, -1, 1) : 0;
        desc->weave.wavelength = number(random, 5, 20);
    } else if (one_in(random, 3)) {
        desc->radial_acceleration = range(random, -10, 10);
        desc->tangential_acceleration = range(random, -10, 10);
    }
    if (one_in(random, 4)) {
        desc->angular_acceleration_degrees = number(random, -100, 100);
        desc->final_rotation.degrees = range(random, -90, 90);
        desc->final_rotation.enabled = one_in(random, 2);
        desc->face_launch = one_in(random, 2);
    }
}

static void add_inheritance(test_random *random, sil_desc *desc) {
    desc->inherit.rotation = one_in(random, 3);
    desc->inherit.scale = one_in(random, 3);
    desc->inherit.velocity = one_in(random, 3) ? number(random, -1, 1) : 0;
    desc->inherit.amount = one_in(random, 3);
    desc->inherit.color = has_parent(desc) && one_in(random, 2);
}

static void add_schedule(test_random *random, double loop, sil_desc *desc) {
    const bool is_child = has_parent(desc);
    const int most = is_child ? 6 : 30;
    const double beat = loop > 0 ? loop : random_between(random, 0.5, 1.5);
    desc->prewarm = false;
    desc->lifetime = range(random, 0.05, is_child ? 0.8 : 2);
    if (!is_child && loop == 0 && one_in(random, 5)) {
        const double per_unit = random_between(random, 0.05, 3);
        desc->emission = sil_by_distance(per_unit, random_int(random, 1, 150));
        return;
    }
    desc->loop_seconds = !is_child && (loop > 0 || one_in(random, 5)) ? beat : 0;
    desc->delay_seconds = one_in(random, 3) ? random_between(random, 0, 1) : 0;
    if (one_in(random, 3) || desc->on_death[0] != '\0') {
        desc->duration_seconds = random_between(random, 0.01, beat);
    }
    if (one_in(random, 3)) {
        desc->emission = sil_burst(random_int(random, 1, most));
        desc->repeat.interval_seconds = one_in(random, 2) ? beat / random_int(random, 1, 4) : 0;
        desc->repeat.count = desc->repeat.interval_seconds > 0 ? random_int(random, 0, 3) : 0;
    } else {
        desc->particles_per_wave = one_in(random, 3) ? (uint32_t)random_int(random, 2, 4) : 1;
        desc->emission =
            sil_continuous(random_int(random, 1, most) / beat * desc->particles_per_wave);
    }
    const bool is_steady = desc->emission.mode == SIL_EMISSION_CONTINUOUS ||
                           (desc->repeat.interval_seconds > 0 && desc->repeat.count == 0);
    desc->prewarm = !is_child && is_steady && one_in(random, 3);
}

// A parent may come after its child in the list.
static void draw_effect(test_random *random, double loop, sil_effect *effect) {
    effect->count = random_int(random, 1, 5);
    const int shift = random_int(random, 0, effect->count - 1);
    for (int i = 0; i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[(i + shift) % effect->count];
        *desc = random_desc(random);
        desc->name[0] = (char)('a' + i);
        if (i > 0 && !one_in(random, 5)) {
            char *const link = one_in(random, 2) ? desc->on_death : desc->follow;
            link[0] = (char)('a' + (one_in(random, 2) ? i - 1 : random_int(random, 0, i - 1)));
        }
        add_schedule(random, loop, desc);
        if (!one_in(random, 6)) {
            add_motion(random, desc);
            add_looks(random, desc);
            add_inheritance(random, desc);
        }
    }
}

void random_loop(test_random *random, double seconds, sil_effect *effect) {
    uint32_t slots = 0;
    while (slots == 0 || slots > MOST_SLOTS) {
        draw_effect(random, seconds, effect);
        slots = sil_get_effect_particle_count(effect);
    }
}

void random_effect(test_random *random, sil_effect *effect) {
    random_loop(random, 0, effect);
}
