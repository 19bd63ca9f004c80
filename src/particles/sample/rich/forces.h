// The accelerations of a stepped particle that vary with place: the world's forces, and a push.
#ifndef SIL_PARTICLES_SAMPLE_RICH_FORCES_H
#define SIL_PARTICLES_SAMPLE_RICH_FORCES_H

#include "particles/sample/rich/one_step.h"

SIL_INLINE void add_pull(one_step *now, int i, wm feels, wf2 more) {
    const wf2 pull = load2(now->felt_x, now->felt_y, i);
    const wf2 sum = plus(pull, (wf2){flushed(more.x), flushed(more.y)});
    store2(now->felt_x, now->felt_y, i, select2(feels, sum, pull));
}

static inline void add_push(const flight *of, one_step *now) {
    const sil_features *const features = &of->track->features;
    FOR_EACH_TAKER(i, now) {
        const wi draws = word_of(of->track, SIL_STREAM_PUSH, of->births, i);
        const wf2 out = minus(load2(now->probe_x, now->probe_y, i), centre_of(of, i));
        const wf scale = wf_div(load_or(of->births, SCALE, i, 1),
                                wf_sqrt(wf_add(dot(out, out), wf_set(1e-24F))));
        const wf_heading strength = {along(features->radial, high_draw(draws)),
                                     along(features->tangential, low_draw(draws))};
        add_pull(now, i, now->takes[i / WF_LANES], turned(times(out, scale), strength));
    }
}

static inline void add_uniform_force(const sil_thing *force, sil_vec2 offset, float share,
                                     one_step *now) {
    const bool is_everywhere = force->from.x == force->to.x && force->from.y == force->to.y;
    const float beyond = is_everywhere ? INFINITY : 0;
    const wf left = wf_set(fminf(force->from.x, force->to.x) + offset.x - beyond);
    const wf right = wf_set(fmaxf(force->from.x, force->to.x) + offset.x + beyond);
    const wf bottom = wf_set(fminf(force->from.y, force->to.y) + offset.y - beyond);
    const wf top = wf_set(fmaxf(force->from.y, force->to.y) + offset.y + beyond);
    const wf2 pull = times(everywhere(force->acceleration), wf_set(share));
    FOR_EACH_TAKER(i, now) {
        const wf2 at = load2(now->probe_x, now->probe_y, i);
        add_pull(now, i,
                 wm_and(wm_and(wf_le(left, at.x), wf_le(at.x, right)),
                        wm_and(wf_le(bottom, at.y), wf_le(at.y, top))),
                 pull);
    }
}

static inline void add_round_force(const sil_thing *force, sil_vec2 offset, float share,
                                   one_step *now) {
    const wf2 centre =
        everywhere((sil_vec2){force->position.x + offset.x, force->position.y + offset.y});
    const float strength = sil_significant(force->strength * share);
    FOR_EACH_TAKER(i, now) {
        const wf2 out = minus(load2(now->probe_x, now->probe_y, i), centre);
        const wf squared = dot(out, out);
        const wm feels = wm_and(wf_lt(squared, wf_set(force->radius * force->radius)),
                                wf_lt(wf_set(1e-24F), squared));
        if (wm_any(feels)) {
            const wf distance = wf_sqrt(squared);
            const wf size =
                wf_div(wf_affine(distance, -strength / force->radius, strength), distance);
            const wf2 way =
                force->type == SIL_THING_VORTEX ? (wf2){wf_sub(wf_set(0), out.y), out.x} : out;
            add_pull(now, i, feels, times(way, size));
        }
    }
}

static inline void add_forces(const flight *of, int64_t time, one_step *now) {
    const float share = sil_significant(of->track->desc.force_share);
    for (const sil_entry *force = of->job->world->first_of_kind[SIL_KIND_FORCE]; force != NULL;
         force = force->next_of_kind) {
        if (sil_exists_at(force, now->time)) {
            const sil_point moved = sil_offset_at(force, time);
            const sil_vec2 offset = {sil_significant((float)moved.x),
                                     sil_significant((float)moved.y)};
            (force->thing.type == SIL_THING_UNIFORM ? add_uniform_force : add_round_force)(
                &force->thing, offset, share, now);
        }
    }
}

// The accelerations that vary with place, at the points in `probe_x` and `probe_y`, `counts` into
// the step.
static inline void find_accelerations(const flight *of, one_step *now, int64_t counts) {
    FOR_EACH_TAKER(i, now) {
        store2(now->felt_x, now->felt_y, i, everywhere((sil_vec2){0, 0}));
    }
    if (of->track->features.has_push) {
        add_push(of, now);
    }
    if (of->track->desc.force_share != 0) {
        add_forces(of, now->time + counts, now);
    }
}

// Simpson's rule over the start, the middle and the end of the step. One point would miss how fast
// a force turns near its centre. An acceleration that changes also bends the path: `lean`.
SIL_OWN_FRAME void add_accelerations(const flight *of, const stepping *lanes, one_step *now) {
    static const float weights[3] = {1.0F / 6, 4.0F / 6, 1.0F / 6};
    _Alignas(SIL_CACHE_LINE) float first[2][SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float mean[2][SIL_BLOCK_SIZE];
    const wf2 none = everywhere((sil_vec2){0, 0});
    for (int point = 0; point < 3; point++) {
        FOR_EACH_TAKER(i, now) {
            const wf seconds = wf_mul(wf_load(now->seconds + i), wf_set((float)point / 2));
            const drag at = drag_at(&of->track->plan, seconds);
            const wf2 pull =
                plus(gravity_of(of, i), point > 0 ? load2(now->felt_x, now->felt_y, i) : none);
            store2(now->probe_x, now->probe_y, i,
                   plus(state_pair(lanes, SIL_STATE_X, i),
                        travel_in(lanes, now, i, seconds, at, pull)));
        }
        find_accelerations(of, now, (int64_t)point * SIL_STEP_COUNTS / 2);
        FOR_EACH_TAKER(i, now) {
            const wf2 felt = load2(now->felt_x, now->felt_y, i);
            store2(first[0], first[1], i, point > 0 ? load2(first[0], first[1], i) : felt);
            store2(mean[0], mean[1], i,
                   plus(point > 0 ? load2(mean[0], mean[1], i) : none,
                        times(felt, wf_set(weights[point]))));
        }
    }
    FOR_EACH_TAKER(i, now) {
        const wf2 fall = minus(load2(first[0], first[1], i), load2(now->felt_x, now->felt_y, i));
        store2(now->free.pull_x, now->free.pull_y, i,
               plus(gravity_of(of, i), flushed_pair(load2(mean[0], mean[1], i))));
        store2(now->lean_x, now->lean_y, i, flushed_pair(times(fall, wf_set(1.0F / 6))));
    }
}

#endif
