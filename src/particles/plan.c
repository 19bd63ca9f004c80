#include "particles/plan.h"

#include "core/hash.h"
#include "core/wide_math.h"

#include <math.h>

// Smaller magnitudes move no sample measurably, and their products would be subnormal.
#define NEGLIGIBLE 1e-18F

// Longer than the clock can run, and short enough to multiply without overflow.
#define LONGEST_PERIOD 1e30

static float significant(float value) {
    return fabsf(value) < NEGLIGIBLE ? 0 : value;
}

// Draw k lands in the middle of the k-th of equal parts.
static sil_line uniform(float min, float max) {
    const float slope = (significant(max) - significant(min)) / SIL_DRAW_LEVELS;
    return (sil_line){significant(min) + slope / 2, slope};
}

static sil_line centred(float centre, float size) {
    const sil_line around_zero = uniform(-size / 2, size / 2);
    return (sil_line){significant(centre) + around_zero.start, around_zero.slope};
}

static sil_line over_life(float from, float to) {
    return (sil_line){significant(from), significant(to) - significant(from)};
}

static float inverse(float value) {
    return value > 0 ? 1 / fmaxf(value, NEGLIGIBLE) : 0;
}

static sil_vec2 unit_direction(sil_vec2 direction) {
    const double x = (double)direction.x;
    const double y = (double)direction.y;
    const double length = sqrt(x * x + y * y);
    if (length == 0) {
        return (sil_vec2){1, 0};
    }
    return (sil_vec2){significant((float)(x / length)), significant((float)(y / length))};
}

static sil_schedule make_schedule(const sil_desc *desc) {
    sil_schedule schedule = {.slots = sil_get_particle_count(desc)};
    if (desc->emission.mode == SIL_EMISSION_CONTINUOUS) {
        schedule.period = fmin(SIL_CLOCK_RATE / desc->emission.rate, LONGEST_PERIOD);
        schedule.last_birth = (double)INFINITY;
        schedule.prewarmed = desc->prewarm ? schedule.slots : 0;
    }
    return schedule;
}

static void plan_motion(sil_plan *plan, const sil_desc *desc) {
    plan->spawn_x = centred(desc->spawn_offset.x, desc->spawn_rect_size.x);
    plan->spawn_y = centred(desc->spawn_offset.y, desc->spawn_rect_size.y);
    plan->disc_radius = significant(desc->spawn_position_radius);
    plan->speed = uniform(desc->speed.min, desc->speed.max);
    plan->direction = unit_direction(desc->direction);
    const float heading = wf_atan2_degrees(plan->direction.y, plan->direction.x, 0);
    plan->heading_quarters = centred(heading / 90, desc->direction_spread_degrees / 90);
    plan->gravity = (sil_vec2){significant(desc->gravity.x), significant(desc->gravity.y)};
    plan->friction = significant(desc->friction);
    plan->inverse_friction = inverse(plan->friction);
}

static void plan_looks(sil_plan *plan, const sil_desc *desc) {
    const sil_range rotation = desc->initial_rotation_degrees;
    const sil_range spin = desc->angular_velocity_degrees;
    plan->rotation = uniform(rotation.min, rotation.max);
    plan->spin = desc->face_direction ? (sil_line){0, 0} : uniform(spin.min, spin.max);
    plan->faces_direction = desc->face_direction;

    const sil_vec2_curve size = desc->size_over_lifetime;
    plan->width = over_life(size.from.x, size.to.x);
    plan->height = over_life(size.from.y, size.to.y);

    const sil_color_curve color = desc->color_over_lifetime;
    plan->color[0] = over_life(color.from.r, color.to.r);
    plan->color[1] = over_life(color.from.g, color.to.g);
    plan->color[2] = over_life(color.from.b, color.to.b);
    plan->color[3] = over_life(color.from.a, color.to.a);
    plan->inverse_fade_in = inverse(significant(desc->fade_in_seconds));
    plan->inverse_fade_out = inverse(significant(desc->fade_out_seconds));
}

void sil_seed_plan(sil_plan *plan, uint64_t seed, uint32_t salt) {
    plan->key = sil_mix64(sil_mix64(seed + SIL_GOLDEN_64) ^ salt);
    for (uint64_t stream = 0; stream < SIL_STREAM_COUNT; stream++) {
        plan->stream_keys[stream] = (uint32_t)sil_mix64(plan->key - (stream + 1) * SIL_GOLDEN_64);
    }
}

sil_plan sil_make_plan(const sil_desc *desc, uint64_t seed) {
    sil_plan plan = {
        .schedule = make_schedule(desc),
        .shortest_life = fmaxf(desc->lifetime.min, NEGLIGIBLE),
        .longest_life = fmaxf(desc->lifetime.max, NEGLIGIBLE),
    };
    sil_seed_plan(&plan, seed, desc->seed_salt);
    plan.lifetime = uniform(plan.shortest_life, plan.longest_life);
    plan_motion(&plan, desc);
    plan_looks(&plan, desc);
    plan.reach = sil_find_reach(&plan);
    return plan;
}

uint32_t sil_birth_counter(const sil_plan *plan, int64_t birth) {
    const uint64_t epoch = (uint64_t)birth >> 32;
    return (uint32_t)birth + (uint32_t)sil_mix64(plan->key + epoch * SIL_GOLDEN_64);
}
