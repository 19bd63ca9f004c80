// The velocity that wind and noise add to a stepped particle's own.
#ifndef SIL_PARTICLES_SAMPLE_RICH_CARRY_H
#define SIL_PARTICLES_SAMPLE_RICH_CARRY_H

#include "particles/sample/rich/one_step.h"
#include "particles/sample/rich/orbit_and_noise.h"

SIL_INLINE void find_middles(const stepping *lanes, one_step *now) {
    FOR_EACH_TAKER(i, now) {
        wf2 velocity = own_velocity(lanes, now, i);
        if (lanes->columns > SIL_STATE_SHOWN_X) {
            velocity = plus(velocity, load2(now->free.carry_x, now->free.carry_y, i));
        }
        const wf half = wf_mul(wf_load(now->seconds + i), wf_set(0.5F));
        store2(now->probe_x, now->probe_y, i,
               plus(state_pair(lanes, SIL_STATE_X, i), times(velocity, half)));
    }
}

// The wind at the points `x`, `y`.
static inline void find_wind(const flight *of, const stepping *lanes, const float *x,
                             const float *y, one_step *now) {
    const sil_world *const world = of->job->world;
    const float share = sil_significant(of->track->desc.wind_share);
    const int64_t step = lanes->present + now->step;
    const sil_point blown = share != 0 ? wind_of_step(of->job, step).during : (sil_point){0, 0};
    const sil_vec2 uniform = {(float)(blown.x * SIL_WORLD_STEPS_PER_SECOND),
                              (float)(blown.y * SIL_WORLD_STEPS_PER_SECOND)};
    float *const wind_x = now->free.carry_x;
    float *const wind_y = now->free.carry_y;
    FOR_EACH_TAKER(i, now) {
        store2(wind_x, wind_y, i, everywhere(uniform));
    }
    // Neighbouring vectors are looked up together.
    for (int first = 0, end = 0; share != 0 && world->has_varying_wind && first < now->vector_count;
         first = end) {
        const int i = now->vectors[first];
        while (end < now->vector_count && now->vectors[end] == i + (end - first) * WF_LANES) {
            end++;
        }
        sil_add_varying_wind(world, step, (end - first) * WF_LANES, x + i, y + i, wind_x + i,
                             wind_y + i);
    }
    FOR_EACH_TAKER(i, now) {
        const wf2 wind = times(load2(wind_x, wind_y, i), wf_set(share));
        store2(wind_x, wind_y, i, (wf2){flushed(wind.x), flushed(wind.y)});
    }
}

// Noise that was added afterwards could move a particle through a wall. For one that collides it is
// a current instead, with the velocity that the noise has at its place.
SIL_OWN_FRAME void add_noise_current(const flight *of, const stepping *lanes, one_step *now) {
    _Alignas(SIL_CACHE_LINE) sil_samples still;
    find_middle_ages(of, lanes, now, still.age);
    FOR_EACH_VECTOR(i, of->births->count) {
        store2(still.x, still.y, i,
               minus(state_pair(lanes, SIL_STATE_X, i), pair_or_zero(of->births, ORIGIN_X, i)));
        store2(still.vx, still.vy, i, everywhere((sil_vec2){0, 0}));
    }
    add_noise(of, true, &still);
    FOR_EACH_TAKER(i, now) {
        const wf2 current = {flushed(between(wf_load(still.vx + i), -SIL_FASTEST, SIL_FASTEST)),
                             flushed(between(wf_load(still.vy + i), -SIL_FASTEST, SIL_FASTEST))};
        store2(now->free.carry_x, now->free.carry_y, i,
               plus(load2(now->free.carry_x, now->free.carry_y, i), current));
    }
}

static inline void find_carry(const flight *of, const stepping *lanes, one_step *now) {
    find_wind(of, lanes, lanes->state[SIL_STATE_X], lanes->state[SIL_STATE_Y], now);
    if (of->job->world->has_varying_wind && of->track->desc.wind_share != 0) {
        find_middles(lanes, now);
        find_wind(of, lanes, now->probe_x, now->probe_y, now);
    }
    if (of->track->features.has_noise && of->track->desc.collide.enabled) {
        add_noise_current(of, lanes, now);
    }
}

#endif
