// Radial and tangential acceleration, which have no closed form.
//
// A particle is integrated over fixed steps that count from its birth, so its path never changes.
// Within a step the acceleration is that of the step's middle, which keeps the path smooth. A
// sample starts from the particle's entry in the cache, or else from its birth.
#ifndef SIL_PARTICLES_SAMPLE_RICH_PUSH_H
#define SIL_PARTICLES_SAMPLE_RICH_PUSH_H

#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/checkpoints.h"

enum { PUSH_ENTRY_WORDS = 2 + SIL_PUSH_COLUMNS };

// The work is cut into short loops, in which the processor overlaps the waits of many vectors.
typedef struct pushes {
    _Alignas(SIL_CACHE_LINE) float radial[SIL_BLOCK_SIZE];
    float tangential[SIL_BLOCK_SIZE];
    float x[SIL_BLOCK_SIZE], y[SIL_BLOCK_SIZE], vx[SIL_BLOCK_SIZE], vy[SIL_BLOCK_SIZE];
    float way_x[SIL_BLOCK_SIZE], way_y[SIL_BLOCK_SIZE]; // From the centre to the step's middle.
    float goal[SIL_BLOCK_SIZE]; // The whole steps from birth to the sample's age,
    float left[SIL_BLOCK_SIZE]; // and how many of them are still to take.
    uint32_t tags[2][SIL_BLOCK_SIZE];
} pushes;

// Copied out, or every store would make the compiler read them again.
typedef struct push_constants {
    wf half_step;
    wf2 gravity;
    const float *scales; // May be NULL.
} push_constants;

SIL_INLINE push_constants constants_of_push(const flight *of) {
    return (push_constants){wf_set(of->track->features.push_step / 2),
                            everywhere(of->track->plan.gravity),
                            has(of->births, SCALE) ? of->births->values[SCALE] : NULL};
}

typedef struct pushed {
    wf2 position, velocity;
} pushed;

SIL_INLINE pushed load_pushed(const pushes *own, int i) {
    return (pushed){load2(own->x, own->y, i), load2(own->vx, own->vy, i)};
}

SIL_INLINE void store_pushed(pushes *own, int i, pushed state) {
    store2(own->x, own->y, i, state.position);
    store2(own->vx, own->vy, i, state.velocity);
}

SIL_INLINE wf2 way_to_middle(const push_constants *with, const pushes *own, int i) {
    const pushed from = load_pushed(own, i);
    const wf2 middle = plus(from.position, times(from.velocity, with->half_step));
    // The small term leaves a particle at the very centre without a push.
    return times(middle, wf_div(wf_set(1), wf_sqrt(wf_add(dot(middle, middle), wf_set(1e-24F)))));
}

SIL_INLINE void find_ways(const push_constants *with, int first, int end, pushes *restrict own) {
    for (int i = first; i < end; i += WF_LANES) {
        store2(own->way_x, own->way_y, i, way_to_middle(with, own, i));
    }
}

// The lanes of vector `i`, moved on by as far as `at` says.
SIL_INLINE pushed pushed_on(const push_constants *with, const pushes *own, int i, wf2 way,
                            drag at) {
    const pushed from = load_pushed(own, i);
    const wf_heading strength = {wf_load(own->radial + i), wf_load(own->tangential + i)};
    const wf2 gravity =
        with->scales != NULL ? times(with->gravity, wf_load(with->scales + i)) : with->gravity;
    const wf2 pull = plus(gravity, turned(way, strength));
    return (pushed){plus(from.position, plus(times(from.velocity, at.f), times(pull, at.g))),
                    plus(times(from.velocity, at.decay), times(pull, at.f))};
}

SIL_INLINE pushed at_birth(const flight *of, int i) {
    const batch *const work = &of->launch;
    return (pushed){load2(work->spawn_x, work->spawn_y, i),
                    load2(work->launch_x, work->launch_y, i)};
}

// Sets each particle on its way from its birth to its age in `ages`. It has no state yet.
SIL_INLINE void start_pushes(const flight *of, const float *ages, pushes *restrict own) {
    const sil_line radial = of->track->features.radial;
    const sil_line tangential = of->track->features.tangential;
    const wf length = wf_set(of->track->features.push_step);
    const int count = of->births->count;
    FOR_EACH_VECTOR(i, count) {
        const wi draws = word_of(of->track, SIL_STREAM_PUSH, of->births, i);
        const wf scale = load_or(of->births, SCALE, i, 1);
        wf_store(own->radial + i, wf_mul(along(radial, high_draw(draws)), scale));
        wf_store(own->tangential + i, wf_mul(along(tangential, low_draw(draws)), scale));
    }
    FOR_EACH_VECTOR(i, count) {
        const wf goal = rounded_down(wf_div(wf_load(ages + i), length));
        // The lanes that only fill the last vector take no step.
        const wm is_used = wm_below(i, count);
        wf_store(own->goal + i, goal);
        wf_store(own->left + i, wf_select(is_used, goal, wf_set(0)));
    }
}

// Gravity, friction, the step and the ranges that are drawn from are the cache's own. All else that
// a path depends on is here.
SIL_INLINE void find_push_tags(const flight *of, pushes *restrict own) {
    const birth_block *const births = of->births;
    // Without a shape or anything inherited, that is only the seed and the particle's identity.
    if (of->track->desc.shape.type == SIL_SHAPE_NONE && !has(births, TURN) && !has(births, SCALE) &&
        !has(births, CARRIED_X) && !has(births, NORMAL)) {
        const uint64_t key = of->track->plan.key;
        FOR_EACH_VECTOR(i, births->count) {
            wi_store(own->tags[0] + i,
                     wi_xor(wi_load(births->words[IDENTITY] + i), wi_set((uint32_t)key)));
            wi_store(own->tags[1] + i, wi_set((uint32_t)(key >> 32) | 1));
        }
        return;
    }
    FOR_EACH_VECTOR(i, of->births->count) {
        // The constant keeps the tag of a particle of all zeros from matching an empty entry.
        const wi scale = wi_xor(wf_to_bits(load_or(of->births, SCALE, i, 1)), wi_set(0x9e3779b9));
        const pushed start = at_birth(of, i);
        entry_tag tag = {wi_set(0), scale};
        tag = tag_with(tag, wf_to_bits(wf_load(own->radial + i)));
        tag = tag_with(tag, wf_to_bits(wf_load(own->tangential + i)));
        tag = tag_with(tag, wf_to_bits(start.position.x));
        tag = tag_with(tag, wf_to_bits(start.position.y));
        tag = tag_with(tag, wf_to_bits(start.velocity.x));
        tag = tag_with(tag, wf_to_bits(start.velocity.y));
        wi_store(own->tags[0] + i, tag.first);
        wi_store(own->tags[1] + i, tag.second);
    }
}

// Moves each particle on to its entry in `checkpoint`, if that lies between it and its goal. The
// first call gives the others their states at birth.
SIL_INLINE void resume_pushes(const flight *of, const sil_checkpoint *checkpoint, bool is_first,
                              pushes *restrict own) {
    _Alignas(SIL_CACHE_LINE) uint32_t offsets[SIL_BLOCK_SIZE];
    FOR_EACH_VECTOR(i, of->births->count) {
        wi_store(offsets + i,
                 wi_mul(wi_load(of->births->words[SLOT] + i), wi_set(PUSH_ENTRY_WORDS)));
    }
    FOR_EACH_VECTOR(i, of->births->count) {
        wf entry[PUSH_ENTRY_WORDS];
        wf_gather_transposed8(checkpoint->entries, offsets + i, entry);
        const wf *const state = entry + 2;
        const wf left = wf_sub(wf_load(own->goal + i), state[SIL_PUSH_STEPS]);
        const wm resumes = wm_and(
            has_tag(entry, (entry_tag){wi_load(own->tags[0] + i), wi_load(own->tags[1] + i)}),
            wm_and(wf_le(wf_set(0), left), wf_lt(left, wf_load(own->left + i))));
        const pushed kept = {{state[SIL_PUSH_X], state[SIL_PUSH_Y]},
                             {state[SIL_PUSH_VX], state[SIL_PUSH_VY]}};
        const pushed held = is_first ? at_birth(of, i) : load_pushed(own, i);
        store_pushed(own, i,
                     (pushed){select2(resumes, kept.position, held.position),
                              select2(resumes, kept.velocity, held.velocity)});
        wf_store(own->left + i, wf_select(resumes, left, wf_load(own->left + i)));
    }
}

SIL_INLINE wm takes_push(const pushes *own, int i, wf step) {
    return wf_lt(step, wf_load(own->left + i));
}

SIL_INLINE drag only_where(wm goes, drag whole) {
    return (drag){wf_select(goes, whole.decay, wf_set(1)), wf_select(goes, whole.f, wf_set(0)),
                  wf_select(goes, whole.g, wf_set(0))};
}

// All vectors take one step before any takes the next. Those at either end drop out when done.
SIL_INLINE void step_pushes(const flight *of, pushes *restrict own) {
    const drag whole = drag_at(&of->track->plan, wf_set(of->track->features.push_step));
    const push_constants with = constants_of_push(of);
    int first = 0;
    int end = padded(of->births->count);
    for (wf step = wf_set(0);; step = wf_add(step, wf_set(1))) {
        while (first < end && !wm_any(takes_push(own, end - WF_LANES, step))) {
            end -= WF_LANES;
        }
        if (first == end) {
            return;
        }
        while (!wm_any(takes_push(own, first, step))) {
            first += WF_LANES;
        }
        // With few vectors nothing overlaps, and the way through memory would only add a wait.
        if (end - first <= 3 * WF_LANES) {
            for (int i = first; i < end; i += WF_LANES) {
                const drag at = only_where(takes_push(own, i, step), whole);
                store_pushed(own, i, pushed_on(&with, own, i, way_to_middle(&with, own, i), at));
            }
            continue;
        }
        find_ways(&with, first, end, own);
        for (int i = first; i < end; i += WF_LANES) {
            const drag at = only_where(takes_push(own, i, step), whole);
            store_pushed(own, i, pushed_on(&with, own, i, load2(own->way_x, own->way_y, i), at));
        }
    }
}

SIL_INLINE int count_push_checkpoints(const flight *of) {
    return of->cache != NULL && of->cache->kind == SIL_CACHE_PUSHED && of->births->count > 0
               ? of->cache->complete
               : 0;
}

// Takes each particle through the whole steps before its age in `ages`.
static inline void take_whole_pushes(const flight *of, const float *ages, pushes *restrict own) {
    const int checkpoints = count_push_checkpoints(of);
    start_pushes(of, ages, own);
    if (checkpoints > 0) {
        find_push_tags(of, own);
        resume_pushes(of, &of->cache->checkpoints[0], true, own);
    } else {
        FOR_EACH_VECTOR(i, of->births->count) {
            store_pushed(own, i, at_birth(of, i));
        }
    }
    for (int i = 1; i < checkpoints; i++) {
        resume_pushes(of, &of->cache->checkpoints[i], false, own);
    }
    step_pushes(of, own);
}

static inline void move_pushed(const flight *of, sil_samples *restrict out) {
    const sil_plan *const plan = &of->track->plan;
    const int count = of->births->count;
    pushes own;
    take_whole_pushes(of, out->age, &own);
    const int checkpoints = count_push_checkpoints(of);
    next_entries ahead = {.words = 0};
    if (checkpoints > 0) {
        ahead =
            find_next_entries(of, of->cache->checkpoints, &of->cache->checkpoints[checkpoints - 1]);
    }
    const push_constants with = constants_of_push(of);
    const wf length = wf_set(of->track->features.push_step);
    const float *const turns = plan->faces_direction ? of->launch.launch_degrees : out->age;
    drag rests[SIL_BLOCK_SIZE / WF_LANES];
    FOR_EACH_VECTOR(i, count) {
        const wf rest = wf_sub(wf_load(out->age + i), wf_mul(wf_load(own.goal + i), length));
        rests[i / WF_LANES] = drag_at(plan, wf_max(rest, wf_set(0)));
        prefetch_some(&ahead);
    }
    find_ways(&with, 0, count, &own);
    FOR_EACH_VECTOR(i, count) {
        const pushed now =
            pushed_on(&with, &own, i, load2(own.way_x, own.way_y, i), rests[i / WF_LANES]);
        store2(out->x, out->y, i, now.position);
        store2(out->vx, out->vy, i, now.velocity);
        wf_store(out->rotation + i, wf_load(turns + i));
        prefetch_some(&ahead);
    }
}

static inline void store_pushes(const flight *of, const pushes *own,
                                const sil_checkpoint *checkpoint) {
    const int count = of->births->count;
    _Alignas(SIL_CACHE_LINE) float rows[SIL_BLOCK_SIZE][PUSH_ENTRY_WORDS];
    FOR_EACH_VECTOR(i, count) {
        const wf entry[PUSH_ENTRY_WORDS] = {
            wf_from_bits(wi_load(own->tags[0] + i)),       wf_from_bits(wi_load(own->tags[1] + i)),
            [2 + SIL_PUSH_STEPS] = wf_load(own->goal + i), [2 + SIL_PUSH_X] = wf_load(own->x + i),
            [2 + SIL_PUSH_Y] = wf_load(own->y + i),        [2 + SIL_PUSH_VX] = wf_load(own->vx + i),
            [2 + SIL_PUSH_VY] = wf_load(own->vy + i)};
        wf_store_transposed8(rows[i], entry);
    }
    const uint32_t *const slots = of->births->words[SLOT];
    uint32_t *const entries = checkpoint->entries;
    for (int lane = 0; lane < count; lane++) {
        memcpy(entries + (size_t)slots[lane] * PUSH_ENTRY_WORDS, rows[lane], sizeof rows[lane]);
    }
}

// No sample of the last update is of an earlier age than at the update before, but for those that
// look back.
SIL_OWN_FRAME void fill_push_checkpoints(flight *of, const sil_cache *cache) {
    const birth_block *const births = of->births;
    const float step = sil_counts_to_seconds(of->job->time - of->job->previous_time);
    launch_flight(of->job, of->track, births, of);
    for (int k = 0; k < cache->count; k++) {
        const float seconds = k + 1 < cache->count ? step + cache->look_back : step;
        _Alignas(SIL_CACHE_LINE) float ages[SIL_BLOCK_SIZE];
        FOR_EACH_VECTOR(i, births->count) {
            wf_store(ages + i,
                     wf_min(earlier(load(births, AGE, i), seconds), load(births, LIFETIME, i)));
        }
        pushes own;
        take_whole_pushes(of, ages, &own);
        store_pushes(of, &own, &cache->checkpoints[k]);
    }
}

#endif
