#include "particles/sample/rich/reach.h"

#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/rich.h"

// Covers the sampler's rounding, relative to the magnitudes involved.
#define SLACK 1e-3

#define RADIANS_A_DEGREE 0.017453292519943295
#define RADIANS_A_TURN 6.283185307179586

typedef struct box {
    sil_interval x, y;
} box;

static double size_of(sil_interval a) {
    return fmax(fabs(a.min), fabs(a.max));
}

static double largest(sil_range range) {
    return size_of((sil_interval){(double)range.min, (double)range.max});
}

static sil_interval around(double radius) {
    return (sil_interval){-radius, radius};
}

// Whatever a factor from 0 to `factor` makes of it.
static sil_interval up_to(sil_interval a, double factor) {
    return (sil_interval){fmin(a.min * factor, 0), fmax(a.max * factor, 0)};
}

static sil_interval sum_of(sil_interval a, sil_interval b) {
    const double slack = SLACK * (size_of(a) + size_of(b));
    return (sil_interval){a.min + b.min - slack, a.max + b.max + slack};
}

static box box_sum(box a, box b) {
    return (box){sum_of(a.x, b.x), sum_of(a.y, b.y)};
}

static box box_up_to(box a, double factor) {
    return (box){up_to(a.x, factor), up_to(a.y, factor)};
}

static box square(double radius) {
    return (box){around(radius), around(radius)};
}

static box point(sil_vec2 at) {
    return (box){{(double)at.x, (double)at.x}, {(double)at.y, (double)at.y}};
}

static double radius_of(box a) {
    return sqrt(size_of(a.x) * size_of(a.x) + size_of(a.y) * size_of(a.y));
}

static box outline_box(const sil_shape *shape) {
    if (shape->type != SIL_SHAPE_LINE && shape->type != SIL_SHAPE_POLYGON) {
        return square(shape->type == SIL_SHAPE_NONE ? 0 : (double)shape->radius.max);
    }
    box all = point(shape->points.points[0]);
    for (int i = 1; i < shape->points.count; i++) {
        const box next = point(shape->points.points[i]);
        all = (box){{fmin(all.x.min, next.x.min), fmax(all.x.max, next.x.max)},
                    {fmin(all.y.min, next.y.min), fmax(all.y.max, next.y.max)}};
    }
    return all;
}

static box spawn_box(const sil_desc *desc, double scale) {
    const double disc = (double)desc->spawn_position_radius;
    const box area = {around((double)desc->spawn_rect_size.x / 2 + disc),
                      around((double)desc->spawn_rect_size.y / 2 + disc)};
    const box all = box_sum(box_sum(point(desc->spawn_offset), area), outline_box(&desc->shape));
    const box turned = desc->inherit.rotation ? square(radius_of(all)) : all;
    return desc->inherit.scale ? box_up_to(turned, scale) : turned;
}

static sil_interval cosines(const sil_plan *plan, float axis_quarters) {
    const sil_range range = sil_launch_cosines(plan, axis_quarters);
    return (sil_interval){(double)range.min, (double)range.max};
}

static box launch_box(const sil_track *track, double scale, double parent_speed) {
    const sil_desc *const desc = &track->desc;
    const bool turns = desc->inherit.rotation || desc->shape.launch != SIL_LAUNCH_DIRECTION;
    const box cone = turns ? square(1) : (box){cosines(&track->plan, 0), cosines(&track->plan, 1)};
    const box launch = box_sum(box_up_to(cone, (double)desc->speed.max * scale),
                               square(fabs((double)desc->inherit.velocity) * parent_speed));
    if (desc->speed_over_lifetime.count == 0) {
        return launch;
    }
    const double factor = (double)sil_curve_extent(&track->features.speed, 0);
    return (box){around(size_of(launch.x) * factor), around(size_of(launch.y) * factor)};
}

// The ground, as seen from the particles' origin.
static sil_interval ground_line(const sil_desc *desc, const sil_extent *own) {
    const double y = (double)desc->ground.y;
    if (desc->ground.relative) {
        return desc->inherit.scale ? up_to((sil_interval){y, y}, own->scale) : (sil_interval){y, y};
    }
    return sum_of((sil_interval){y - own->anchor_y.max, y - own->anchor_y.min}, around(0));
}

static double orbit_radius(const sil_orbit *orbit, double scale) {
    return fmax(largest(orbit->start_radius), largest(orbit->end_radius)) * scale;
}

// `flown` is from the orbit's centre. Adds to the speed.
static box add_orbit(const sil_track *track, box spawn, box flown, sil_extent *own) {
    const sil_orbit *const orbit = &track->desc.orbit;
    const double radius = orbit_radius(orbit, own->scale);
    const double arm = radius_of(orbit->travels ? spawn : flown) + radius;
    own->speed += largest(orbit->angular_velocity_degrees) * RADIANS_A_DEGREE * arm +
                  2 * radius / (double)track->plan.shortest_life;
    const box without_spawn =
        box_sum(flown, (box){{-spawn.x.max, -spawn.x.min}, {-spawn.y.max, -spawn.y.min}});
    return box_sum(square(arm), orbit->travels ? without_spawn : square(0));
}

static double noise_speed(const sil_track *track, const sil_extent *own) {
    const sil_noise_plan *const noise = &track->features.noise;
    const sil_noise_wave *const fastest = &noise->waves[SIL_NOISE_WAVES - 1];
    const double in_time =
        1.5 * (double)noise->inverse_ramp + RADIANS_A_TURN * (double)fastest->frequency;
    const double in_space = RADIANS_A_TURN * radius_of(point(fastest->cycles_per_unit));
    return (double)track->desc.noise.strength * (in_time * own->scale + in_space * own->speed);
}

static sil_interval saturated(sil_interval a) {
    const double limit = (double)SIL_FARTHEST;
    return (sil_interval){fmax(fmin(a.min, limit), -limit), fmax(fmin(a.max, limit), -limit)};
}

sil_extent sil_next_extent(const sil_track *track, const sil_extent *parent) {
    const sil_desc *const desc = &track->desc;
    sil_extent own = {.scale = desc->inherit.scale ? parent->scale : 1,
                      .anchor_y = parent->anchor_y};
    const drag end = drag_at(&track->plan, track->plan.longest_life);
    const box spawn = spawn_box(desc, own.scale);
    const box launch = launch_box(track, own.scale, parent->speed);
    const double push = largest(desc->radial_acceleration) + largest(desc->tangential_acceleration);
    const box pull = box_up_to(box_sum(point(desc->gravity), square(push)), own.scale);
    box travel = box_sum(box_up_to(launch, (double)end.f), box_up_to(pull, (double)end.g));
    own.speed = radius_of(launch) + radius_of(pull) * (double)end.f;

    const double weave = fabs((double)desc->weave.amplitude);
    travel = box_sum(travel, square(weave * own.scale));
    own.speed += weave * RADIANS_A_TURN / (double)desc->weave.wavelength * radius_of(launch);

    box start = spawn;
    const sil_interval line = ground_line(desc, &own);
    if (desc->ground.enabled) {
        // A birth below the line is lifted, and a bounce rises no faster than the launch was.
        start.y.max = fmax(start.y.max, line.max - parent->y.min);
        travel.y.max += size_of(launch.y) * (double)track->plan.longest_life;
    }
    box flown = box_sum(start, travel);
    if (track->features.has_orbit) {
        flown = add_orbit(track, spawn, flown, &own);
    }
    flown = box_sum(box_sum(flown, (box){parent->x, parent->y}),
                    square((double)desc->noise.strength * own.scale));
    own.speed += noise_speed(track, &own);
    if (desc->ground.enabled) {
        flown.y = (sil_interval){fmax(flown.y.min, line.min), fmax(flown.y.max, line.max)};
    }
    own.x = saturated(flown.x);
    own.y = saturated(flown.y);
    own.speed = fmin(own.speed * (1 + SLACK), 2 * (double)SIL_FASTEST);
    return own;
}

double sil_largest_radius(const sil_track *track, const sil_extent *own) {
    const sil_variation *const variation = &track->desc.variation;
    const sil_curve *const size = &track->features.size;
    const double factor =
        own->scale * largest(variation->size) *
        fmax(largest(variation->size_at_birth), largest(variation->size_at_death));
    const sil_vec2 sides = {sil_curve_extent(size, 0), sil_curve_extent(size, 1)};
    const double stretch = (double)track->desc.stretch_seconds * own->speed;
    return (radius_of(point(sides)) * factor + stretch) / 2 * (1 + SLACK);
}
