// `sil_get_bounds`: where particles can be, without sampling any. A basic emitter has its reach in
// its plan. A rich one's is estimated here by interval arithmetic: loosely, but never too small.
#include "particles/sample/basic/motion.h"
#include "particles/sample/sample.h"

// Covers the sampler's rounding, relative to the magnitudes involved.
#define SLACK 1e-3

#define RADIANS_A_DEGREE 0.017453292519943295
#define RADIANS_A_TURN 6.283185307179586

typedef struct interval {
    double min, max;
} interval;

// Limits on the particles of one emitter, from which those of its children follow. A root's follow
// in the same way from limits on the emitter itself.
typedef struct particle_limits {
    interval x, y; // Of the centres.
    double speed, scale;
    interval anchor_y; // The heights from which a ground's is measured.
} particle_limits;

typedef struct box {
    interval x, y;
} box;

static double size_of(interval a) {
    return fmax(fabs(a.min), fabs(a.max));
}

static double largest(sil_range range) {
    return size_of((interval){(double)range.min, (double)range.max});
}

static interval around(double radius) {
    return (interval){-radius, radius};
}

// All products of a value in `a` and a factor from 0 to `factor`.
static interval up_to(interval a, double factor) {
    return (interval){fmin(a.min * factor, 0), fmax(a.max * factor, 0)};
}

static interval sum_of(interval a, interval b) {
    const double slack = SLACK * (size_of(a) + size_of(b));
    return (interval){a.min + b.min - slack, a.max + b.max + slack};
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

static box points_box(const sil_shape *shape) {
    box all = point(shape->points.points[0]);
    for (int i = 1; i < shape->points.count; i++) {
        const box next = point(shape->points.points[i]);
        all = (box){{fmin(all.x.min, next.x.min), fmax(all.x.max, next.x.max)},
                    {fmin(all.y.min, next.y.min), fmax(all.y.max, next.y.max)}};
    }
    return all;
}

static box outline_box(const sil_shape *shape) {
    switch (shape->type) {
    case SIL_SHAPE_RING:
    case SIL_SHAPE_ARC:
        return square((double)shape->radius.max);
    case SIL_SHAPE_LINE:
    case SIL_SHAPE_POLYGON:
        return points_box(shape);
    case SIL_SHAPE_IMAGE:
        return (box){around((double)sil_image_size(shape).x / 2),
                     around((double)sil_image_size(shape).y / 2)};
    case SIL_SHAPE_BEAM: // `add_world` sees to it.
    case SIL_SHAPE_NONE:
        break;
    }
    return square(0);
}

// At any rotation, and any scale up to `scale`, that the emitter inherits.
static box inherited(const sil_desc *desc, box places, double scale) {
    const box turned = desc->inherit.rotation ? square(radius_of(places)) : places;
    return desc->inherit.scale ? box_up_to(turned, scale) : turned;
}

static box spawn_box(const sil_desc *desc, double scale) {
    const double disc = (double)desc->spawn_position_radius;
    const box area = {around((double)desc->spawn_rect_size.x / 2 + disc),
                      around((double)desc->spawn_rect_size.y / 2 + disc)};
    const box all = box_sum(box_sum(point(desc->spawn_offset), area), outline_box(&desc->shape));
    return inherited(desc, all, scale);
}

static interval cosines(const sil_plan *plan, float axis_quarters) {
    const sil_range range = sil_launch_cosines(plan, axis_quarters);
    return (interval){(double)range.min, (double)range.max};
}

static box launch_box(const sil_track *track, double scale, double parent_speed) {
    const sil_desc *const desc = &track->desc;
    const bool turns =
        desc->inherit.rotation || sil_launches_by_normal(desc) || sil_fires_on_hit(desc);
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
static interval ground_line(const sil_desc *desc, const particle_limits *own) {
    const double y = (double)desc->ground.y;
    if (desc->ground.relative) {
        return desc->inherit.scale ? up_to((interval){y, y}, own->scale) : (interval){y, y};
    }
    return sum_of((interval){y - own->anchor_y.max, y - own->anchor_y.min}, around(0));
}

static double orbit_radius(const sil_orbit *orbit, double scale) {
    return fmax(largest(orbit->start_radius), largest(orbit->end_radius)) * scale;
}

// `flown` is from the orbit's centre. Adds to the speed.
static box add_orbit(const sil_track *track, box spawn, box flown, particle_limits *own) {
    const sil_orbit *const orbit = &track->desc.orbit;
    const double radius = orbit_radius(orbit, own->scale);
    const double arm = radius_of(orbit->travels ? spawn : flown) + radius;
    own->speed += largest(orbit->angular_velocity_degrees) * RADIANS_A_DEGREE * arm +
                  2 * radius / (double)track->plan.shortest_life;
    const box without_spawn =
        box_sum(flown, (box){{-spawn.x.max, -spawn.x.min}, {-spawn.y.max, -spawn.y.min}});
    return box_sum(square(arm), orbit->travels ? without_spawn : square(0));
}

static double noise_speed(const sil_track *track, const particle_limits *own) {
    const sil_noise_plan *const noise = &track->features.noise;
    const sil_noise_wave *const fastest = &noise->waves[SIL_NOISE_WAVES - 1];
    const double in_time =
        1.5 * (double)noise->inverse_ramp + RADIANS_A_TURN * (double)fastest->frequency;
    const double in_space = RADIANS_A_TURN * radius_of(point(fastest->cycles_per_unit));
    return (double)track->desc.noise.strength * (in_time * own->scale + in_space * own->speed);
}

static interval saturated(interval a) {
    const double limit = (double)SIL_FARTHEST;
    return (interval){fmax(fmin(a.min, limit), -limit), fmax(fmin(a.max, limit), -limit)};
}

// What a world can do to the particles of one root.
typedef struct world_limits {
    const sil_rich_job *job;
    box origins, emitter; // Where particles are measured from, and where the emitter is now.
} world_limits;

static box box_union(box a, box b) {
    return (box){{fmin(a.x.min, b.x.min), fmax(a.x.max, b.x.max)},
                 {fmin(a.y.min, b.y.min), fmax(a.y.max, b.y.max)}};
}

static box box_difference(box a, box b) {
    return box_sum(a, (box){{-b.x.max, -b.x.min}, {-b.y.max, -b.y.min}});
}

// Widens `places` to all that a target of that name has had, measured from the origins.
static box with_target(const world_limits *in, const char *name, box places) {
    for (const sil_entry *target = in->job->world->first_of_kind[SIL_KIND_TARGET]; target != NULL;
         target = target->next_of_kind) {
        if (strcmp(target->thing.name, name) == 0) {
            const box offsets = box_union(point(target->offsets.min), point(target->offsets.max));
            places =
                box_union(places, box_difference(box_sum(point(target->thing.position), offsets),
                                                 in->origins));
        }
    }
    return places;
}

// How far a stepped particle can get from its spawn point. A bounce turns it but adds no speed,
// unless the collider moves. Adds to the speed.
static double stepped_reach(const sil_track *track, const sil_world *world, double launch,
                            double pull, particle_limits *own) {
    const sil_desc *const desc = &track->desc;
    const double life = (double)track->plan.longest_life;
    const double force = fabs((double)desc->force_share) * sil_top_acceleration(world);
    own->speed += force * life;
    if (!desc->collide.enabled) {
        return force * life * life / 2;
    }
    // Under a speed curve, sliding may trade the launch for other velocity.
    own->speed = (desc->speed_over_lifetime.count > 0 ? 3 : 1) * launch + (pull + force) * life;
    own->speed += world->has_moving_collider ? (double)SIL_FASTEST : 0;
    own->speed += noise_speed(track, &(particle_limits){.scale = own->scale});
    // A particle that overlaps a collider is put outside it.
    const double lifts = ((double)desc->collide.radius * own->scale + 1e-3) *
                         (life * SIL_WORLD_STEPS_PER_SECOND + 2);
    return own->speed * life + lifts;
}

// `flown` is from the origins. Adds to the speed.
static box add_wind_and_targets(const world_limits *in, const sil_track *track,
                                const particle_limits *parent, box flown, particle_limits *own) {
    const sil_desc *const desc = &track->desc;
    const double share = in->job->drifts ? 1 : fabs((double)desc->wind_share);
    const double wind = share * sil_top_wind(in->job->world);
    flown = box_sum(flown, square(wind * (double)track->plan.longest_life));
    own->speed += wind;
    if (desc->shape.type == SIL_SHAPE_BEAM) {
        const box start = {parent->x, parent->y};
        const box ends = with_target(in, desc->shape.target,
                                     box_union(start, box_difference(in->emitter, in->origins)));
        const box offsets = box_difference(ends, start);
        flown = box_sum(flown, box_sum(square(radius_of(offsets)),
                                       square((double)desc->noise.strength * own->scale)));
    }
    if (desc->home.target[0] != '\0') {
        flown = with_target(in, desc->home.target, flown);
    }
    own->speed = sil_has_target(desc) ? 2 * (double)SIL_FASTEST : own->speed;
    return flown;
}

static particle_limits next_extent(const sil_track *track, const particle_limits *parent,
                                   const world_limits *in) {
    const sil_desc *const desc = &track->desc;
    particle_limits own = {.scale = desc->inherit.scale ? parent->scale : 1,
                           .anchor_y = parent->anchor_y};
    const drag end = drag_at(&track->plan, track->plan.longest_life);
    const box spawn = spawn_box(desc, own.scale);
    const box launch = launch_box(track, own.scale, parent->speed);
    const double push = largest(desc->radial_acceleration) + largest(desc->tangential_acceleration);
    const box pull = box_up_to(box_sum(point(desc->gravity), square(push)), own.scale);
    box travel = box_sum(box_up_to(launch, (double)end.f), box_up_to(pull, (double)end.g));
    own.speed = radius_of(launch) + radius_of(pull) * (double)end.f;

    if (sil_is_stepped(track, in->job->world)) {
        // The steps take the speed curve at their middles, and a path is cut into chords.
        const double chord = (own.speed + radius_of(pull)) / SIL_WORLD_STEPS_PER_SECOND;
        travel =
            box_sum(travel, square(chord + stepped_reach(track, in->job->world, radius_of(launch),
                                                         radius_of(pull), &own)));
    }

    const double weave = fabs((double)desc->weave.amplitude);
    travel = box_sum(travel, square(weave * own.scale));
    own.speed += weave * RADIANS_A_TURN / (double)desc->weave.wavelength * radius_of(launch);

    box start = spawn;
    const interval line = ground_line(desc, &own);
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
    if (in->job->world != NULL) {
        flown = add_wind_and_targets(in, track, parent, flown, &own);
    }
    if (desc->ground.enabled) {
        flown.y = (interval){fmax(flown.y.min, line.min), fmax(flown.y.max, line.max)};
    }
    own.x = saturated(flown.x);
    own.y = saturated(flown.y);
    own.speed = fmin(own.speed * (1 + SLACK), 2 * (double)SIL_FASTEST);
    return own;
}

// From the pivot to the farthest corner of the largest quad.
static double largest_radius(const sil_track *track, const particle_limits *own) {
    const sil_variation *const variation = &track->desc.variation;
    const sil_curve *const size = &track->features.size;
    const double factor =
        own->scale * largest(variation->size) *
        fmax(largest(variation->size_at_birth), largest(variation->size_at_death));
    const sil_vec2 sides = {sil_curve_extent(size, 0), sil_curve_extent(size, 1)};
    const double stretch = (double)track->desc.stretch_seconds * own->speed;
    const sil_vec2 arms = sil_pivot_arms(track->desc.pivot);
    return (radius_of(point(sides)) * factor + stretch) * (double)fmaxf(arms.x, arms.y) *
           (1 + SLACK);
}

static sil_range between(float a, float b) {
    return (sil_range){fminf(a, b), fmaxf(a, b)};
}

// The records of every birth that can be drawn in the last step.
typedef struct drawn_records {
    const sil_system *system;
    const sil_track *root;
    uint32_t replaced_count;
    // The first and the last of the births that came and went in the step, if there are any. The
    // emitter changes evenly between them.
    sil_record_block passing[2];
    int passing_count;
} drawn_records;

static void find_drawn_records(const sil_system *system, const sil_track *root,
                               drawn_records *found) {
    found->system = system;
    found->root = root;
    found->replaced_count = 0;
    found->passing_count = 0;
    if (root->records.count == 0) {
        return;
    }
    const sil_record_ranges ranges = sil_find_record_ranges(system, root);
    found->replaced_count = sil_count_births(ranges.replaced);
    const int64_t ends[] = {ranges.passing.first, ranges.passing.end - 1};
    for (int i = 0; i < 2 && ranges.passing.first < ranges.passing.end; i++) {
        sil_read_records(system, root, (sil_births){ends[i], ends[i] + 1}, &found->passing[i]);
        found->passing_count++;
    }
}

// The range of one column of those records, or `otherwise` if they lack that column.
static sil_range recorded(const drawn_records *of, sil_column column, sil_range otherwise) {
    const sil_track *const root = of->root;
    if (root->records.columns[column] == NULL) {
        return otherwise;
    }
    const sil_sampler_kernels *const kernels = sil_sampler_for(of->system->simd);
    sil_range range = {INFINITY, -INFINITY};
    kernels->widen(root->records.columns[column], root->records.count, &range);
    if (of->replaced_count > 0) {
        kernels->widen(root->replaced.columns[column], of->replaced_count, &range);
    }
    for (int i = 0; i < of->passing_count; i++) {
        kernels->widen(of->passing[i].columns[column], 1, &range);
    }
    return range;
}

// What is known of the emitter at the births of one root.
typedef struct origins {
    sil_range x, y;
    particle_limits extent;
} origins;

static origins find_origins(const sil_system *system, const sil_track *root) {
    const sil_step *const step = &system->step;
    drawn_records records;
    find_drawn_records(system, root, &records);
    const sil_range vx = recorded(&records, SIL_COLUMN_VX, between(0, 0));
    const sil_range vy = recorded(&records, SIL_COLUMN_VY, between(0, 0));
    origins found = {
        recorded(&records, SIL_COLUMN_X, between(step->previous_position.x, step->position.x)),
        recorded(&records, SIL_COLUMN_Y, between(step->previous_position.y, step->position.y)),
        {.speed = (double)fmaxf(-vx.min, vx.max) + (double)fmaxf(-vy.min, vy.max),
         .scale = (double)recorded(&records, SIL_COLUMN_SCALE, between(1, 1)).max},
    };
    const sil_range anchor =
        root->is_world ? found.y : between(system->start_position.y, system->start_position.y);
    found.extent.anchor_y = (interval){(double)anchor.min, (double)anchor.max};
    return found;
}

static sil_bounds rich_reach(const sil_system *system, const sil_track *track,
                             const origins *from) {
    const sil_rich_job job = sil_start_rich_job(system, track);
    const world_limits in = {
        &job,
        {{(double)from->x.min, (double)from->x.max}, {(double)from->y.min, (double)from->y.max}},
        box_union(point(job.emitter), point(job.previous_emitter))};
    particle_limits extent = from->extent;
    for (int level = 0; level <= job.depth; level++) {
        extent = next_extent(job.tracks[level], &extent, &in);
    }
    const double radius = largest_radius(track, &extent);
    return (sil_bounds){{(float)(extent.x.min - radius), (float)(extent.y.min - radius)},
                        {(float)(extent.x.max + radius), (float)(extent.y.max + radius)}};
}

// A trail's head is at the spawn point as it is now, and as wide as the newest particle.
static sil_bounds head_reach(const sil_system *system, const sil_track *track,
                             const origins *from) {
    const double scale = (double)fmaxf(system->extras.previous.scale, system->extras.current.scale);
    const box spawn =
        inherited(&track->desc, box_sum(point(track->desc.spawn_offset), square(0)), scale);
    const double radius = largest_radius(track, &from->extent);
    return (sil_bounds){{(float)(spawn.x.min - radius), (float)(spawn.y.min - radius)},
                        {(float)(spawn.x.max + radius), (float)(spawn.y.max + radius)}};
}

// Rounding scales with a far emitter's coordinate, but only by a few of its last bits. A style's
// `factor` magnifies those too.
static void include(sil_range starts, sil_range reach, float factor, float *min, float *max) {
    const float slack = 0x1p-21F * fmaxf(-starts.min, starts.max) * fmaxf(fabsf(factor), 1);
    const sil_range styled = between(reach.min * factor, reach.max * factor);
    *min = fminf(*min, starts.min + styled.min - slack);
    *max = fmaxf(*max, starts.max + styled.max + slack);
}

static void include_reach(const sil_system *system, sil_range x, sil_range y, sil_bounds reach,
                          sil_bounds *bounds) {
    const sil_vec2 factors = sil_style_factors(&system->style);
    include(x, (sil_range){reach.min.x, reach.max.x}, factors.x, &bounds->min.x, &bounds->max.x);
    include(y, (sil_range){reach.min.y, reach.max.y}, factors.y, &bounds->min.y, &bounds->max.y);
}

static void include_descendants(const sil_system *system, int root, sil_bounds *bounds) {
    const sil_step *const step = &system->step;
    const origins from = find_origins(system, sil_track_at(system, root));
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.root != root || sil_is_hidden(system, track)) {
            continue;
        }
        include_reach(system, from.x, from.y,
                      sil_is_sampled_richly(system, track) ? rich_reach(system, track, &from)
                                                           : track->plan.reach,
                      bounds);
        if (track->desc.trail) {
            include_reach(system, between(step->previous_position.x, step->position.x),
                          between(step->previous_position.y, step->position.y),
                          head_reach(system, track, &from), bounds);
        }
    }
}

bool sil_get_bounds(const sil_system *system, sil_bounds *bounds) {
    if (sil_is_all_over(system, system->step.previous_time) || system->step.time < 0) {
        return false;
    }
    sil_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.depth == 0 && !sil_is_over(system, track, system->step.previous_time)) {
            include_descendants(system, i, &all);
        }
    }
    if (all.min.x > all.max.x) {
        return false; // Only hidden props are left.
    }
    *bounds = all;
    return true;
}
