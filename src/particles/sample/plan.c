#include "particles/sample/plan.h"

#include "core/hash.h"
#include "core/wide_math.h"

#include <math.h>

sil_line sil_uniform(sil_range range) {
    const float slope = (sil_significant(range.max) - sil_significant(range.min)) / SIL_DRAW_LEVELS;
    return (sil_line){sil_significant(range.min) + slope / 2, slope};
}

static sil_line centred(float centre, float size) {
    const sil_line around_zero = sil_uniform((sil_range){-size / 2, size / 2});
    return (sil_line){sil_significant(centre) + around_zero.start, around_zero.slope};
}

static sil_line over_life(float from, float to) {
    return (sil_line){sil_significant(from), sil_significant(to) - sil_significant(from)};
}

static float inverse(float value) {
    return value > 0 ? 1 / fmaxf(value, SIL_NEGLIGIBLE) : 0;
}

static sil_vec2 unit_direction(sil_vec2 direction) {
    const double x = (double)direction.x;
    const double y = (double)direction.y;
    const double length = sqrt(x * x + y * y);
    if (length == 0) {
        return (sil_vec2){1, 0};
    }
    return (sil_vec2){sil_significant((float)(x / length)), sil_significant((float)(y / length))};
}

// On a shape's or a surface's normal, the launch is planned along +x and turned for each particle.
static sil_vec2 launch_direction(const sil_desc *desc) {
    switch (desc->shape.launch) {
    case SIL_LAUNCH_NORMAL:
        return (sil_vec2){1, 0};
    case SIL_LAUNCH_INWARD:
        return (sil_vec2){-1, 0};
    case SIL_LAUNCH_DIRECTION:
        break;
    }
    return sil_fires_on_hit(desc) ? (sil_vec2){1, 0} : unit_direction(desc->direction);
}

static void plan_motion(sil_plan *plan, const sil_desc *desc) {
    plan->spawn_x = centred(desc->spawn_offset.x, desc->spawn_rect_size.x);
    plan->spawn_y = centred(desc->spawn_offset.y, desc->spawn_rect_size.y);
    plan->disc_radius = sil_significant(desc->spawn_position_radius);
    plan->speed = sil_uniform(desc->speed);
    plan->direction = launch_direction(desc);
    const float heading = wf_atan2_degrees(plan->direction.y, plan->direction.x, 0);
    plan->heading_quarters = centred(heading / 90, desc->direction_spread_degrees / 90);
    plan->gravity = (sil_vec2){sil_significant(desc->gravity.x), sil_significant(desc->gravity.y)};
    plan->friction = sil_significant(desc->friction);
    plan->inverse_friction = inverse(plan->friction);
}

static void plan_looks(sil_plan *plan, const sil_desc *desc) {
    plan->faces_direction = desc->face_direction || desc->stretch_seconds > 0;
    plan->needs_launch_degrees = plan->faces_direction || desc->face_launch;
    plan->rotation = sil_uniform(desc->initial_rotation_degrees);
    plan->spin =
        plan->faces_direction ? (sil_line){0, 0} : sil_uniform(desc->angular_velocity_degrees);

    const sil_vec2_curve *const size = &desc->size_over_lifetime;
    plan->width = over_life(size->keys[0].value.x, size->keys[size->count - 1].value.x);
    plan->height = over_life(size->keys[0].value.y, size->keys[size->count - 1].value.y);

    const sil_color from = desc->color_over_lifetime.keys[0].value;
    const sil_color to = desc->color_over_lifetime.keys[desc->color_over_lifetime.count - 1].value;
    plan->color[0] = over_life(from.r, to.r);
    plan->color[1] = over_life(from.g, to.g);
    plan->color[2] = over_life(from.b, to.b);
    plan->color[3] = over_life(from.a, to.a);
    plan->inverse_fade_in = inverse(sil_significant(desc->fade_in_seconds));
    plan->inverse_fade_out = inverse(sil_significant(desc->fade_out_seconds));
}

void sil_seed_plan(sil_plan *plan, uint64_t seed, uint32_t salt, int emitter) {
    plan->key = sil_mix64(sil_mix64(seed + SIL_GOLDEN_64) ^ ((uint64_t)emitter << 32 | salt));
    for (uint64_t stream = 0; stream < SIL_STREAM_COUNT; stream++) {
        plan->stream_keys[stream] = (uint32_t)sil_mix64(plan->key - (stream + 1) * SIL_GOLDEN_64);
    }
}

sil_plan sil_make_plan(const sil_desc *desc, const sil_schedule *schedule) {
    sil_plan plan = {
        .schedule = *schedule,
        .shortest_life = fmaxf(desc->lifetime.min, SIL_NEGLIGIBLE),
        .longest_life = fmaxf(desc->lifetime.max, SIL_NEGLIGIBLE),
        .longest_stay = fmaxf(sil_longest_stay(desc), SIL_NEGLIGIBLE),
    };
    plan.lifetime = sil_uniform((sil_range){plan.shortest_life, plan.longest_life});
    plan_motion(&plan, desc);
    plan_looks(&plan, desc);
    return plan;
}

uint32_t sil_birth_counter(const sil_plan *plan, int64_t birth) {
    const uint64_t epoch = (uint64_t)birth >> 32;
    return (uint32_t)birth + (uint32_t)sil_mix64(plan->key + epoch * SIL_GOLDEN_64);
}
