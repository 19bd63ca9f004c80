// The basic sampler. Each stage is a short loop over one block, so that its constants stay in
// registers and its data in the first-level cache.
#include "particles/sample/basic/choose.h"
#include "particles/sample/basic/launch.h"
#include "particles/sample/basic/looks.h"
#include "particles/sample/basic/motion.h"

static int count_living(const sil_sampler_job *job) {
    batch work;
    _Alignas(SIL_CACHE_LINE) sil_block block;
    find_candidates(job, &work, &block);
    int count = 0;
    FOR_EACH_VECTOR(i, job->candidates) {
        count += wm_count(is_living(job, &block, i, 0));
    }
    return count;
}

static void launch_living(const sil_sampler_job *restrict job, const sil_plan *restrict plan,
                          batch *restrict work, sil_block *restrict block) {
    choose_living(job, work, block);
    launch(plan, work);
    FOR_EACH_VECTOR(i, job->skips_velocity ? 0 : work->count) {
        wi_store(block->frame + i, wi_set(0));
    }
}

// At the ages in `out`. A particle that faces its direction gets that angle as its rotation, to
// which `finish_samples` adds the initial rotation.
static void store_motion(const sil_plan *restrict plan, const batch *restrict work,
                         bool skips_velocity, sil_samples *restrict out) {
    FOR_EACH_VECTOR(i, work->count) {
        const drag now = drag_at(plan, wf_load(out->age + i));
        store_position(plan, work, i, now, out);
        if (!skips_velocity) {
            store_velocity(plan, work, i, now, out);
        }
        if (plan->faces_direction) {
            wf_store(out->rotation + i, facing(plan, work, i, now));
        }
    }
}

static void finish_samples(const sil_plan *restrict plan, const batch *restrict work,
                           const float *restrict lifetimes, sil_samples *restrict out) {
    store_looks(plan, work, lifetimes, out);
    if (plan->faces_direction) {
        FOR_EACH_VECTOR(i, work->count) {
            wf_store(out->rotation + i,
                     wf_add(wf_load(out->rotation + i), wf_load(work->rotation + i)));
        }
    }
}

// Exactly `current` where `back` is 0 or the two are equal.
SIL_INLINE wf blend(wf previous, wf current, wf back) {
    return wf_mul_add(wf_sub(previous, current), back, current);
}

// The two ages whose samples are blended, and how far to go back from `now` to `then`.
typedef struct blend_ages {
    wf then, now, back;
} blend_ages;

// A newborn's previous sample is at its birth, so its step is shorter than the others'. One that
// dies in the step has no current sample, and is sampled at the drawn instant instead.
SIL_INLINE blend_ages ages_to_blend(wf age, wf lifetime, float step, float back) {
    const wm is_newborn = wf_lt(age, wf_set(step));
    const wm dies = wf_le(lifetime, age);
    if (!wm_any(wm_or(is_newborn, dies))) {
        return (blend_ages){wf_sub(age, wf_set(step)), age, wf_set(back)};
    }
    const wf drawn = earlier(age, step * back);
    const wf newborn_back = wf_min(wf_div(wf_set(step * back), age), wf_set(1));
    return (blend_ages){wf_select(dies, drawn, earlier(age, step)), wf_select(dies, drawn, age),
                        wf_select(is_newborn, newborn_back, wf_set(back))};
}

static void store_blended_motion(const sil_sampler_job *restrict job, const sil_plan *restrict plan,
                                 const batch *restrict work, sil_block *restrict block) {
    sil_samples *const out = &block->samples;
    const float step = step_seconds(job);
    FOR_EACH_VECTOR(i, work->count) {
        const blend_ages ages =
            ages_to_blend(wf_load(out->age + i), wf_load(block->lifetime + i), step, job->back);
        const wf back = ages.back;
        const drag now = drag_at(plan, ages.now);
        const drag then = drag_at(plan, ages.then);
        drag drawn = {now.decay, blend(then.f, now.f, back), blend(then.g, now.g, back)};
        store_position(plan, work, i, drawn, out);
        if (!job->skips_velocity) {
            drawn.decay = blend(then.decay, now.decay, back);
            store_velocity(plan, work, i, drawn, out);
        }
        if (plan->faces_direction) {
            const wf faced = facing(plan, work, i, now);
            const wf turn = wf_wrap_degrees(wf_sub(facing(plan, work, i, then), faced));
            wf_store(out->rotation + i, wf_wrap_degrees(wf_mul_add(turn, back, faced)));
        }
    }
}

// Size, colour and spin are linear in age, so their blend is their value at the drawn age. A faded
// alpha is not.
static void store_blended_looks(const sil_sampler_job *restrict job, const sil_plan *restrict plan,
                                const batch *restrict work, sil_block *restrict block) {
    const float step = step_seconds(job);
    _Alignas(SIL_CACHE_LINE) float ages[SIL_BLOCK_SIZE];
    FOR_EACH_VECTOR(i, work->count) {
        const wf age = wf_load(block->samples.age + i);
        wf_store(ages + i, age);
        wf_store(block->samples.age + i, earlier(age, step * job->back));
    }
    finish_samples(plan, work, block->lifetime, &block->samples);
    if (!has_fades(plan)) {
        return;
    }
    FOR_EACH_VECTOR(i, work->count) {
        const wf lifetime = wf_load(block->lifetime + i);
        const blend_ages pair = ages_to_blend(wf_load(ages + i), lifetime, step, job->back);
        wf_store(block->samples.a + i, blend(alpha_at(plan, pair.then, lifetime),
                                             alpha_at(plan, pair.now, lifetime), pair.back));
    }
}

static void sample_blended(const sil_sampler_job *job, sil_block *block) {
    batch work;
    launch_living(job, job->plan, &work, block);
    if (job->back == 0) {
        store_motion(job->plan, &work, job->skips_velocity, &block->samples);
        finish_samples(job->plan, &work, block->lifetime, &block->samples);
    } else {
        store_blended_motion(job, job->plan, &work, block);
        store_blended_looks(job, job->plan, &work, block);
    }
}

// LOCAL particles take the emitter as it was at their previous sample.
static void move_origins_back(const sil_sampler_job *restrict job, const float *restrict ages,
                              batch *restrict work) {
    const wf step = wf_set(step_seconds(job));
    const wf previous_x = wf_set(job->previous_emitter.x);
    const wf previous_y = wf_set(job->previous_emitter.y);
    FOR_EACH_VECTOR(i, work->count) {
        const wf age = wf_load(ages + i);
        const wm is_newborn = wf_lt(age, step);
        const wf x = blend(previous_x, wf_set(job->emitter.x), wf_div(age, step));
        const wf y = blend(previous_y, wf_set(job->emitter.y), wf_div(age, step));
        wf_store(work->origin_x + i, wf_select(is_newborn, x, previous_x));
        wf_store(work->origin_y + i, wf_select(is_newborn, y, previous_y));
    }
}

static void sample_pair(const sil_sampler_job *job, sil_block *block, sil_samples *previous) {
    const sil_plan *const plan = job->plan;
    sil_samples *const current = &block->samples;
    batch work;
    launch_living(job, plan, &work, block);
    store_motion(plan, &work, false, current);

    const float step = step_seconds(job);
    FOR_EACH_VECTOR(i, work.count) {
        wf_store(previous->age + i, earlier(wf_load(current->age + i), step));
    }
    if (job->record_x == NULL &&
        (job->previous_emitter.x != job->emitter.x || job->previous_emitter.y != job->emitter.y)) {
        move_origins_back(job, current->age, &work);
    }
    store_motion(plan, &work, false, previous);
    if (plan->faces_direction) {
        FOR_EACH_VECTOR(i, work.count) {
            const wf faced = wf_load(current->rotation + i);
            const wf turn = wf_wrap_degrees(wf_sub(wf_load(previous->rotation + i), faced));
            wf_store(previous->rotation + i, wf_add(faced, turn));
        }
    }
    finish_samples(plan, &work, block->lifetime, current);
    finish_samples(plan, &work, block->lifetime, previous);
}

static void sample_deaths(const sil_sampler_job *job, bool lost_slots, sil_block *block) {
    batch work;
    choose_dying(job, lost_slots, &work, block);
    launch(job->plan, &work);
    FOR_EACH_VECTOR(i, work.count) {
        const drag at_death = drag_at(job->plan, wf_load(block->lifetime + i));
        store_position(job->plan, &work, i, at_death, &block->samples);
        store_velocity(job->plan, &work, i, at_death, &block->samples);
    }
}

static void widen_plainly(const float *values, uint32_t count, sil_range *range) {
    for (uint32_t i = 0; i < count; i++) {
        range->min = values[i] < range->min ? values[i] : range->min;
        range->max = values[i] > range->max ? values[i] : range->max;
    }
}

static void widen(const float *values, uint32_t count, sil_range *range) {
    const uint32_t whole = count / WF_LANES * WF_LANES;
    wf least = wf_set(values[0]);
    wf most = least;
    for (uint32_t i = 0; i < whole; i += WF_LANES) {
        least = wf_min(least, wf_load(values + i));
        most = wf_max(most, wf_load(values + i));
    }
    float ends[2 * WF_LANES];
    wf_store(ends, least);
    wf_store(ends + WF_LANES, most);
    widen_plainly(ends, 2 * WF_LANES, range);
    widen_plainly(values + whole, count - whole, range);
}

const sil_sampler_kernels SIL_KERNEL(sil_sampler) = {
    .count_living = count_living,
    .sample_blended = sample_blended,
    .sample_pair = sample_pair,
    .sample_deaths = sample_deaths,
    .widen = widen,
};
