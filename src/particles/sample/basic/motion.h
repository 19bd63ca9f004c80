// Motion under gravity g and friction k: the closed form of dv/dt = g - k v.
#ifndef SIL_PARTICLES_SAMPLE_BASIC_MOTION_H
#define SIL_PARTICLES_SAMPLE_BASIC_MOTION_H

#include "particles/sample/basic/batch.h"

// The three terms that depend on the age:
//     velocity = launch * decay + gravity * f
//     position = spawn + launch * f + gravity * g
// Both are linear in the terms, so blending the terms of two ages blends their samples.
typedef struct drag {
    wf decay, f, g;
} drag;

// For x = k t below 1, where (1 - e^-x) / k and (t - f) / k would cancel.
SIL_INLINE drag drag_by_series(wf t, wf x) {
    wf second = wf_affine(x, -0.000138918491F, 0.00132878579F); // (e^-x - 1 + x) / x^2
    second = wf_horner(wf_horner(second, x, -0.00830494799F), x, 0.0416607894F);
    second = wf_horner(wf_horner(second, x, -0.166666284F), x, 0.5F);
    const wf first = wf_sub(wf_set(1), wf_mul(x, second)); // (1 - e^-x) / x
    return (drag){
        .decay = wf_sub(wf_set(1), wf_mul(x, first)),
        .f = wf_mul(t, first),
        .g = wf_mul(wf_mul(t, t), second),
    };
}

SIL_INLINE drag drag_by_exp(const sil_plan *plan, wf t, wf x) {
    const wf decay = wf_exp_negative(x);
    const wf f = wf_mul(wf_sub(wf_set(1), decay), wf_set(plan->inverse_friction));
    return (drag){decay, f, wf_mul(wf_sub(t, f), wf_set(plan->inverse_friction))};
}

// Neighbours are of nearly the same age, so a vector seldom needs both forms.
SIL_INLINE drag drag_at(const sil_plan *plan, wf t) {
    if (plan->friction == 0) {
        return (drag){wf_set(1), t, wf_mul(wf_mul(t, t), wf_set(0.5F))};
    }
    const wf x = wf_mul(t, wf_set(plan->friction));
    const wm is_early = wf_lt(x, wf_set(1));
    if (wm_all(is_early)) {
        return drag_by_series(t, x);
    }
    const drag late = drag_by_exp(plan, t, x);
    if (!wm_any(is_early)) {
        return late;
    }
    const drag early = drag_by_series(t, x);
    return (drag){wf_select(is_early, early.decay, late.decay),
                  wf_select(is_early, early.f, late.f), wf_select(is_early, early.g, late.g)};
}

SIL_INLINE wf coordinate(const float *origin, const float *spawn, const float *launch,
                         float gravity, drag now) {
    const wf travelled = wf_mul_add(wf_load(launch), now.f, wf_mul(wf_set(gravity), now.g));
    return wf_add(wf_load(origin), wf_add(wf_load(spawn), travelled));
}

SIL_INLINE void store_position(const sil_plan *plan, const batch *work, int i, drag now,
                               sil_samples *out) {
    wf_store(out->x + i, coordinate(work->origin_x + i, work->spawn_x + i, work->launch_x + i,
                                    plan->gravity.x, now));
    wf_store(out->y + i, coordinate(work->origin_y + i, work->spawn_y + i, work->launch_y + i,
                                    plan->gravity.y, now));
}

SIL_INLINE wf velocity(const float *launch, float gravity, drag now) {
    const wf v = wf_mul_add(wf_load(launch), now.decay, wf_mul(wf_set(gravity), now.f));
    // Below this, a subnormal product could show, and flush-to-zero would change the bits.
    return wf_select(wf_lt(wf_abs(v), wf_set(1e-28F)), wf_set(0), v);
}

SIL_INLINE void store_velocity(const sil_plan *plan, const batch *work, int i, drag now,
                               sil_samples *out) {
    wf_store(out->vx + i, velocity(work->launch_x + i, plan->gravity.x, now));
    wf_store(out->vy + i, velocity(work->launch_y + i, plan->gravity.y, now));
}

// The way a particle moves, in degrees, or without a velocity the way it was launched.
SIL_INLINE wf facing(const sil_plan *plan, const batch *work, int i, drag now) {
    const wf launched = wf_load(work->launch_degrees + i);
    if (plan->gravity.x == 0 && plan->gravity.y == 0) {
        return launched;
    }
    return wf_atan2_degrees(velocity(work->launch_y + i, plan->gravity.y, now),
                            velocity(work->launch_x + i, plan->gravity.x, now), launched);
}

#endif
