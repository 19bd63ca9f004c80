// The sampler's first stage: the candidates' ages and lifetimes, and from them which ones to keep.
#ifndef SIL_PARTICLES_SAMPLE_BASIC_CHOOSE_H
#define SIL_PARTICLES_SAMPLE_BASIC_CHOOSE_H

#include "particles/sample/basic/batch.h"

SIL_INLINE float step_seconds(const sil_sampler_job *job) {
    return sil_counts_to_seconds(job->time - job->previous_time);
}

// The same arithmetic as sil_birth_time.
SIL_INLINE void store_ages(wd births, wd period, double time, float *ages) {
    const wd born = wd_round(wd_mul(births, period));
    wd_store_floats(ages, wd_mul(wd_sub(wd_set(time), born), wd_set(1 / SIL_CLOCK_RATE)));
}

// Negative for those not yet born at `time`.
SIL_INLINE void find_ages(const sil_sampler_job *job, double time, float *ages) {
    const sil_schedule *const schedule = &job->plan->schedule;
    const int padded = (job->candidates + WF_LANES - 1) / WF_LANES * WF_LANES;
    const wd period = wd_set(schedule->period);
    const wd first = wd_set((double)(job->first_birth - schedule->prewarmed));
    if (job->offsets != NULL) {
        _Alignas(SIL_CACHE_LINE) double offsets[SIL_BLOCK_SIZE];
        for (int i = 0; i < padded; i++) {
            offsets[i] = (int32_t)job->offsets[i];
        }
        for (int i = 0; i < padded; i += WD_LANES) {
            store_ages(wd_add(first, wd_load(offsets + i)), period, time, ages + i);
        }
        return;
    }
    wd offset = wd_iota();
    for (int i = 0; i < padded; i += WD_LANES) {
        store_ages(wd_add(first, offset), period, time, ages + i);
        offset = wd_add(offset, wd_set(WD_LANES));
    }
}

SIL_INLINE void find_identities(const sil_sampler_job *job, const uint32_t *offsets, batch *work,
                                sil_block *block) {
    const sil_line lifetime = job->plan->lifetime;
    const int count = job->candidates;
    const wi counter = wi_set(sil_birth_counter(job->plan, job->first_birth));
    const uint32_t reach = offsets != NULL ? offsets[SIL_BLOCK_SIZE - 1] : SIL_BLOCK_SIZE;
    const bool counts_evenly = (uint32_t)job->first_birth <= UINT32_MAX - reach;
    for (uint32_t i = 0; !counts_evenly && i < SIL_BLOCK_SIZE; i++) {
        work->identity[i] =
            sil_birth_counter(job->plan, job->first_birth + (offsets != NULL ? offsets[i] : i));
    }
    wi offset = wi_iota();
    FOR_EACH_VECTOR(i, count) {
        offset = offsets != NULL ? wi_load(offsets + i) : offset;
        const wi identity =
            wi_mix(counts_evenly ? wi_add(counter, offset) : wi_load(work->identity + i));
        wi_store(work->identity + i, identity);
        wi_store(block->birth_offset + i, offset);
        wf_store(block->lifetime + i, along(lifetime, high_draw(identity)));
        offset = wi_add(offset, wi_set(WF_LANES));
    }
}

SIL_INLINE void find_candidates(const sil_sampler_job *job, batch *work, sil_block *block) {
    find_ages(job, job->time, block->samples.age);
    // A double rounds birth numbers this large, which may put the newest a moment into the future.
    if (job->first_birth > ((int64_t)1 << 53) - SIL_MAX_SLOTS) {
        float *const ages = block->samples.age;
        FOR_EACH_VECTOR(i, job->candidates) {
            wf_store(ages + i, wf_max(wf_load(ages + i), wf_set(0)));
        }
    }
    // Two calls, so that the usual one is compiled without the offsets.
    if (job->offsets == NULL) {
        find_identities(job, NULL, work, block);
    } else {
        find_identities(job, job->offsets, work, block);
    }
    block->first_birth = (uint64_t)job->first_birth;
}

SIL_INLINE wm is_candidate(const sil_sampler_job *job, int i) {
    return wm_below(i, job->candidates);
}

// Whether it was alive `seconds` ago.
SIL_INLINE wm is_living(const sil_sampler_job *job, const sil_block *block, int i, float seconds) {
    const wf age = wf_sub(wf_load(block->samples.age + i), wf_set(seconds));
    return wm_and(is_candidate(job, i), wf_lt(age, wf_load(block->lifetime + i)));
}

SIL_INLINE void keep_floats(wm kept, const float *from, float *to) {
    wf_store(to, wf_from_bits(wi_compress(kept, wf_to_bits(wf_load(from)))));
}

// Moves the kept lanes of vector `i` down to index `count`, so that later stages skip the others.
// Returns the new count.
SIL_INLINE int keep(const sil_sampler_job *job, wm kept, int i, int count, batch *work,
                    sil_block *block) {
    const wi identity = wi_compress(kept, wi_load(work->identity + i));
    const wi offset = wi_compress(kept, wi_load(block->birth_offset + i));
    keep_floats(kept, block->samples.age + i, block->samples.age + count);
    keep_floats(kept, block->lifetime + i, block->lifetime + count);
    wi_store(work->identity + count, identity);
    wi_store(block->birth_offset + count, offset);
    if (job->record_x != NULL) {
        keep_floats(kept, job->record_x + i, work->origin_x + count);
        keep_floats(kept, job->record_y + i, work->origin_y + count);
    }
    return count + wm_count(kept);
}

// Keeps the candidates that are alive at the drawn instant.
SIL_INLINE void choose_living(const sil_sampler_job *job, batch *work, sil_block *block) {
    find_candidates(job, work, block);
    int count = job->candidates;
    if (job->record_x != NULL) {
        FOR_EACH_VECTOR(i, count) {
            wf_store(work->origin_x + i, wf_load(job->record_x + i));
            wf_store(work->origin_y + i, wf_load(job->record_y + i));
        }
    } else {
        fill(work->origin_x, count, job->emitter.x);
        fill(work->origin_y, count, job->emitter.y);
    }
    if (block->samples.age[0] >= job->plan->shortest_life) {
        const float seconds = step_seconds(job) * job->back;
        count = 0;
        FOR_EACH_VECTOR(i, job->candidates) {
            count = keep(job, is_living(job, block, i, seconds), i, count, work, block);
        }
    }
    work->count = block->count = count;
}

SIL_INLINE void choose_dying(const sil_sampler_job *job, bool lost_slots, batch *work,
                             sil_block *block) {
    float previous_ages[SIL_BLOCK_SIZE];
    find_ages(job, job->previous_time, previous_ages);
    find_candidates(job, work, block);
    int count = 0;
    FOR_EACH_VECTOR(i, job->candidates) {
        const wf lifetime = wf_load(block->lifetime + i);
        wm dies = wm_and(is_candidate(job, i), wf_lt(wf_load(previous_ages + i), lifetime));
        if (!lost_slots) {
            dies = wm_and(dies, wf_le(lifetime, wf_load(block->samples.age + i)));
        }
        count = keep(job, dies, i, count, work, block);
    }
    fill(work->origin_x, count, 0);
    fill(work->origin_y, count, 0);
    work->count = block->count = count;
}

#endif
