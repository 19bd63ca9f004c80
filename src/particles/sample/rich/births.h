// Filling a root's birth block from its schedule and records, and the parts that a child's shares.
#ifndef SIL_PARTICLES_SAMPLE_RICH_BIRTHS_H
#define SIL_PARTICLES_SAMPLE_RICH_BIRTHS_H

#include "particles/sample/rich/image.h"

#include <string.h>

// Hashes the birth counters that IDENTITY holds so far, and draws each lifetime from the result.
static inline void draw_lifetimes(const sil_track *track, birth_block *births) {
    float *const lifetimes = new_values(births, LIFETIME);
    const sil_line lifetime = track->plan.lifetime;
    FOR_EACH_VECTOR(i, births->count) {
        const wi identity = wi_mix(wi_load(births->words[IDENTITY] + i));
        wi_store(births->words[IDENTITY] + i, identity);
        wf_store(lifetimes + i, along(lifetime, high_draw(identity)));
    }
}

SIL_INLINE void count_from(uint32_t *words, int count, uint32_t first, uint32_t step) {
    wi next = wi_add(wi_set(first), wi_mul(wi_iota(), wi_set(step)));
    FOR_EACH_VECTOR(i, count) {
        wi_store(words + i, next);
        next = wi_add(next, wi_set(step * WF_LANES));
    }
}

SIL_INLINE wi wrapped(wi numbers, uint32_t modulus) {
    const wi less = wi_sub(numbers, wi_set(modulus));
    return wi_add(less, wi_and(wi_sub(wi_set(0), wi_shr(less, 31)), wi_set(modulus)));
}

// Counts on from `first`, and starts again from 0 at `modulus`, which is larger.
SIL_INLINE void count_modulo(uint32_t *words, int count, uint32_t first, uint32_t modulus) {
    wi next = wi_add(wi_set(first), wi_iota());
    for (uint32_t most = first + WF_LANES - 1; most >= modulus; most -= modulus) {
        next = wrapped(next, modulus);
    }
    const wi step = wi_set(modulus > WF_LANES ? WF_LANES : WF_LANES % modulus);
    FOR_EACH_VECTOR(i, count) {
        wi_store(words + i, next);
        next = wrapped(wi_add(next, step), modulus);
    }
}

// How many waves after the first of `even` the k-th is born, and likewise those after it.
SIL_INLINE wd waves_on(const sil_schedule *schedule, const sil_even_births *even, int k) {
    const wd births = wd_add(wd_iota(), wd_set(k));
    if (schedule->wave == 1) {
        return births;
    }
    // Measured from the middle of the first wave, so that rounding gives the wave.
    const wd middle = wd_set((double)even->into_wave - (schedule->wave - 1) / 2.0);
    return wd_round(wd_mul(wd_add(births, middle), wd_set(1.0 / schedule->wave)));
}

SIL_INLINE wd even_times(const sil_schedule *schedule, const sil_even_births *even, int k) {
    if (schedule->period == 0) {
        return wd_set(even->base);
    }
    const wd waves = wd_add(wd_set(even->first), waves_on(schedule, even, k));
    return wd_add(wd_set(even->base), wd_round(wd_mul(waves, wd_set(schedule->period))));
}

// `number` is that of the first birth, within its loop.
static inline void find_even_phases(const sil_track *root, const sil_even_births *even,
                                    int64_t number, int count, uint32_t *phases) {
    const sil_schedule *const schedule = &root->plan.schedule;
    const uint32_t step = root->features.noise.phase_step;
    if (schedule->wave == 1) {
        count_from(phases, count, (uint32_t)number * step, step);
        return;
    }
    _Alignas(SIL_CACHE_LINE) float waves[SIL_BLOCK_SIZE];
    for (int k = 0; k < padded(count); k += WD_LANES) {
        wd_store_floats(waves + k, waves_on(schedule, even, k));
    }
    const wi first = wi_set((uint32_t)(number / schedule->wave));
    FOR_EACH_VECTOR(k, count) {
        wi_store(phases + k, wi_mul(wi_add(first, wf_truncate(wf_load(waves + k))), wi_set(step)));
    }
}

SIL_INLINE void store_seconds(float *seconds, wd counts) {
    wd_store_floats(seconds, wd_mul(counts, wd_set(1 / SIL_CLOCK_RATE)));
}

// Consecutive births on a schedule, a run of even ones at a time. Each run writes on to the end of
// a vector, and the next one writes over that.
static inline void find_scheduled_births(const sil_rich_job *restrict job,
                                         const sil_track *restrict root,
                                         birth_block *restrict births) {
    const sil_schedule *const schedule = &root->plan.schedule;
    const uint32_t places = root->features.places;
    int64_t number = sil_birth_in_loop(schedule, job->first_birth);
    for (int first = 0; first < job->roots;) {
        const sil_even_births even = sil_even_births_from(schedule, job->first_birth + first);
        const int64_t counted_evenly = (int64_t)UINT32_MAX + 1 - (uint32_t)number;
        const int64_t most = even.count < counted_evenly ? even.count : counted_evenly;
        const int count = most < job->roots - first ? (int)most : job->roots - first;
        const int written = padded(first + count) - first;
        for (int k = 0; k < written; k += WD_LANES) {
            const wd born = even_times(schedule, &even, k);
            wd_store(births->born + first + k, born);
            store_seconds(births->values[AGE] + first + k, wd_sub(wd_set(job->time), born));
        }
        count_from(births->words[IDENTITY] + first, written, sil_birth_counter(&root->plan, number),
                   1);
        if (root->features.has_noise) {
            find_even_phases(root, &even, number, written, births->words[PHASE] + first);
        }
        if (places > 0) {
            count_modulo(births->words[PLACE] + first, written, (uint32_t)(number % places),
                         places);
        }
        first += count;
        number = number + count == schedule->loop_waves * schedule->wave ? 0 : number + count;
    }
}

SIL_INLINE int64_t birth_at(const sil_rich_job *job, int lane) {
    return job->first_birth + (job->offsets != NULL ? job->offsets[lane] : (uint32_t)lane);
}

// Births by distance, and those that a lower quality has thinned.
static inline void find_uneven_births(const sil_rich_job *job, birth_block *births) {
    const sil_track *const root = job->tracks[0];
    const sil_schedule *const schedule = &root->plan.schedule;
    const sil_noise_plan *const noise = &root->features.noise;
    const bool is_by_distance = root->blocks.is_by_distance;
    const int64_t in_a_loop = schedule->loop_waves * schedule->wave;
    int64_t number = sil_birth_in_loop(schedule, job->first_birth);
    int64_t wave_end = 0;
    double born = 0;
    uint32_t phase = 0;
    for (int i = 0; i < padded(births->count); i++) {
        const int64_t birth = birth_at(job, i);
        number = job->offsets != NULL ? sil_birth_in_loop(schedule, birth) : number;
        if (is_by_distance) {
            born = job->records->born[i < births->count ? i : 0];
            phase = root->features.has_noise ? sil_noise_phase(noise, born) : 0;
        } else if (birth >= wave_end) {
            wave_end = (birth / schedule->wave + 1) * schedule->wave;
            born = sil_birth_time(schedule, birth);
            phase = (uint32_t)(number / schedule->wave) * noise->phase_step;
        }
        births->born[i] = born;
        births->values[AGE][i] = sil_counts_to_seconds(job->time - born);
        births->words[PHASE][i] = phase;
        births->words[IDENTITY][i] = sil_birth_counter(&root->plan, number);
        births->words[PLACE][i] =
            root->features.places > 0 ? (uint32_t)(number % root->features.places) : 0;
        number = number + 1 == in_a_loop ? 0 : number + 1;
    }
}

// All sums are of whole numbers that doubles hold exactly. A birth that is days old, which only a
// drift can have, is put at the oldest step that a float can count.
static inline void find_birth_steps(const sil_rich_job *job, birth_block *births) {
    const int64_t now = job->world_start + (int64_t)job->time;
    const int64_t present = sil_step_at(now);
    const wd into_step = wd_set((double)(now - present * SIL_STEP_COUNTS));
    const wd earliest = wd_set(-0x1p23 * SIL_STEP_COUNTS);
    const wd latest = wd_set(0x1p23 * SIL_STEP_COUNTS);
    _Alignas(SIL_CACHE_LINE) float steps[SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float counts[SIL_BLOCK_SIZE];
    for (int i = 0, count = padded(births->count); i < count; i += WD_LANES) {
        wd time = wd_add(wd_sub(wd_load(births->born + i), wd_set(job->time)), into_step);
        time = wd_select(wd_lt(time, earliest), earliest,
                         wd_select(wd_lt(latest, time), latest, time));
        const wd middle = wd_sub(time, wd_set((SIL_STEP_COUNTS - 1) / 2.0));
        const wd step = wd_round(wd_mul(middle, wd_set(1.0 / SIL_STEP_COUNTS)));
        wd_store_floats(steps + i, step);
        wd_store_floats(counts + i, wd_sub(time, wd_mul(step, wd_set(SIL_STEP_COUNTS))));
    }
    uint32_t *const step_words = new_words(births, BIRTH_STEP);
    uint32_t *const count_words = new_words(births, BIRTH_COUNTS);
    FOR_EACH_VECTOR(i, births->count) {
        wi_store(step_words + i,
                 wi_add(wf_truncate(wf_load(steps + i)), wi_set((uint32_t)present)));
        wi_store(count_words + i, wf_truncate(wf_load(counts + i)));
    }
}

static inline void find_root_slots(const sil_rich_job *job, birth_block *births) {
    const uint32_t window = job->tracks[0]->link.window;
    uint32_t *const slots = new_words(births, SLOT);
    for (int i = 0; job->offsets != NULL && i < padded(births->count); i++) {
        slots[i] = (uint32_t)(birth_at(job, i) % window);
    }
    if (job->offsets == NULL) {
        count_modulo(slots, births->count, (uint32_t)(job->first_birth % window), window);
    }
}

static inline void take_records(const sil_rich_job *job, birth_block *births) {
    static const value_kind targets[SIL_COLUMN_KEPT] = {ORIGIN_X, ORIGIN_Y,  TURN,
                                                        SCALE,    CARRIED_X, CARRIED_Y};
    const sil_track *const root = job->tracks[0];
    const int count = births->count;
    FOR_EACH_BIT(column, root->layout.columns & ((1U << SIL_COLUMN_KEPT) - 1)) {
        const float *const from = job->records->columns[column];
        float *const to = new_values(births, targets[column]);
        FOR_EACH_VECTOR(i, count) {
            wf_store(to + i, wf_select(wm_below(i, count), wf_load(from + i), wf_set(from[0])));
        }
    }
    if (root->records.columns[SIL_COLUMN_KEPT] == NULL || root->blocks.is_trail) {
        return;
    }
    const float *const is_kept = job->records->columns[SIL_COLUMN_KEPT];
    bool keeps_all = true;
    FOR_EACH_VECTOR(i, count) {
        keeps_all &= !wm_any(wm_and(wm_below(i, count), wf_eq(wf_load(is_kept + i), wf_set(0))));
    }
    if (!keeps_all) {
        uint32_t lanes[BIRTH_ARRAY_LENGTH];
        int kept = 0;
        for (int i = 0; i < count; i++) {
            lanes[kept] = (uint32_t)i;
            kept += is_kept[i] != 0;
        }
        keep_listed(lanes, kept, births);
    }
}

static inline void find_root_births(const sil_rich_job *job, birth_block *births) {
    const sil_track *const root = job->tracks[0];
    start_birth_block(births, job->roots);
    new_values(births, AGE);
    new_words(births, IDENTITY);
    if (root->features.has_noise) {
        new_words(births, PHASE);
    }
    if (root->features.places > 0) {
        new_words(births, PLACE);
    }
    if (job->offsets == NULL && !root->blocks.is_by_distance) {
        find_scheduled_births(job, root, births);
    } else {
        find_uneven_births(job, births);
    }
    draw_lifetimes(root, births);
    if (job->offsets != NULL) {
        memcpy(new_words(births, NUMBER), job->offsets, SIL_BLOCK_SIZE * sizeof(uint32_t));
    } else {
        count_from(new_words(births, NUMBER), births->count, 0, 1);
    }
    if (job->depth > 0) {
        count_from(new_words(births, CANDIDATE), births->count, 0, 1);
    }
    if (root->desc.shape.type == SIL_SHAPE_IMAGE) {
        place_on_image(root, job->time, births);
    }
    if (job->world != NULL) {
        find_birth_steps(job, births);
    }
    if (job->caches[0] != NULL) {
        find_root_slots(job, births);
    }
    if (job->records != NULL) {
        take_records(job, births);
    }
}

#endif
