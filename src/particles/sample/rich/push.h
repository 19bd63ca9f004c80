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

// The positions and velocities are in the samples.
typedef struct pushes {
    _Alignas(SIL_CACHE_LINE) float radial[SIL_BLOCK_SIZE];
    float tangential[SIL_BLOCK_SIZE];
    float taken[SIL_BLOCK_SIZE]; // Whole steps since birth: so far,
    float goal[SIL_BLOCK_SIZE];  // and up to the sample's age.
} pushes;

typedef struct pushed {
    wf2 position, velocity;
} pushed;

SIL_INLINE pushed load_pushed(const sil_samples *from, int i) {
    return (pushed){load2(from->x, from->y, i), load2(from->vx, from->vy, i)};
}

SIL_INLINE void store_pushed(sil_samples *to, int i, pushed state) {
    store2(to->x, to->y, i, state.position);
    store2(to->vx, to->vy, i, state.velocity);
}

SIL_INLINE pushed select_pushed(wm mask, pushed yes, pushed no) {
    return (pushed){select2(mask, yes.position, no.position),
                    select2(mask, yes.velocity, no.velocity)};
}

// The lanes of vector `i`, moved on by as far as `at` says.
SIL_INLINE pushed pushed_on(const flight *of, const pushes *own, int i, pushed from, drag at) {
    const wf half_step = wf_set(of->track->features.push_step / 2);
    const wf2 middle = plus(from.position, times(from.velocity, half_step));
    // The small term leaves a particle at the very centre without a push.
    const wf inverse = wf_div(wf_set(1), wf_sqrt(wf_add(dot(middle, middle), wf_set(1e-24F))));
    const wf_heading strength = {wf_load(own->radial + i), wf_load(own->tangential + i)};
    const wf2 pull = plus(gravity_of(of, i), turned(times(middle, inverse), strength));
    return (pushed){plus(from.position, plus(times(from.velocity, at.f), times(pull, at.g))),
                    plus(times(from.velocity, at.decay), times(pull, at.f))};
}

// Puts each particle at its birth, on its way to its age in `out`.
SIL_INLINE void start_pushes(const flight *of, pushes *own, sil_samples *out) {
    const sil_features *const features = &of->track->features;
    const batch *const work = &of->launch;
    FOR_EACH_VECTOR(i, work->count) {
        const wi draws = word_of(of->track, SIL_STREAM_PUSH, of->births, i);
        const wf scale = load_or(of->births, SCALE, i, 1);
        wf_store(own->radial + i, wf_mul(along(features->radial, high_draw(draws)), scale));
        wf_store(own->tangential + i, wf_mul(along(features->tangential, low_draw(draws)), scale));
        const wf goal = rounded_down(wf_div(wf_load(out->age + i), wf_set(features->push_step)));
        // The lanes that only fill the last vector take no step.
        const wm is_used = wi_sign(wi_add(wi_iota(), wi_set((uint32_t)(i - work->count))));
        wf_store(own->goal + i, wf_select(is_used, goal, wf_set(0)));
        wf_store(own->taken + i, wf_set(0));
        store2(out->x, out->y, i, load2(work->spawn_x, work->spawn_y, i));
        store2(out->vx, out->vy, i, load2(work->launch_x, work->launch_y, i));
    }
}

// Gravity, friction and the step are the cache's own. All else that a path depends on is here.
SIL_INLINE entry_tag push_tag(const flight *of, const pushes *own, int i) {
    const batch *const work = &of->launch;
    // The constant keeps the tag of a particle of all zeros from matching an empty entry.
    entry_tag tag = {wi_set(0x9e3779b9), wf_to_bits(load_or(of->births, SCALE, i, 1))};
    tag = tag_with(tag, wf_to_bits(wf_load(own->radial + i)));
    tag = tag_with(tag, wf_to_bits(wf_load(own->tangential + i)));
    tag = tag_with(tag, wf_to_bits(wf_load(work->spawn_x + i)));
    tag = tag_with(tag, wf_to_bits(wf_load(work->spawn_y + i)));
    tag = tag_with(tag, wf_to_bits(wf_load(work->launch_x + i)));
    return tag_with(tag, wf_to_bits(wf_load(work->launch_y + i)));
}

// Moves each particle on to its entry in `checkpoint`, if that lies between it and its goal.
SIL_INLINE void resume_pushes(const flight *of, const sil_checkpoint *checkpoint, pushes *own,
                              sil_samples *out) {
    FOR_EACH_VECTOR(i, of->births->count) {
        uint32_t offsets[WF_LANES];
        wi_store(offsets, wi_mul(wi_load(of->births->words[SLOT] + i), wi_set(PUSH_ENTRY_WORDS)));
        wf entry[PUSH_ENTRY_WORDS];
        wf_gather_transposed8(checkpoint->entries, offsets, entry);
        prefetch_next_job(of, checkpoint, i);
        const wf *const state = entry + 2;
        const wf steps = state[SIL_PUSH_STEPS];
        const wf taken = wf_load(own->taken + i);
        const wm resumes =
            wm_and(has_tag(entry, push_tag(of, own, i)),
                   wm_and(wf_lt(taken, steps), wf_le(steps, wf_load(own->goal + i))));
        const pushed kept = {{state[SIL_PUSH_X], state[SIL_PUSH_Y]},
                             {state[SIL_PUSH_VX], state[SIL_PUSH_VY]}};
        store_pushed(out, i, select_pushed(resumes, kept, load_pushed(out, i)));
        wf_store(own->taken + i, wf_select(resumes, steps, taken));
    }
}

// All vectors take one step before any takes the next, so that the processor need not wait for a
// result. A vector leaves the list when its last lane has arrived.
SIL_INLINE void step_pushes(const flight *of, pushes *restrict own, sil_samples *restrict out) {
    const drag whole = drag_at(&of->track->plan, wf_set(of->track->features.push_step));
    int vectors[SIL_BLOCK_SIZE / WF_LANES];
    int count = 0;
    FOR_EACH_VECTOR(i, of->births->count) {
        vectors[count] = i;
        count += wm_any(wf_lt(wf_load(own->taken + i), wf_load(own->goal + i)));
    }
    while (count > 0) {
        const int *const end = vectors + count;
        count = 0;
        for (const int *vector = vectors; vector < end; vector++) {
            const int i = *vector;
            const wf goal = wf_load(own->goal + i);
            const wf taken = wf_load(own->taken + i);
            const wm goes = wf_lt(taken, goal);
            const pushed from = load_pushed(out, i);
            store_pushed(out, i, select_pushed(goes, pushed_on(of, own, i, from, whole), from));
            const wf next = wf_min(wf_add(taken, wf_set(1)), goal);
            wf_store(own->taken + i, next);
            vectors[count] = i;
            count += wm_any(wf_lt(next, goal));
        }
    }
}

// Takes each particle through the whole steps before its age in `out`.
static inline void take_whole_pushes(const flight *of, pushes *own, sil_samples *out) {
    const sil_cache *const cache = of->cache;
    start_pushes(of, own, out);
    for (int i = 0; cache != NULL && cache->kind == SIL_CACHE_PUSHED && i < cache->complete; i++) {
        resume_pushes(of, &cache->checkpoints[i], own, out);
    }
    step_pushes(of, own, out);
}

static inline void move_pushed(const flight *of, sil_samples *out) {
    const sil_plan *const plan = &of->track->plan;
    const wf length = wf_set(of->track->features.push_step);
    pushes own;
    take_whole_pushes(of, &own, out);
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf age = wf_load(out->age + i);
        const wf rest = wf_max(wf_sub(age, wf_mul(wf_load(own.goal + i), length)), wf_set(0));
        store_pushed(out, i, pushed_on(of, &own, i, load_pushed(out, i), drag_at(plan, rest)));
        wf_store(out->rotation + i,
                 plan->faces_direction ? wf_load(of->launch.launch_degrees + i) : age);
    }
}

static inline void store_pushes(const flight *of, const pushes *own, const sil_samples *from,
                                const sil_checkpoint *checkpoint) {
    const int count = of->births->count;
    _Alignas(SIL_CACHE_LINE) float rows[SIL_BLOCK_SIZE][PUSH_ENTRY_WORDS];
    FOR_EACH_VECTOR(i, count) {
        const entry_tag tag = push_tag(of, own, i);
        const wf entry[PUSH_ENTRY_WORDS] = {wf_from_bits(tag.first),
                                            wf_from_bits(tag.second),
                                            [2 + SIL_PUSH_STEPS] = wf_load(own->taken + i),
                                            [2 + SIL_PUSH_X] = wf_load(from->x + i),
                                            [2 + SIL_PUSH_Y] = wf_load(from->y + i),
                                            [2 + SIL_PUSH_VX] = wf_load(from->vx + i),
                                            [2 + SIL_PUSH_VY] = wf_load(from->vy + i)};
        wf_store_transposed8(rows[i], entry);
    }
    const uint32_t *const slots = of->births->words[SLOT];
    uint32_t *const entries = checkpoint->entries;
    for (int lane = 0; lane < count; lane++) {
        memcpy(entries + (size_t)slots[lane] * PUSH_ENTRY_WORDS, rows[lane], sizeof rows[lane]);
    }
}

// No sample of the last update is of an earlier age than at the update before, but for those that
// look back. `work` is scratch.
SIL_OWN_FRAME void fill_push_checkpoints(flight *of, const sil_cache *cache, sil_samples *work) {
    const birth_block *const births = of->births;
    const float step = sil_counts_to_seconds(of->job->time - of->job->previous_time);
    launch_flight(of->job, of->track, births, of);
    for (int k = 0; k < cache->count; k++) {
        const float seconds = k + 1 < cache->count ? step + cache->look_back : step;
        FOR_EACH_VECTOR(i, births->count) {
            wf_store(work->age + i,
                     wf_min(earlier(load(births, AGE, i), seconds), load(births, LIFETIME, i)));
        }
        pushes own;
        take_whole_pushes(of, &own, work);
        store_pushes(of, &own, work, &cache->checkpoints[k]);
    }
}

#endif
