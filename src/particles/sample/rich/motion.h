// Each particle's position, velocity and rotation at any age.
#ifndef SIL_PARTICLES_SAMPLE_RICH_MOTION_H
#define SIL_PARTICLES_SAMPLE_RICH_MOTION_H

#include "particles/sample/rich/curves.h"
#include "particles/sample/rich/ground.h"
#include "particles/sample/rich/orbit_and_noise.h"
#include "particles/sample/rich/push.h"
#include "particles/sample/rich/stepping.h"
#include "particles/sample/rich/targets.h"

// Motion starts with `move_freely`, `move_bouncing`, `move_pushed` or `move_in_steps`. These use
// `out->rotation` to pass a value on to `store_rotation`: the seconds for which each particle has
// spun or, if particles face their direction, the angle to face while they have no velocity.

// The angle of `way`, or of the launch where that is 0.
SIL_INLINE wf facing_along(const flight *of, int i, wf2 way) {
    return wf_atan2_degrees(flushed(way.y), flushed(way.x), wf_load(of->launch.launch_degrees + i));
}

// A weave adds `side` * sin(2 pi * `pace` * f) to the position, where the launch velocity times f
// is the distance that the launch has carried the particle.
typedef struct weave {
    wf2 side;
    wf pace;
} weave;

SIL_INLINE weave weave_of(const flight *of, int i) {
    const sil_weave *const desc = &of->track->desc.weave;
    const wf2 launch =
        at_scale_one(of->births, i, load2(of->launch.launch_x, of->launch.launch_y, i));
    const wf speed = wf_sqrt(wf_add(dot(launch, launch), wf_set(1e-24F)));
    const wf amplitude =
        wf_mul(wf_set(sil_significant(desc->amplitude)), load_or(of->births, SCALE, i, 1));
    return (weave){times((wf2){wf_sub(wf_set(0), launch.y), launch.x}, wf_div(amplitude, speed)),
                   wf_div(speed, wf_set(desc->wavelength))};
}

// `at.f` is that f, and `at.decay` is the share of the launch velocity that is left.
SIL_INLINE wf2 weave_velocity(weave wave, drag at) {
    const wf rate = wf_mul(wf_mul(wave.pace, at.decay), wf_set(RADIANS_A_TURN));
    const wf turns = wf_mul(wave.pace, at.f);
    return times(wave.side, wf_mul(sine_of_turns(wf_add(turns, wf_set(0.25F))), rate));
}

SIL_INLINE void add_weave(const flight *of, int i, drag at, bool needs_velocity, sil_samples *out) {
    const weave wave = weave_of(of, i);
    const wf2 offset = times(wave.side, sine_of_turns(wf_mul(wave.pace, at.f)));
    store2(out->x, out->y, i, plus(load2(out->x, out->y, i), offset));
    if (needs_velocity) {
        store2(out->vx, out->vy, i, plus(load2(out->vx, out->vy, i), weave_velocity(wave, at)));
    }
}

// The speed curve's `factor` at `progress`, or where that is 0 its last key that was not.
static inline wf last_speed_factor(const sil_float_curve *curve, wf progress, wf factor) {
    wf last = wf_set(1);
    for (int key = 0; key < curve->count; key++) {
        if (sil_significant(curve->keys[key].value) != 0) {
            const wm has_passed = wf_le(wf_set(curve->keys[key].u), progress);
            last = wf_select(has_passed, wf_set(curve->keys[key].value), last);
        }
    }
    return wf_select(wf_eq(factor, wf_set(0)), last, factor);
}

// The angle of a particle that drag or the speed curve has stopped. `travelled` is the weave's f.
static inline wf facing_at_rest(const flight *of, int i, wf age, wf factor, wf travelled) {
    const sil_desc *const desc = &of->track->desc;
    const wf progress = wf_div(age, load(of->births, LIFETIME, i));
    const wm reverses =
        wf_lt(last_speed_factor(&desc->speed_over_lifetime, progress, factor), wf_set(0));
    const drag at = {.decay = wf_select(reverses, wf_set(-1), wf_set(1)), .f = travelled};
    const wf2 way = times(load2(of->launch.launch_x, of->launch.launch_y, i), at.decay);
    if (desc->weave.amplitude != 0) {
        return facing_along(of, i, plus(way, weave_velocity(weave_of(of, i), at)));
    }
    const wf facing = facing_along(of, i, way);
    return has(of->births, CARRIED_X)
               ? facing
               : wf_select(reverses, facing, wf_load(of->launch.launch_degrees + i));
}

static inline void move_freely(const flight *of, bool needs_velocity, sil_samples *restrict out) {
    const sil_track *restrict const track = of->track;
    const batch *restrict const work = &of->launch;
    const bool has_curve = track->desc.speed_over_lifetime.count > 0;
    _Alignas(SIL_CACHE_LINE) float factors[SIL_BLOCK_SIZE];
    if (has_curve) {
        _Alignas(SIL_CACHE_LINE) float progress[SIL_BLOCK_SIZE];
        find_progress(of->births, out->age, progress);
        store_curve(&track->features.speed, progress, work->count, factors);
    }
    FOR_EACH_VECTOR(i, work->count) {
        const wf age = wf_load(out->age + i);
        drag at = drag_at(&track->plan, age);
        const wf2 pull = gravity_of(of, i);
        const wf2 fallen = times(pull, at.g);
        const wf f = at.f;
        if (has_curve) {
            const wf lifetime = load(of->births, LIFETIME, i);
            at.decay = wf_mul(at.decay, wf_load(factors + i));
            at.f =
                distance_under_curve(&track->features.speed, track->plan.friction, age, lifetime);
        }
        const wf2 launch = load2(work->launch_x, work->launch_y, i);
        wf2 spawn = load2(work->spawn_x, work->spawn_y, i);
        if (track->desc.ground.enabled) {
            spawn.y = wf_max(spawn.y, line_from_centre(of, i));
        }
        store2(out->x, out->y, i, plus(spawn, plus(times(launch, at.f), fallen)));
        if (needs_velocity) {
            store2(out->vx, out->vy, i, plus(times(launch, at.decay), times(pull, f)));
        }
        if (track->desc.weave.amplitude != 0) {
            add_weave(of, i, at, needs_velocity, out);
        }
        if (track->plan.faces_direction && needs_velocity) {
            const wm is_at_rest = is_still(load2(out->vx, out->vy, i));
            wf facing = wf_load(work->launch_degrees + i);
            if (wm_any(is_at_rest)) {
                const wf factor = has_curve ? wf_load(factors + i) : wf_set(1);
                facing = wf_select(is_at_rest, facing_at_rest(of, i, age, factor, at.f), facing);
            }
            wf_store(out->rotation + i, facing);
        } else {
            wf_store(out->rotation + i, age);
        }
    }
}

static inline void move_bouncing(const flight *of, sil_samples *out) {
    const batch *const work = &of->launch;
    FOR_EACH_VECTOR(i, work->count) {
        leg now = {
            .position = {wf_load(work->spawn_x + i), height_at_birth(of, i)},
            .velocity = load2(work->launch_x, work->launch_y, i),
            .impact = everywhere((sil_vec2){0, 0}),
            .seconds_left = wf_load(out->age + i),
            .spun_seconds = wf_set(0),
            .spin_share = wf_set(1),
            .is_bouncing = wf_eq(wf_set(0), wf_set(0)),
        };
        const wf2 last_way = bounce_along(of, gravity_of(of, i), &now);
        now.position.y = wf_add(wf_max(now.position.y, wf_set(0)), line_from_centre(of, i));
        store2(out->x, out->y, i, now.position);
        store2(out->vx, out->vy, i, now.velocity);
        wf_store(out->rotation + i, of->track->plan.faces_direction ? facing_along(of, i, last_way)
                                                                    : now.spun_seconds);
    }
}

// A weave and the speed curve see only the launch, so the weave can be added after the steps.
static inline void add_weave_to_steps(const flight *of, sil_samples *out) {
    const sil_track *const track = of->track;
    _Alignas(SIL_CACHE_LINE) float factors[SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float progress[SIL_BLOCK_SIZE];
    find_progress(of->births, out->age, progress);
    store_curve(&track->features.speed, progress, of->births->count, factors);
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf age = wf_load(out->age + i);
        drag at = drag_at(&track->plan, age);
        at.decay = wf_mul(at.decay, wf_load(factors + i));
        at.f = distance_under_curve(&track->features.speed, track->plan.friction, age,
                                    load(of->births, LIFETIME, i));
        add_weave(of, i, at, true, out);
    }
}

SIL_OWN_FRAME void move_in_steps(const flight *of, sil_samples *out) {
    stepping lanes;
    start_stepping(of, out->age, &lanes);
    resume(of, step_by(of->job, of->job->time), &lanes);
    launch_the_rest(of, &lanes);
    step_until(of, INT32_MAX, &lanes);
    const int shown = has_extra_velocity(of) ? SIL_STATE_SHOWN_X : SIL_STATE_VX;
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf2 position = state_pair(&lanes, SIL_STATE_X, i);
        const wf2 turn = state_pair(&lanes, SIL_STATE_TURN_A, i);
        store2(out->x, out->y, i,
               is_in_world_coordinates(of) ? position : minus(position, centre_of(of, i)));
        store2(out->vx, out->vy, i, state_pair(&lanes, shown, i));
        wf_store(out->rotation + i, of->track->plan.faces_direction
                                        ? facing_along(of, i, turn)
                                        : wf_mul_add(turn.y, wf_load(out->age + i), turn.x));
    }
    if (of->track->desc.weave.amplitude != 0) {
        add_weave_to_steps(of, out);
    }
}

// Where orbit or noise would take a particle below the ground, it slides along it.
static inline void keep_above_line(const flight *of, bool needs_velocity, sil_samples *out) {
    const bool is_displaced = of->track->features.has_orbit || of->track->features.has_noise;
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf line = line_from_origin(of, i);
        const wf y = wf_load(out->y + i);
        wf_store(out->y + i, wf_max(y, line));
        if (is_displaced && needs_velocity) {
            wf_store(out->vy + i, wf_select(wf_lt(y, line), wf_set(0), wf_load(out->vy + i)));
        }
    }
}

// Clamps to the limit, which also catches overflow.
SIL_INLINE void saturate(float *x, float *y, int count, float limit) {
    FOR_EACH_VECTOR(i, count) {
        wf_store(x + i, flushed(between(wf_load(x + i), -limit, limit)));
        wf_store(y + i, flushed(between(wf_load(y + i), -limit, limit)));
    }
}

// What the rotation has gained since birth, for one that does not face its direction.
SIL_INLINE wf turn_since_birth(const flight *of, int i, const sil_samples *out) {
    const sil_desc *const desc = &of->track->desc;
    const batch *const work = &of->launch;
    const wf seconds = wf_load(out->rotation + i);
    wf spin = wf_load(work->spin + i);
    if (desc->angular_acceleration_degrees != 0) {
        spin = wf_mul_add(seconds, wf_set(sil_significant(desc->angular_acceleration_degrees) / 2),
                          spin);
    }
    wf turn = wf_mul(spin, seconds);
    if (desc->final_rotation.enabled) {
        const wf first = along(of->track->plan.rotation,
                               high_draw(word_of(of->track, SIL_STREAM_ROTATION, of->births, i)));
        const wf last =
            along(of->track->features.final_rotation,
                  high_draw(word_of(of->track, SIL_STREAM_FINAL_ROTATION, of->births, i)));
        turn =
            wf_mul_add(wf_sub(last, first), wf_div(seconds, load(of->births, LIFETIME, i)), turn);
    }
    return desc->face_launch ? wf_add(turn, wf_load(work->launch_degrees + i)) : turn;
}

static inline void store_rotation(const flight *of, sil_samples *out) {
    const batch *const work = &of->launch;
    // One that rides a platform keeps the way that it faced when it stopped.
    const bool has_facing = is_in_world_coordinates(of) && of->track->desc.home.target[0] == '\0';
    FOR_EACH_VECTOR(i, work->count) {
        const wf turn = of->track->plan.faces_direction && has_facing ? wf_load(out->rotation + i)
                        : of->track->plan.faces_direction
                            ? wf_atan2_degrees(wf_load(out->vy + i), wf_load(out->vx + i),
                                               wf_load(out->rotation + i))
                            : turn_since_birth(of, i, out);
        wf_store(out->rotation + i, wf_add(flushed(turn), wf_load(work->rotation + i)));
    }
}

// An emitter that nothing sets flying is scenery, as a fire's logs are, and does not drift.
static inline bool is_drifting(const flight *of) {
    const sil_desc *const desc = &of->track->desc;
    return of->job->drifts && !sil_assembles(desc) &&
           (!sil_is_zero_range(desc->speed) || desc->gravity.x != 0 || desc->gravity.y != 0 ||
            sil_has_push(desc));
}

// What a world adds to a finished flight, with the noise in its place among that.
SIL_OWN_FRAME void add_world(const flight *of, bool needs_velocity, sil_samples *out) {
    const sil_desc *const desc = &of->track->desc;
    if (!of->is_stepped && (desc->wind_share != 0 || is_drifting(of))) {
        add_uniform_wind(of, needs_velocity, out);
    }
    if (desc->shape.type == SIL_SHAPE_BEAM && !sil_is_always_stepped(desc)) {
        add_beam_and_noise(of, needs_velocity, out);
    } else if (of->track->features.has_noise && !desc->collide.enabled) {
        add_noise(of, needs_velocity, out);
    }
    if (desc->home.target[0] != '\0') {
        add_homing(of, needs_velocity, out);
    }
}

// At the ages in `out`. Without `finds_velocity`, the velocities hold no meaning.
static inline void store_positions(const flight *of, bool finds_velocity, sil_samples *out) {
    const sil_track *const track = of->track;
    const int count = of->births->count;
    if (of->is_stepped) {
        move_in_steps(of, out);
    } else if (track->desc.ground.enabled && !track->desc.ground.kills) {
        move_bouncing(of, out);
    } else if (track->features.has_push) {
        move_pushed(of, out);
    } else {
        move_freely(of, finds_velocity, out);
    }
    if (track->features.has_orbit) {
        add_orbit(of, finds_velocity, out);
    }
    FOR_EACH_VECTOR(i, has(of->births, CENTRE_X) && !is_in_world_coordinates(of) ? count : 0) {
        store2(out->x, out->y, i,
               plus(load2(out->x, out->y, i),
                    load2(of->births->values[CENTRE_X], of->births->values[CENTRE_Y], i)));
    }
    if (of->job->world != NULL) {
        add_world(of, finds_velocity, out);
    } else if (track->features.has_noise) {
        add_noise(of, finds_velocity, out);
    }
    saturate(out->x, out->y, count, SIL_FARTHEST);
    if (track->desc.ground.enabled) {
        keep_above_line(of, finds_velocity, out);
    }
    if (finds_velocity) {
        saturate(out->vx, out->vy, count, SIL_FASTEST);
    }
}

// The same with the rotations.
SIL_INLINE void store_motion(const flight *of, bool needs_velocity, sil_samples *out) {
    store_positions(of, needs_velocity || of->track->plan.faces_direction, out);
    store_rotation(of, out);
}

// Adds each particle's origin: the one in its birth record, or else `emitter`.
SIL_INLINE void add_origin(const flight *of, int i, wf2 emitter, sil_samples *out) {
    if (is_in_world_coordinates(of)) {
        return;
    }
    const birth_block *const births = of->births;
    const bool is_world = has(births, ORIGIN_X);
    const wf2 origin =
        is_world ? load2(births->values[ORIGIN_X], births->values[ORIGIN_Y], i) : emitter;
    wf2 position = plus(origin, load2(out->x, out->y, i));
    const sil_ground *const ground = &of->track->desc.ground;
    if (ground->enabled && !ground->relative) {
        // That sum may round to just below the line.
        const wf shift = is_world ? wf_set(0) : wf_sub(origin.y, wf_set(of->start_y));
        position.y = wf_max(position.y, wf_add(wf_set(sil_significant(ground->y)), shift));
    }
    store2(out->x, out->y, i, position);
}

static inline void add_origins(const flight *of, sil_vec2 emitter, sil_samples *out) {
    FOR_EACH_VECTOR(i, of->births->count) {
        add_origin(of, i, everywhere(emitter), out);
    }
}

#endif
