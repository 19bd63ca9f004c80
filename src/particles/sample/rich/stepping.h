// Stepping a block of particles through the world.
//
// Each step is exact for drag and a constant acceleration, which is the step's mean. A
// particle's first step starts at its birth, and its last may be a part of one. For a particle that
// collides, that part is cut from the whole step, so that its hits do not depend on when it is
// sampled.
#ifndef SIL_PARTICLES_SAMPLE_RICH_STEPPING_H
#define SIL_PARTICLES_SAMPLE_RICH_STEPPING_H

#include "particles/sample/rich/carry.h"
#include "particles/sample/rich/colliding.h"
#include "particles/sample/rich/forces.h"

// Sets a pair of the state to `end`, or with `is_cut` to the share `part` of the way there.
SIL_INLINE wf2 move_pair(stepping *lanes, one_step *now, int column, int i, wf2 end, bool is_cut,
                         wf part) {
    const wf2 start = state_pair(lanes, column, i);
    store2(now->before[column], now->before[column + 1], i, start);
    if (is_cut) {
        end = select2(wf_lt(part, wf_set(1)),
                      flushed_pair(plus(start, times(minus(end, start), part))), end);
    }
    set_state_pair(lanes, column, i, select2(now->takes[i / WF_LANES], end, start));
    return end;
}

static inline void move_without_colliders(const flight *of, stepping *lanes, one_step *now) {
    const bool collides = of->track->desc.collide.enabled;
    const bool is_carried = lanes->columns > SIL_STATE_SHOWN_X;
    const bool faces = of->track->plan.faces_direction;
    const wf whole_seconds = wf_set(STEP_SECONDS);
    const drag whole = drag_at(&of->track->plan, whole_seconds);
    FOR_EACH_TAKER(i, now) {
        prefetch_some(&lanes->ahead);
        const wm takes = now->takes[i / WF_LANES];
        const wf seconds = wf_load(now->seconds + i);
        const drag at =
            wm_all(wf_eq(seconds, whole_seconds)) ? whole : drag_at(&of->track->plan, seconds);
        const wf2 pull = load2(now->free.pull_x, now->free.pull_y, i);
        const wf2 travel =
            travel_in(lanes, now, i, seconds, at, plus(pull, load2(now->lean_x, now->lean_y, i)));
        const wf2 to = flushed_pair(plus(state_pair(lanes, SIL_STATE_X, i), travel));
        const wf2 velocity = flushed_pair(
            plus(times(state_pair(lanes, SIL_STATE_VX, i), at.decay), times(pull, at.f)));
        const wf begin = wf_load(now->free.begin + i);
        const wf until = wf_load(now->free.until + i);
        const bool is_cut = collides && wm_any(wf_lt(until, wf_set(1)));
        const wf part = is_cut ? wf_div(wf_sub(until, begin), wf_sub(wf_set(1), begin)) : until;
        store2(now->free.to_x, now->free.to_y, i, to);
        move_pair(lanes, now, SIL_STATE_X, i, to, is_cut, part);
        wf2 shown = move_pair(lanes, now, SIL_STATE_VX, i, velocity, is_cut, part);
        if (lanes->columns > SIL_STATE_LAUNCH_X) {
            const wf2 left =
                flushed_pair(times(state_pair(lanes, SIL_STATE_LAUNCH_X, i), at.decay));
            shown =
                plus(shown, times(move_pair(lanes, now, SIL_STATE_LAUNCH_X, i, left, is_cut, part),
                                  wf_load(now->free.factor + i)));
        }
        if (is_carried) {
            shown = flushed_pair(plus(shown, load2(now->free.carry_x, now->free.carry_y, i)));
            move_pair(lanes, now, SIL_STATE_SHOWN_X, i, shown, false, part);
        }
        const wf2 turn = state_pair(lanes, SIL_STATE_TURN_A, i);
        if (faces) {
            const wm moves =
                wf_lt(wf_set(SIL_LEAST_FACING_SPEED), wf_add(wf_abs(shown.x), wf_abs(shown.y)));
            move_pair(lanes, now, SIL_STATE_TURN_A, i, select2(moves, shown, turn), false, part);
        } else {
            store2(now->before[SIL_STATE_TURN_A], now->before[SIL_STATE_TURN_B], i, turn);
        }

        const wf next = wf_set((float)(now->step + 1));
        const wf end = wf_select(wf_eq(wf_load(lanes->last + i), next), wf_load(lanes->end + i),
                                 wf_set(SIL_STILL_ALIVE));
        move_pair(lanes, now, SIL_STATE_END, i,
                  (wf2){end, wf_abs(wf_load(lanes->state[SIL_STATE_HITS] + i))}, false, part);
        wf_store(lanes->at + i, wf_select(takes, next, wf_load(lanes->at + i)));
    }
}

// Steps each particle until it reaches its goal, dies, or stands at the start of step `stop`.
static inline void step_until(const flight *of, int32_t stop, stepping *lanes) {
    const sil_desc *const desc = &of->track->desc;
    const sil_world *const world = of->job->world;
    const bool feels_forces =
        desc->force_share != 0 && world->first_of_kind[SIL_KIND_FORCE] != NULL;
    one_step now;
    while ((now.step = next_step(lanes, of->births->count)) < stop) {
        now.time = (lanes->present + now.step) * SIL_STEP_COUNTS;
        choose_takers(of, lanes, &now);
        if (lanes->columns > SIL_STATE_LAUNCH_X) {
            find_speed_factors(of, lanes, &now);
        }
        if (lanes->columns > SIL_STATE_SHOWN_X) {
            find_carry(of, lanes, &now);
        }
        if (feels_forces || of->track->features.has_push) {
            add_accelerations(of, lanes, &now);
        }
        move_without_colliders(of, lanes, &now);
        if (desc->collide.enabled) {
            meet_colliders(of, lanes, &now);
        }
    }
}

#endif
