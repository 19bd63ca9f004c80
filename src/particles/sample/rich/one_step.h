// One step of a block of particles: which of them take it, and for how long.
#ifndef SIL_PARTICLES_SAMPLE_RICH_ONE_STEP_H
#define SIL_PARTICLES_SAMPLE_RICH_ONE_STEP_H

#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/checkpoints.h"
#include "particles/sample/rich/curves.h"

typedef struct one_step {
    _Alignas(SIL_CACHE_LINE) sil_free_step free;
    sil_states before;
    float seconds[SIL_BLOCK_SIZE]; // 0 for a lane that does not take this step.
    float probe_x[SIL_BLOCK_SIZE],
        probe_y[SIL_BLOCK_SIZE];                          // Where the wind or a force is asked for,
    float felt_x[SIL_BLOCK_SIZE], felt_y[SIL_BLOCK_SIZE]; // and the acceleration there.
    float lean_x[SIL_BLOCK_SIZE],
        lean_y[SIL_BLOCK_SIZE]; // Adds to the acceleration, for the position alone.
    wm takes[SIL_BLOCK_SIZE / WF_LANES];
    int vectors[SIL_BLOCK_SIZE / WF_LANES]; // The first lanes of those in which any does.
    int vector_count;
    int32_t step;
    int64_t time; // Of its start, in the world.
} one_step;

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared here.
#define FOR_EACH_TAKER(i, now)                                                                     \
    for (int i##_index = 0, i = 0;                                                                 \
         i##_index < (now)->vector_count && ((i) = (now)->vectors[i##_index], true); i##_index++)
// NOLINTEND(bugprone-macro-parentheses)

SIL_INLINE wm is_unfinished(const stepping *lanes, int i) {
    return wm_and(wf_lt(wf_load(lanes->at + i), wf_load(lanes->last + i)),
                  wf_eq(wf_load(lanes->state[SIL_STATE_END] + i), wf_set(SIL_STILL_ALIVE)));
}

// The earliest step that any particle has yet to take, or INT32_MAX.
SIL_INLINE int32_t next_step(const stepping *lanes, int count) {
    const float none = 0x1p30F;
    wf earliest = wf_set(none);
    FOR_EACH_VECTOR(i, count) {
        earliest =
            wf_min(earliest, wf_select(is_unfinished(lanes, i), wf_load(lanes->at + i), earliest));
    }
    float each[WF_LANES];
    wf_store(each, earliest);
    for (int lane = 1; lane < WF_LANES; lane++) {
        each[0] = each[lane] < each[0] ? each[lane] : each[0];
    }
    return each[0] < none ? (int32_t)each[0] : INT32_MAX;
}

SIL_INLINE void choose_takers(const flight *of, stepping *lanes, one_step *now) {
    const wf step = wf_set((float)now->step);
    const bool takes_whole = of->track->desc.collide.enabled;
    now->vector_count = 0;
    FOR_EACH_VECTOR(i, of->births->count) {
        prefetch_some(&lanes->ahead);
        const wm takes = wm_and(is_unfinished(lanes, i), wf_eq(wf_load(lanes->at + i), step));
        if (!wm_any(takes)) {
            continue;
        }
        now->takes[i / WF_LANES] = takes;
        now->vectors[now->vector_count++] = i;
        const wf begin = wf_select(wf_eq(wf_load(lanes->born + i), step),
                                   wf_load(lanes->born_part + i), wf_set(0));
        const wm is_last = wf_eq(wf_load(lanes->last + i), wf_add(step, wf_set(1)));
        const wf until =
            wf_select(is_last, wf_max(wf_load(lanes->last_part + i), begin), wf_set(1));
        store2(now->free.begin, now->free.until, i, (wf2){begin, until});
        const wf share = wf_sub(takes_whole ? wf_set(1) : until, begin);
        wf_store(now->seconds + i,
                 wf_select(takes, wf_mul(share, wf_set(STEP_SECONDS)), wf_set(0)));
        store2(now->free.pull_x, now->free.pull_y, i, gravity_of(of, i));
        store2(now->lean_x, now->lean_y, i, everywhere((sil_vec2){0, 0}));
    }
}

// Each particle's age in the middle of the step, also for those that do not take it.
SIL_INLINE void find_middle_ages(const flight *of, const stepping *lanes, const one_step *now,
                                 float *ages) {
    fill(ages, of->births->count, 0);
    FOR_EACH_TAKER(i, now) {
        const wf steps =
            wf_add(wf_sub(wf_set((float)now->step), wf_load(lanes->born + i)),
                   wf_sub(wf_load(now->free.begin + i), wf_load(lanes->born_part + i)));
        const wf age = wf_mul_add(wf_load(now->seconds + i), wf_set(0.5F),
                                  wf_mul(steps, wf_set(STEP_SECONDS)));
        wf_store(ages + i, wf_max(age, wf_set(0)));
    }
}

static inline void find_speed_factors(const flight *of, const stepping *lanes, one_step *now) {
    _Alignas(SIL_CACHE_LINE) float progress[SIL_BLOCK_SIZE];
    find_middle_ages(of, lanes, now, progress);
    find_progress(of->births, progress, progress);
    store_curve(&of->track->features.speed, progress, of->births->count, now->free.factor);
}

SIL_INLINE wf2 own_velocity(const stepping *lanes, const one_step *now, int i) {
    const wf2 velocity = state_pair(lanes, SIL_STATE_VX, i);
    return lanes->columns > SIL_STATE_LAUNCH_X
               ? plus(velocity, times(state_pair(lanes, SIL_STATE_LAUNCH_X, i),
                                      wf_load(now->free.factor + i)))
               : velocity;
}

SIL_INLINE wf2 flushed_pair(wf2 pair) {
    return (wf2){flushed(pair.x), flushed(pair.y)};
}

// How far the particles of a vector go in `seconds`, whose drag terms are `at`.
SIL_INLINE wf2 travel_in(const stepping *lanes, const one_step *now, int i, wf seconds, drag at,
                         wf2 pull) {
    const wf2 own = plus(times(own_velocity(lanes, now, i), at.f), times(pull, at.g));
    return lanes->columns > SIL_STATE_SHOWN_X
               ? plus(own, times(load2(now->free.carry_x, now->free.carry_y, i), seconds))
               : own;
}

#endif
