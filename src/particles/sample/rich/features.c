#include "particles/sample/rich/features.h"

#include "core/hash.h"
#include "core/wide_math.h"

// The noise repeats after this many swings.
enum { BASE_HARMONIC = 64 };

// A push is integrated in steps of 1/40 s, or longer ones if a life would need more than this many.
enum { MOST_PUSH_STEPS = 256 };
#define SHORTEST_PUSH_STEP 0.025F

// Unrelated directions, lengths and frequencies, so that no pattern shows. The shares add up to 1.
static const struct {
    float degrees, cycles, share;
    uint32_t harmonic;
} wave_kinds[SIL_NOISE_WAVES] = {
    {0, 0.73F, 0.33F, 41},
    {277, 1, 0.31F, 64},
    {139, 1.41F, 0.21F, 87},
    {47, SIL_MOST_NOISE_CYCLES, 0.15F, 113},
};

static bool is_one(sil_range range) {
    return range.min == 1 && range.max == 1;
}

static bool varies_size_ends(const sil_variation *variation) {
    return !is_one(variation->size_at_birth) || !is_one(variation->size_at_death);
}

// The features must know of push, orbit and noise.
static bool stands_still(const sil_features *features, const sil_desc *desc) {
    return sil_is_zero_range(desc->speed) && desc->gravity.x == 0 && desc->gravity.y == 0 &&
           desc->spawn_rect_size.x == 0 && desc->spawn_rect_size.y == 0 &&
           desc->spawn_position_radius == 0 && desc->shape.type == SIL_SHAPE_NONE &&
           desc->weave.amplitude == 0 && !desc->ground.enabled && !features->has_push &&
           !features->has_orbit && !features->has_noise;
}

static void plan_color_variation(sil_features *features, const sil_variation *variation) {
    const sil_color birth = variation->color_at_birth;
    const sil_color death = variation->color_at_death;
    const float reaches[4][2] = {
        {birth.r, death.r}, {birth.g, death.g}, {birth.b, death.b}, {birth.a, death.a}};
    for (int channel = 0; channel < 4; channel++) {
        const float first = sil_significant(reaches[channel][0]);
        const float last = sil_significant(reaches[channel][1]);
        features->color_at_birth[channel] = (sil_line){first * (-255.0F / 256), first / 128};
        features->color_at_death[channel] = (sil_line){last * (-255.0F / 256), last / 128};
        features->varied_channels |= first + last > 0 ? 1U << channel : 0;
    }
}

static void add_segment(sil_curve *curve, const sil_item *from, const sil_item *to) {
    const float length = sil_significant(to->u - from->u);
    sil_curve_segment segment = {
        .start = sil_significant(from->u),
        .end = sil_significant(to->u),
        .inverse_length = length > 0 && from->ease != SIL_EASE_STEP ? 1 / length : 0,
        .ease = (sil_ease)from->ease,
    };
    for (int i = 0; i < 4; i++) {
        segment.rise[i] = sil_significant(to->value[i]) - sil_significant(from->value[i]);
        curve->changing |= segment.rise[i] != 0 ? 1U << curve->count : 0;
    }
    curve->segments[curve->count++] = segment;
}

static void plan_curve(sil_curve *curve, const sil_desc *desc, sil_desc_type type, size_t offset) {
    const sil_desc_field *const field = &(sil_desc_field){.type = type, .offset = offset};
    const int count = sil_item_count(field, desc);
    sil_item key = count > 0 ? sil_get_item(field, desc, 0) : (sil_item){.value = {1}};
    curve->count = 0;
    curve->changing = 0;
    for (int i = 0; i < 4; i++) {
        curve->first[i] = sil_significant(key.value[i]);
    }
    sil_item held = key;
    held.u = 0;
    if (key.u > 0) {
        add_segment(curve, &held, &key);
    }
    for (int i = 1; i < count; i++) {
        const sil_item next = sil_get_item(field, desc, i);
        add_segment(curve, &key, &next);
        key = next;
    }
    held = key;
    held.u = 1;
    if (key.u < 1) {
        add_segment(curve, &key, &held);
    }
}

float sil_curve_extent(const sil_curve *curve, int channel) {
    float value = curve->first[channel];
    float extent = fabsf(value);
    for (int i = 0; i < curve->count; i++) {
        value += curve->segments[i].rise[channel];
        extent = fmaxf(extent, fabsf(value));
    }
    return extent;
}

static sil_vec2 corner(const sil_points *outline, int index) {
    const sil_vec2 point = outline->points[index % outline->count];
    return (sil_vec2){sil_significant(point.x), sil_significant(point.y)};
}

static double length_of(sil_vec2 way) {
    return sqrt((double)way.x * (double)way.x + (double)way.y * (double)way.y);
}

static void plan_edges(sil_features *features, const sil_shape *shape, bool is_closed) {
    double total = 0;
    double area = 0;
    for (int i = 0; i < shape->points.count - !is_closed; i++) {
        const sil_vec2 from = corner(&shape->points, i);
        const sil_vec2 to = corner(&shape->points, i + 1);
        const sil_vec2 way = {to.x - from.x, to.y - from.y};
        area += (double)from.x * (double)to.y - (double)to.x * (double)from.y;
        total += length_of(way);
        if (length_of(way) > 0) {
            features->edges[features->edge_count++] = (sil_edge){.from = from, .way = way};
        }
    }
    const float side = is_closed && area > 0 ? -1 : 1;
    double covered = 0;
    for (int i = 0; i < features->edge_count; i++) {
        sil_edge *const edge = &features->edges[i];
        edge->start = i > 0 ? edge[-1].end : 0;
        covered += length_of(edge->way);
        edge->end = (float)(covered / total);
        edge->inverse_share = (float)fmin(total / length_of(edge->way), 1e18);
        edge->normal_degrees = wf_atan2_degrees(side * edge->way.x, -side * edge->way.y, 0);
    }
    if (features->edge_count == 0) {
        features->edges[features->edge_count++] = (sil_edge){.from = corner(&shape->points, 0)};
    }
}

static void plan_image(sil_image_plan *image, const sil_shape *shape) {
    const sil_vec2 size = sil_image_size(shape);
    image->pixel = (sil_vec2){sil_significant(size.x / (float)shape->pixels->width),
                              sil_significant(size.y / (float)shape->pixels->height)};
    const wf_heading way = wf_heading_of_degrees(sil_significant(shape->sweep_degrees));
    const float length = fmaxf(fabsf(way.cos) * size.x + fabsf(way.sin) * size.y, SIL_NEGLIGIBLE);
    image->sweep = (sil_vec2){sil_significant(way.cos / length), sil_significant(way.sin / length)};
}

// Scales one channel of the curve so that it starts at `first`, but stays far from overflow.
static void start_curve_at(sil_curve *curve, int channel, float first) {
    const float factor = fminf(first / curve->first[channel], 1e12F);
    curve->first[channel] = first;
    for (int i = 0; i < curve->count; i++) {
        float *const rise = &curve->segments[i].rise[channel];
        *rise = sil_significant(*rise * factor);
    }
}

static void plan_shape(sil_features *features, const sil_shape *shape) {
    switch (shape->type) {
    case SIL_SHAPE_NONE:
    case SIL_SHAPE_RING:
        break;
    case SIL_SHAPE_IMAGE:
        plan_image(&features->image, shape);
        break;
    case SIL_SHAPE_ARC:
    case SIL_SHAPE_BEAM:
        features->has_open_outline = true;
        break;
    case SIL_SHAPE_LINE:
        features->has_open_outline = true;
        plan_edges(features, shape, false);
        break;
    case SIL_SHAPE_POLYGON:
        plan_edges(features, shape, true);
        break;
    }
}

static uint32_t phase_of(double cycles) {
    return (uint32_t)(uint64_t)rint((cycles - floor(cycles)) * 0x1p32);
}

uint32_t sil_noise_phase(const sil_noise_plan *noise, double time) {
    const double within = fmod(time, noise->base_period);
    return phase_of((within < 0 ? within + noise->base_period : within) / noise->base_period);
}

// In a loop, each wave takes the nearest frequency that fits the period.
static void plan_noise(sil_noise_plan *plan, const sil_noise *noise, const sil_schedule *schedule,
                       double loop_seconds) {
    const double frequency = (double)sil_significant(noise->frequency);
    const bool loops = loop_seconds > 0;
    plan->base_period = loops ? sil_seconds_to_counts(loop_seconds)
                              : SIL_CLOCK_RATE * BASE_HARMONIC / fmax(frequency, 1e-18);
    for (int i = 0; i < SIL_NOISE_WAVES; i++) {
        const double own = wave_kinds[i].harmonic;
        const double fitted = fmax(rint(own / BASE_HARMONIC * frequency * loop_seconds), 1);
        const double harmonic = frequency == 0 ? 0 : loops ? fitted : own;
        plan->waves[i].harmonic = (uint32_t)(uint64_t)harmonic;
        plan->waves[i].frequency = (float)(harmonic * SIL_CLOCK_RATE / plan->base_period);
    }
    plan->phase_step = phase_of(schedule->period / plan->base_period);
    plan->inverse_ramp = 1 / fmaxf(noise->ramp_seconds, 1e-9F);
}

void sil_seed_noise(sil_noise_plan *noise, const sil_desc *desc, uint64_t key) {
    const uint64_t bits = sil_mix64(~key);
    const float turn = (float)(bits >> 48) * (360.0F / SIL_DRAW_LEVELS);
    for (int i = 0; i < SIL_NOISE_WAVES; i++) {
        const wf_heading way = wf_heading_of_degrees(turn + wave_kinds[i].degrees);
        const float cycles = wave_kinds[i].cycles / desc->noise.wavelength;
        const float push = wave_kinds[i].share * sil_significant(desc->noise.strength);
        noise->waves[i].cycles_per_unit = (sil_vec2){way.cos * cycles, way.sin * cycles};
        noise->waves[i].push = (sil_vec2){-way.sin * push, way.cos * push};
        noise->waves[i].phase = (float)(bits >> (12 * i) & 0xfff) / 4096;
    }
}

static uint32_t count_places(const sil_desc *desc, const sil_schedule *schedule) {
    const sil_shape *const shape = &desc->shape;
    if (sil_emits_every_pixel(desc)) {
        return shape->pixels->count;
    }
    if (!shape->evenly_spaced || shape->places > 0) {
        return shape->evenly_spaced ? shape->places : 0;
    }
    return schedule->wave > 1 ? schedule->wave : schedule->slots;
}

void sil_plan_features(sil_features *features, const sil_desc *desc, const sil_schedule *schedule,
                       double loop_seconds) {
    const sil_flipbook flipbook = desc->flipbook;
    *features = (sil_features){
        .has_push = sil_has_push(desc),
        .radial = sil_uniform(desc->radial_acceleration),
        .tangential = sil_uniform(desc->tangential_acceleration),
        .push_step = fmaxf(SHORTEST_PUSH_STEP, desc->lifetime.max / MOST_PUSH_STEPS),
        .final_rotation = sil_uniform(desc->final_rotation.degrees),
        .has_orbit = sil_has_orbit(&desc->orbit),
        .has_noise = sil_significant(desc->noise.strength) > 0,
        .varies_size_ends = varies_size_ends(&desc->variation),
        .places = count_places(desc, schedule),
        .frames = flipbook.frames > 0 ? flipbook.frames : flipbook.columns * flipbook.rows,
        .shape_radius = sil_uniform(desc->shape.radius),
        .orbit_spin = sil_uniform(desc->orbit.angular_velocity_degrees),
        .orbit_angle = sil_uniform(desc->orbit.angle_degrees),
        .start_radius = sil_uniform(desc->orbit.start_radius),
        .end_radius = sil_uniform(desc->orbit.end_radius),
        .size_factor = sil_uniform(desc->variation.size),
        .size_at_birth = sil_uniform(desc->variation.size_at_birth),
        .size_at_death = sil_uniform(desc->variation.size_at_death),
    };
    plan_shape(features, &desc->shape);
    plan_noise(&features->noise, &desc->noise, schedule, loop_seconds);
    features->stands_still = stands_still(features, desc);
    plan_color_variation(features, &desc->variation);
    plan_curve(&features->color, desc, SIL_DESC_COLOR_CURVE,
               offsetof(sil_desc, color_over_lifetime));
    plan_curve(&features->size, desc, SIL_DESC_VEC2_CURVE, offsetof(sil_desc, size_over_lifetime));
    if (sil_emits_every_pixel(desc)) {
        start_curve_at(&features->size, 0, features->image.pixel.x);
        start_curve_at(&features->size, 1, features->image.pixel.y);
    }
    plan_curve(&features->speed, desc, SIL_DESC_FLOAT_CURVE,
               offsetof(sil_desc, speed_over_lifetime));
    if (desc->home.keys.count > 0) {
        plan_curve(&features->home, desc, SIL_DESC_FLOAT_CURVE, offsetof(sil_desc, home.keys));
    } else {
        add_segment(&features->home, &(sil_item){.u = 0}, &(sil_item){.u = 1, .value = {1}});
    }
}
