// Landing and bouncing on a level line.
#ifndef SIL_PARTICLES_SAMPLE_RICH_GROUND_H
#define SIL_PARTICLES_SAMPLE_RICH_GROUND_H

#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/launch.h"

enum { EXACT_BOUNCES = 16, MOST_NEWTON_STEPS = 24 };

#define NEVER 1e30F

// The height of the ground, measured from a particle's origin.
SIL_INLINE wf line_from_origin(const flight *of, int i) {
    const sil_ground *const ground = &of->track->desc.ground;
    const wf y = wf_set(sil_significant(ground->y));
    return ground->relative ? wf_mul(y, load_or(of->births, SCALE, i, 1))
                            : wf_sub(y, load_or(of->births, ORIGIN_Y, i, of->start_y));
}

// The same, measured from where a child's parent was, or for a root from its origin.
SIL_INLINE wf line_from_centre(const flight *of, int i) {
    return wf_sub(line_from_origin(of, i), load_or(of->births, CENTRE_Y, i, 0));
}

SIL_INLINE wf distance_at(wf speed, wf pull, drag at) {
    return wf_mul_add(speed, at.f, wf_mul(pull, at.g));
}

SIL_INLINE wf speed_at(wf speed, wf pull, drag at) {
    return wf_mul_add(speed, at.decay, wf_mul(pull, at.f));
}

// A time from which Newton's method is sure to converge: the landing without drag, which is past
// the top of the flight, or 0 if gravity does not pull down.
SIL_INLINE wf first_guess(wf height, wf speed, wf pull) {
    const wf twice = wf_add(height, height);
    const wf impact = wf_sqrt(wf_max(wf_sub(wf_mul(speed, speed), wf_mul(pull, twice)), wf_set(0)));
    const wm sinks = wf_lt(speed, wf_set(0));
    const wf seconds = wf_div(wf_select(sinks, twice, wf_add(speed, impact)),
                              wf_select(sinks, wf_sub(impact, speed), wf_abs(pull)));
    return wf_select(wf_lt(pull, wf_set(0)), seconds, wf_set(0));
}

// Seconds until the line is reached, or NEVER if that is beyond the longest life. Each lane stops
// iterating by itself, so its result does not depend on the other lanes.
static inline wf landing(const sil_plan *plan, wf height, wf speed, wf pull) {
    const wf horizon = wf_set(plan->longest_life);
    const wm falls = wf_lt(pull, wf_set(0));
    const wm floats = wf_le(wf_set(0), pull);
    const wf at_horizon = wf_add(height, distance_at(speed, pull, drag_at(plan, horizon)));
    const wm may_land =
        wm_or(wm_and(falls, wf_le(at_horizon, wf_set(0))), wm_and(floats, wf_lt(speed, wf_set(0))));
    wf t = wf_select(may_land, wf_min(first_guess(height, speed, pull), horizon), wf_set(NEVER));
    // Drag cannot show in a shorter fall, whose square may be subnormal.
    const wm feels_drag = wf_lt(wf_set(plan->friction > 0 ? 1e-15F : NEVER), t);
    wm is_open = wm_and(may_land, wm_or(floats, feels_drag));
    for (int n = 0; n < MOST_NEWTON_STEPS && wm_any(is_open); n++) {
        const drag at = drag_at(plan, wf_min(t, horizon));
        const wf above = wf_add(height, distance_at(speed, pull, at));
        const wf slope = speed_at(speed, pull, at);
        const wm sinks = wm_and(is_open, wf_lt(slope, wf_set(0)));
        const wf step = wf_div(above, slope);
        const wf next = wf_sub(t, step);
        const wm escapes =
            wm_and(wm_and(is_open, floats), wm_or(wf_le(wf_set(0), slope), wf_lt(horizon, next)));
        t = wf_select(sinks, wf_max(wf_min(next, horizon), wf_set(0)), t);
        t = wf_select(escapes, wf_set(NEVER), t);
        // The error after a step is about the square of that step.
        is_open = wm_and(sinks, wf_lt(wf_mul(t, wf_set(1e-4F)), wf_abs(step)));
        is_open = wm_and(is_open, wf_le(t, horizon));
    }
    return t;
}

// A birth below the line is lifted onto it.
SIL_INLINE wf height_at_birth(const flight *of, int i) {
    return wf_max(wf_sub(wf_load(of->launch.spawn_y + i), line_from_centre(of, i)), wf_set(0));
}

// A particle at its latest bounce, or at birth.
typedef struct leg {
    wf2 position; // y is the height above the line.
    wf2 velocity;
    wf2 impact; // The velocity at the end of its last flight; 0 before the first.
    wf seconds_left;
    wf spun_seconds, spin_share;
    wm is_bouncing; // It has made every bounce so far.
} leg;

SIL_INLINE void bounce(const flight *of, wf2 pull, wf seconds, leg *now) {
    const sil_ground *const ground = &of->track->desc.ground;
    const wm does = now->is_bouncing;
    const wf t = wf_select(does, seconds, wf_set(0));
    const drag at = drag_at(&of->track->plan, t);
    const wf kept = wf_select(does, wf_set(1 - ground->grip), wf_set(1));
    const wf2 impact = {speed_at(now->velocity.x, pull.x, at),
                        speed_at(now->velocity.y, pull.y, at)};
    const wf rebound = wf_mul(wf_abs(impact.y), wf_set(sil_significant(ground->restitution)));
    now->impact = select2(wf_lt(wf_set(0), t), impact, now->impact);
    now->position.x = wf_add(now->position.x, distance_at(now->velocity.x, pull.x, at));
    now->position.y = wf_select(does, wf_set(0), now->position.y);
    now->velocity.x = flushed(wf_mul(impact.x, kept));
    const wf felt = wf_select(wf_lt(rebound, wf_set(1e-9F)), wf_set(0), rebound);
    now->velocity.y = wf_select(does, felt, now->velocity.y);
    now->seconds_left = wf_sub(now->seconds_left, t);
    now->spun_seconds = wf_mul_add(t, now->spin_share, now->spun_seconds);
    now->spin_share = flushed(wf_mul(now->spin_share, kept));
}

// Only the first EXACT_BOUNCES are solved. The flight after them lasts `seconds`, and later ones
// are approximated by hops of equal duration, whose height shrinks by the ratio that this flight
// shows.
SIL_INLINE void hop(const flight *of, const leg *last, wf pull, wf seconds, wf *height, wf *speed) {
    const wm hops = last->is_bouncing;
    const wf t = wf_select(hops, seconds, wf_set(0));
    const wf impact = wf_abs(speed_at(last->velocity.y, pull, drag_at(&of->track->plan, t)));
    const wf rebound = wf_mul(impact, wf_set(sil_significant(of->track->desc.ground.restitution)));
    const wf ratio = wf_min(wf_div(rebound, wf_max(last->velocity.y, wf_set(1e-9F))), wf_set(1));
    const wf length = wf_mul(t, ratio);
    const wf count = wf_div(wf_sub(last->seconds_left, t), wf_max(length, wf_set(1e-9F)));
    const wf done = rounded_down(count);
    const wf part = wf_sub(count, done);
    // Close to -ln(ratio²).
    const wf loss = wf_div(wf_affine(ratio, -4, 4), wf_add(ratio, wf_set(1)));
    const wf strength = wf_mul(wf_mul(wf_exp_negative(wf_mul(done, loss)), wf_abs(pull)), length);
    const wf arch = wf_mul(wf_mul(part, wf_affine(part, -0.5F, 0.5F)), length);
    *height = wf_select(hops, wf_mul(strength, arch), *height);
    *speed = wf_select(hops, wf_mul(strength, wf_sub(wf_set(0.5F), part)), *speed);
}

// Moves `now` on by its `seconds_left`. Returns the direction that it should face if it is then at
// rest: the velocity after its last bounce, or if that was 0, the velocity with which it hit the
// ground.
static inline wf2 bounce_along(const flight *of, wf2 pull, leg *now) {
    const sil_plan *const plan = &of->track->plan;
    wf seconds = wf_set(0);
    for (int bounces = 0; wm_any(now->is_bouncing); bounces++) {
        seconds = landing(plan, now->position.y, now->velocity.y, pull.y);
        now->is_bouncing = wm_and(now->is_bouncing, wf_le(seconds, now->seconds_left));
        if (bounces == EXACT_BOUNCES) {
            break;
        }
        bounce(of, pull, seconds, now);
    }
    const wf2 along_leg = {now->velocity.x,
                           wf_select(now->is_bouncing, wf_set(0), now->velocity.y)};
    const drag at = drag_at(plan, now->seconds_left);
    wf height = wf_add(now->position.y, distance_at(now->velocity.y, pull.y, at));
    wf speed = speed_at(now->velocity.y, pull.y, at);
    if (wm_any(now->is_bouncing)) {
        hop(of, now, pull.y, seconds, &height, &speed);
    }
    now->position =
        (wf2){wf_add(now->position.x, distance_at(now->velocity.x, pull.x, at)), height};
    now->velocity = (wf2){speed_at(now->velocity.x, pull.x, at), speed};
    now->spun_seconds = wf_mul_add(now->seconds_left, now->spin_share, now->spun_seconds);
    return select2(is_still(along_leg), now->impact, along_leg);
}

#endif
