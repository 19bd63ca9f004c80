// From a job's roots down to the particles of its emitter, a generation at a time.
#ifndef SIL_PARTICLES_SAMPLE_RICH_ANCESTORS_H
#define SIL_PARTICLES_SAMPLE_RICH_ANCESTORS_H

#include "particles/sample/rich/births.h"
#include "particles/sample/rich/looks.h"
#include "particles/sample/rich/motion.h"

#include <string.h>

typedef struct workspace {
    birth_block generations[2];
    birth_block copies; // Particles that are sampled at several ages each.
    flight flight;
    _Alignas(SIL_CACHE_LINE) sil_samples samples;
    float progress[SIL_BLOCK_SIZE];
} workspace;

static inline void find_ends(const sil_rich_job *job, const sil_track *track, birth_block *all,
                             flight *of) {
    if (!track->desc.ground.enabled || !track->desc.ground.kills) {
        return;
    }
    take_off(job, track, all, of);
    float *const ends = new_values(all, END);
    FOR_EACH_VECTOR(i, all->count) {
        const wf lands = landing(&track->plan, height_at_birth(of, i),
                                 wf_load(of->launch.launch_y + i), gravity_of(of, i).y);
        wf_store(ends + i, flushed(wf_min(lands, load(all, LIFETIME, i))));
    }
}

// These move the lanes that `kept` chooses to the front, and leave others after them.

SIL_INLINE void keep_words(const wm *kept, int count, uint32_t *words) {
    uint32_t *to = words;
    FOR_EACH_VECTOR(i, count) {
        wi_store(to, wi_compress(kept[i / WF_LANES], wi_load(words + i)));
        to += wm_count(kept[i / WF_LANES]);
    }
}

SIL_INLINE void keep_values(const wm *kept, int count, float *values) {
    float *to = values;
    FOR_EACH_VECTOR(i, count) {
        wf_store(to,
                 wf_from_bits(wi_compress(kept[i / WF_LANES], wf_to_bits(wf_load(values + i)))));
        to += wm_count(kept[i / WF_LANES]);
    }
}

// Those who were alive `seconds` ago, by when all of them had been born. It drops their times of
// birth.
static inline void keep_living(birth_block *all, float seconds) {
    const float *const ends = ends_of(all);
    const int count = all->count;
    wm lives[SIL_BLOCK_SIZE / WF_LANES];
    int living = 0;
    FOR_EACH_VECTOR(i, count) {
        const wf age = earlier(load(all, AGE, i), seconds);
        lives[i / WF_LANES] = wm_and(wi_sign(wi_add(wi_iota(), wi_set((uint32_t)(i - count)))),
                                     wf_lt(age, wf_load(ends + i)));
        living += wm_count(lives[i / WF_LANES]);
    }
    for (int which = 0; living < count && which < WORD_COUNT; which++) {
        keep_words(lives, all->used_words >> which & 1 ? count : 0, all->words[which]);
    }
    for (int which = 0; living < count && which < VALUE_COUNT; which++) {
        keep_values(lives, has(all, (value_kind)which) ? count : 0, all->values[which]);
    }
    all->has_born = false;
    all->count = living;
}

SIL_INLINE void hand_on(const float *from, birth_block *all, value_kind which) {
    memcpy(new_values(all, which), from, (size_t)padded(all->count) * sizeof(float));
}

// Samples each child's parent at the child's birth.
static inline void inherit(const sil_rich_job *job, int level, const birth_block *parents,
                           birth_block *all, workspace *work) {
    const sil_inherit *const wanted = &job->line[level]->desc.inherit;
    sil_samples *const then = &work->samples;
    const birth_block *const copies = &work->copies;
    choice own = {.count = all->count};
    memcpy(own.lanes, all->words[PARENT], (size_t)all->count * sizeof(uint32_t));
    pick(parents, &own, &work->copies);
    take_off(job, job->line[level - 1], copies, &work->flight);
    FOR_EACH_VECTOR(i, all->count) {
        wf_store(then->age + i, wf_min(load(all, PARENT_AGE, i), wf_load(ends_of(copies) + i)));
    }
    fly(&work->flight, wanted->velocity != 0, then);
    hand_on(then->x, all, CENTRE_X);
    hand_on(then->y, all, CENTRE_Y);
    if (has(copies, ORIGIN_X)) {
        hand_on(copies->values[ORIGIN_X], all, ORIGIN_X);
        hand_on(copies->values[ORIGIN_Y], all, ORIGIN_Y);
    }
    if (wanted->velocity != 0) {
        hand_on(then->vx, all, CARRIED_X);
        hand_on(then->vy, all, CARRIED_Y);
    }
    if (wanted->rotation) {
        hand_on(then->rotation, all, TURN);
    }
    if (wanted->scale && has(copies, SCALE)) {
        hand_on(copies->values[SCALE], all, SCALE);
    }
    if (wanted->color) {
        find_progress(copies, then->age, work->progress);
        store_colors(&work->flight, work->progress, then);
        hand_on(then->r, all, TINT_R);
        hand_on(then->g, all, TINT_G);
        hand_on(then->b, all, TINT_B);
    }
}

// With `only_living`, those who were alive `seconds` ago; otherwise all who have been born.
static inline birth_block *find_birth_block(const sil_rich_job *job, bool only_living,
                                            float seconds, workspace *work) {
    start_birth_block(&work->generations[1], 0, false);
    start_birth_block(&work->copies, 0, false);
    birth_block *all = &work->generations[0];
    find_root_births(job, job->depth > 0 || !only_living, all);
    for (int level = 0; level <= job->depth && all->count > 0; level++) {
        const birth_block *const parents = all;
        const bool is_filtered = only_living && level == job->depth;
        if (level > 0) {
            all = &work->generations[level % 2];
            find_children(job, level, parents, all);
        }
        if (is_filtered) {
            keep_living(all, seconds);
        }
        if (level > 0) {
            inherit(job, level, parents, all, work);
        }
        find_ends(job, job->line[level], all, &work->flight);
        if (is_filtered && has(all, END)) {
            keep_living(all, seconds);
        }
    }
    return all;
}

#endif
