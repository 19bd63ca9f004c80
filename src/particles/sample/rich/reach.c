// The limits on an emitter's particles follow from those on its parent's, and a root's from those
// on the emitter. Each is a closed form that may be too large, but never too small.
#include "particles/sample/rich/reach.h"

#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/region.h"
#include "particles/sample/sample.h"

#define RADIANS_A_DEGREE 0.017453292519943295
#define RADIANS_A_TURN 6.283185307179586

typedef struct particle_limits {
    region places; // Of the pivots, from their origin.
    double speed, scale;
} particle_limits;

typedef struct surroundings {
    const sil_system *system;
    const sil_origin_limits *from;
    const sil_world *world; // May be NULL.
} surroundings;

static region outline_of(const sil_shape *shape) {
    switch (shape->type) {
    case SIL_SHAPE_RING:
    case SIL_SHAPE_ARC:
        return disc((double)shape->radius.max);
    case SIL_SHAPE_LINE:
    case SIL_SHAPE_POLYGON: {
        region all = point(shape->points.points[0]);
        for (int i = 1; i < shape->points.count; i++) {
            all = region_union(all, point(shape->points.points[i]));
        }
        return all;
    }
    case SIL_SHAPE_IMAGE:
        return rectangle(around((double)sil_image_size(shape).x / 2),
                         around((double)sil_image_size(shape).y / 2));
    case SIL_SHAPE_BEAM: // `add_wind_and_targets` sees to it.
    case SIL_SHAPE_NONE:
        break;
    }
    return disc(0);
}

// At any rotation, and any scale up to `scale`, that the emitter inherits.
static region inherited(const sil_desc *desc, region places, double scale) {
    const region turned = desc->inherit.rotation ? disc(places.radius) : places;
    return desc->inherit.scale ? region_up_to(turned, scale) : turned;
}

static region spawn_of(const sil_desc *desc, double scale) {
    region area = region_sum(point(desc->spawn_offset),
                             rectangle(around((double)desc->spawn_rect_size.x / 2),
                                       around((double)desc->spawn_rect_size.y / 2)));
    area = region_sum(area, disc((double)desc->spawn_position_radius));
    return inherited(desc, region_sum(area, outline_of(&desc->shape)), scale);
}

// What sets a particle flying. The launch and the pull are at scale 1, and grow with it together.
typedef struct flight_limits {
    region launch, pull;
    double carried; // The speed that is inherited.
    double scale;
    double friction, life;
    double decay, f, g; // The terms of `drag` at the end of the longest life.
} flight_limits;

static flight_limits flight_of(const sil_track *track, double scale, double parent_speed) {
    const sil_desc *const desc = &track->desc;
    const sil_plan *const plan = &track->plan;
    const bool turns = desc->inherit.rotation || sil_launches_by_normal(desc) ||
                       sil_fires_on_hit(desc) || desc->speed.max == 0;
    const region cone = turns ? disc(1)
                              : (region){interval_of(sil_launch_cosines(plan, 0)),
                                         interval_of(sil_launch_cosines(plan, 1)), 1};
    const double push =
        length_of(largest(desc->radial_acceleration), largest(desc->tangential_acceleration));
    const drag end = drag_at(plan, plan->longest_life);
    return (flight_limits){
        .launch = region_up_to(cone, (double)desc->speed.max * (1 + SLACK)),
        .pull = region_sum(point(plan->gravity), disc(push)),
        .carried = fabs((double)desc->inherit.velocity) * parent_speed,
        .scale = scale,
        .friction = (double)plan->friction,
        .life = (double)plan->longest_life,
        .decay = (double)end.decay,
        .f = (double)end.f,
        .g = (double)end.g,
    };
}

// The launch velocity as it is, with the scale and what is inherited.
static region whole_launch(const flight_limits *of) {
    return region_sum(region_up_to(of->launch, of->scale), disc(of->carried));
}

// The most that speed * f + pull * g comes to in a life, for a `speed` that is not negative.
// Against the pull, the top is (z - ln(1 + z)) / z² times speed² / |pull|, where z is friction *
// speed / |pull|. That first factor is at most 1 / (2 + z).
static double farthest(const flight_limits *of, double speed, double pull) {
    if (speed * of->decay + pull * of->f >= 0) {
        return speed * of->f + pull * of->g;
    }
    return lesser(speed * of->f, speed * speed / (of->friction * speed - 2 * pull));
}

static interval thrown(const flight_limits *of, interval launch, interval pull) {
    return (interval){-farthest(of, -launch.min, -pull.min), farthest(of, launch.max, pull.max)};
}

// From the spawn point, in a flight that nothing else disturbs.
static region free_travel(const flight_limits *of) {
    const region own = {thrown(of, of->launch.x, of->pull.x), thrown(of, of->launch.y, of->pull.y),
                        of->launch.radius * of->f + of->pull.radius * of->g};
    return region_sum(region_up_to(own, of->scale), disc(of->carried * of->f));
}

// The same if the launch velocity carries it for any number of `seconds`, whatever the pull does.
static region loose_travel(const flight_limits *of, interval seconds) {
    const region launch = whole_launch(of);
    return region_sum(
        region_union(region_up_to(launch, seconds.min), region_up_to(launch, seconds.max)),
        region_up_to(of->pull, of->scale * of->g));
}

// How much the value at a segment's end counts in its mean.
static double weight_of_end(sil_ease ease) {
    switch (ease) {
    case SIL_EASE_STEP:
        return 0;
    case SIL_EASE_IN:
        return 1.0 / 3;
    case SIL_EASE_OUT:
        return 2.0 / 3;
    case SIL_EASE_LINEAR:
    case SIL_EASE_SMOOTH:
        break;
    }
    return 0.5;
}

// The range of the distance that a launch at speed 1 covers under a speed curve.
static interval seconds_under_curve(const flight_limits *of, const sil_curve *curve,
                                    double extent) {
    interval mean = around(SLACK * extent);
    double from = (double)curve->first[0];
    for (int i = 0; i < curve->count; i++) {
        const sil_curve_segment *const segment = &curve->segments[i];
        const double to = from + (double)segment->rise[0];
        const double length = (double)segment->end - (double)segment->start;
        const double late = length * weight_of_end(segment->ease);
        mean.min += lesser(from, 0) * (length - late) + lesser(to, 0) * late;
        mean.max += greater(from, 0) * (length - late) + greater(to, 0) * late;
        from = to;
    }
    return (interval){greater(mean.min * of->life, -extent * of->f),
                      lesser(mean.max * of->life, extent * of->f)};
}

// The ground, as seen from the particles' origin.
static interval ground_line(const sil_desc *desc, double scale, sil_range anchor_y) {
    const double y = (double)desc->ground.y;
    if (desc->ground.relative) {
        return desc->inherit.scale ? up_to((interval){y, y}, scale) : (interval){y, y};
    }
    return sum_of((interval){y - (double)anchor_y.max, y - (double)anchor_y.min}, around(0));
}

// A bounce gains no energy. So it rises above the spawn point no more than a launch upwards would,
// at the share of the speed that it keeps.
static region bouncing_travel(const sil_desc *desc, const flight_limits *of) {
    const region loose = loose_travel(of, (interval){0, of->f});
    const double upward = size_of(whole_launch(of).y);
    const double weight = -of->pull.y.max * of->scale;
    interval y = free_travel(of).y;
    // An inherited speed does not shrink with the scale, as gravity does.
    if (weight > 0 && (of->carried == 0 || !desc->inherit.scale)) {
        const double rebound = upward * (double)desc->ground.restitution;
        y.max = greater(y.max, lesser(upward * of->life, rebound * rebound / (2 * weight)));
    } else {
        y.max = loose.y.max + upward * of->life;
    }
    return rectangle(loose.x, y);
}

// Of a particle that can fall no farther than `height`.
static double speed_above_ground(const flight_limits *of, double height) {
    const region launch = whole_launch(of);
    const double level = size_of(launch.x) + size_of(of->pull.x) * of->scale * of->f;
    const double upward = size_of(launch.y);
    return sqrt(level * level + upward * upward +
                2 * size_of(of->pull.y) * of->scale * greater(height, 0));
}

// `arm` is what turns with the orbit, besides its radius. Adds to the speed.
static region swept_by_orbit(const sil_track *track, region arm, particle_limits *own) {
    const sil_orbit *const orbit = &track->desc.orbit;
    const double radius =
        greater(largest(orbit->start_radius), largest(orbit->end_radius)) * own->scale;
    region swept = disc(arm.radius + radius);
    own->speed += largest(orbit->angular_velocity_degrees) * RADIANS_A_DEGREE * swept.radius +
                  2 * radius / (double)track->plan.shortest_life;
    if (!track->desc.inherit.rotation) {
        swept.y = around(swept.radius * ((double)orbit->squash + SLACK));
    }
    return swept;
}

// What the noise adds to a particle's `speed`.
static double noise_speed(const sil_track *track, double speed, double scale) {
    const sil_noise_plan *const noise = &track->features.noise;
    const double in_time = 1.5 * (double)noise->inverse_ramp +
                           RADIANS_A_TURN * (double)noise->waves[SIL_NOISE_WAVES - 1].frequency;
    const double in_space =
        RADIANS_A_TURN * (double)SIL_MOST_NOISE_CYCLES / (double)track->desc.noise.wavelength;
    return (double)track->desc.noise.strength * (in_time * scale + in_space * speed);
}

static region origins_of(const surroundings *in) {
    return rectangle(interval_of(in->from->x), interval_of(in->from->y));
}

// Widens `places` to all that a target of that name has had, measured from the origins.
static region with_target(const surroundings *in, const char *name, region places) {
    for (const sil_entry *target = in->world->first_of_kind[SIL_KIND_TARGET]; target != NULL;
         target = target->next_of_kind) {
        if (strcmp(target->thing.name, name) == 0) {
            const region offsets =
                region_union(point(target->offsets.min), point(target->offsets.max));
            const region visited = region_sum(point(target->thing.position), offsets);
            const region seen = region_difference(visited, origins_of(in));
            places = region_union(places, rectangle(seen.x, seen.y));
        }
    }
    return places;
}

// How far forces and colliders can take a stepped particle. A bounce turns it but adds no speed,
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
    own->speed += noise_speed(track, 0, own->scale);
    // A particle that overlaps a collider is put outside it.
    const double lifts = ((double)desc->collide.radius * own->scale + 1e-3) *
                         (life * SIL_WORLD_STEPS_PER_SECOND + 2);
    return own->speed * life + lifts;
}

static void add_wind_and_targets(const surroundings *in, const sil_track *track, region start,
                                 particle_limits *own) {
    const sil_desc *const desc = &track->desc;
    const double share = sil_drifts(in->system) ? 1 : fabs((double)desc->wind_share);
    const double wind = share * sil_top_wind(in->world);
    own->places = region_sum(own->places, square(wind * (double)track->plan.longest_life));
    own->speed += wind;
    if (desc->shape.type == SIL_SHAPE_BEAM) {
        const sil_step *const step = &in->system->step;
        const region emitter = region_union(point(step->position), point(step->previous_position));
        const region ends =
            with_target(in, desc->shape.target,
                        region_union(start, region_difference(emitter, origins_of(in))));
        const region offsets = region_difference(ends, start);
        own->places = region_sum(own->places, disc(rectangle(offsets.x, offsets.y).radius +
                                                   (double)desc->noise.strength * own->scale));
    }
    if (desc->home.target[0] != '\0') {
        own->places = with_target(in, desc->home.target, own->places);
    }
    own->speed = sil_has_target(desc) ? 2 * (double)SIL_FASTEST : own->speed;
}

// From the spawn point, before the orbit and the noise. Sets the speed.
static region find_travel(const surroundings *in, const sil_track *track, const flight_limits *of,
                          particle_limits *own) {
    const sil_desc *const desc = &track->desc;
    const bool has_curve = desc->speed_over_lifetime.count > 0;
    const double extent = has_curve ? (double)sil_curve_extent(&track->features.speed, 0) : 1;
    const double launch = whole_launch(of).radius * extent;
    const double pull = of->pull.radius * of->scale;
    // The velocity is linear in f, and so is fastest at one end of the life.
    own->speed = greater(launch, launch * of->decay + pull * of->f);

    region travel;
    if (sil_is_stepped(track, in->world)) {
        // The steps take the speed curve at their middles, and a path is cut into chords.
        own->speed = launch + pull * of->f;
        const double chord = (own->speed + pull) / SIL_WORLD_STEPS_PER_SECOND;
        travel = region_sum(
            loose_travel(of, (interval){has_curve ? -extent * of->f : 0, extent * of->f}),
            disc(chord + stepped_reach(track, in->world, launch, pull, own)));
    } else if (has_curve) {
        travel = loose_travel(of, seconds_under_curve(of, &track->features.speed, extent));
    } else if (desc->ground.enabled && !desc->ground.kills) {
        travel = bouncing_travel(desc, of);
    } else {
        travel = free_travel(of);
    }
    const double weave = fabs((double)desc->weave.amplitude);
    own->speed += weave * RADIANS_A_TURN / (double)desc->weave.wavelength * launch;
    return region_sum(travel, disc(weave * own->scale));
}

static interval saturated(interval a) {
    const double limit = (double)SIL_FARTHEST;
    return (interval){greater(lesser(a.min, limit), -limit), greater(lesser(a.max, limit), -limit)};
}

static particle_limits limits_from_parent(const surroundings *in, const sil_track *track,
                                          const particle_limits *parent) {
    const sil_desc *const desc = &track->desc;
    particle_limits own = {.scale = desc->inherit.scale ? parent->scale : 1};
    const flight_limits flight = flight_of(track, own.scale, parent->speed);
    const region spawn = spawn_of(desc, own.scale);
    region travel = find_travel(in, track, &flight, &own);
    const interval line = ground_line(desc, own.scale, in->from->anchor_y);
    if (desc->ground.enabled) {
        // A birth below the line is lifted onto it.
        const interval born = sum_of(spawn.y, parent->places.y);
        if (flight.pull.y.max <= 0) {
            own.speed = lesser(own.speed, speed_above_ground(&flight, born.max - line.min));
        }
        const double lift = greater(line.max - born.min, 0);
        travel = region_sum(travel, rectangle(around(0), (interval){0, lift}));
    }
    region flown = region_sum(spawn, travel);
    if (track->features.has_orbit) {
        flown = desc->orbit.travels ? region_sum(travel, swept_by_orbit(track, spawn, &own))
                                    : swept_by_orbit(track, flown, &own);
    }
    own.places = region_sum(region_sum(flown, parent->places),
                            disc((double)desc->noise.strength * own.scale));
    own.speed += noise_speed(track, own.speed, own.scale);
    if (in->world != NULL) {
        add_wind_and_targets(in, track, parent->places, &own);
    }
    interval y = own.places.y;
    if (desc->ground.enabled) {
        y = (interval){greater(y.min, line.min), greater(y.max, line.max)};
    }
    own.places = rectangle(saturated(own.places.x), saturated(y));
    own.speed = lesser(own.speed * (1 + SLACK), 2 * (double)SIL_FASTEST);
    return own;
}

static particle_limits limits_of(const surroundings *in, const sil_track *track) {
    const sil_track *line[SIL_MAX_EMITTERS];
    const int depth = track->link.depth;
    for (int level = depth; level >= 0; level--) {
        line[level] = track;
        track = sil_track_at(in->system, track->link.parent);
    }
    particle_limits limits = {disc(0), (double)in->from->speed, (double)in->from->scale};
    for (int level = 0; level <= depth; level++) {
        limits = limits_from_parent(in, line[level], &limits);
    }
    return limits;
}

// The most that a quad is ever turned either way, in radians.
static double largest_turn(const sil_track *track) {
    const sil_desc *const desc = &track->desc;
    if (track->plan.needs_launch_degrees || desc->inherit.rotation ||
        desc->final_rotation.enabled || desc->angular_acceleration_degrees != 0 ||
        desc->ribbon.seconds > 0 || desc->trail) {
        return RADIANS_A_TURN;
    }
    return RADIANS_A_DEGREE *
           (largest(desc->initial_rotation_degrees) +
            largest(desc->angular_velocity_degrees) * (double)track->plan.longest_life);
}

// Of the largest quad, from its pivot.
static region corners_of(const sil_track *track, const particle_limits *own) {
    const sil_variation *const variation = &track->desc.variation;
    const sil_curve *const size = &track->features.size;
    const double factor =
        own->scale * largest(variation->size) *
        greater(largest(variation->size_at_birth), largest(variation->size_at_death));
    const sil_vec2 arms = sil_pivot_arms(track->desc.pivot);
    const double x = (double)sil_curve_extent(size, 0) * factor * (double)arms.x;
    const double y = (double)sil_curve_extent(size, 1) * factor * (double)arms.y;
    const double stretch = (double)track->desc.stretch_seconds * own->speed;
    const double radius = length_of(x, y) + stretch * greater((double)arms.x, (double)arms.y);
    const double turn = largest_turn(track) + SLACK;
    // A sine is at most its angle.
    return turn > 1 ? disc(radius)
                    : (region){around(lesser(x + y * turn, radius)),
                               around(lesser(y + x * turn, radius)), radius};
}

static sil_bounds with_quads(region places, const sil_track *track, const particle_limits *own) {
    const region all = region_sum(places, corners_of(track, own));
    return (sil_bounds){{(float)all.x.min, (float)all.y.min}, {(float)all.x.max, (float)all.y.max}};
}

sil_bounds sil_find_rich_reach(const sil_system *system, const sil_track *track,
                               const sil_origin_limits *from, const sil_world *world) {
    const particle_limits own = limits_of(&(surroundings){system, from, world}, track);
    return with_quads(own.places, track, &own);
}

// The head is at the spawn offset as that is turned and scaled now, and as wide as the newest
// particle.
sil_bounds sil_find_head_reach(const sil_system *system, const sil_track *track,
                               const sil_origin_limits *from, const sil_world *world) {
    const sil_desc *const desc = &track->desc;
    const particle_limits own = desc->stretch_seconds > 0
                                    ? limits_of(&(surroundings){system, from, world}, track)
                                    : (particle_limits){.scale = (double)from->scale};
    const double scale =
        greater((double)system->extras.previous.scale, (double)system->extras.current.scale);
    return with_quads(inherited(desc, point(desc->spawn_offset), scale), track, &own);
}
