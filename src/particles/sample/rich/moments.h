// Particles' ages as times of the world, and the wind that is the same everywhere.
//
// Steps are counted here from the one that holds the job's time, so that they are small and exact
// as floats. The present step is 0, and the past is below it.
#ifndef SIL_PARTICLES_SAMPLE_RICH_MOMENTS_H
#define SIL_PARTICLES_SAMPLE_RICH_MOMENTS_H

#include "particles/sample/rich/launch.h"

#define STEP_SECONDS (1.0F / SIL_WORLD_STEPS_PER_SECOND)

SIL_INLINE int64_t present_step(const sil_rich_job *job) {
    return sil_step_at(job->world_start + (int64_t)job->time);
}

SIL_INLINE int32_t from_present(const sil_rich_job *job, int64_t step) {
    const int64_t steps = step - present_step(job);
    return steps < -INT32_MAX ? -INT32_MAX : (int32_t)steps;
}

// The step that holds a time of the effect, and the first that starts at or after it.
SIL_INLINE int32_t step_by(const sil_rich_job *job, double time) {
    return from_present(job, sil_step_at(job->world_start + (int64_t)time));
}

SIL_INLINE int32_t step_from(const sil_rich_job *job, double time) {
    return from_present(job, sil_step_from(job->world_start + (int64_t)time));
}

// A step, and the share of it that has passed.
typedef struct moment {
    wf step, part;
} moment;

SIL_INLINE moment birth_moment(const birth_block *births, int64_t present, int i) {
    const wi step = wi_sub(wi_load(births->words[BIRTH_STEP] + i), wi_set((uint32_t)present));
    const wf counts = wf_from_int(wi_load(births->words[BIRTH_COUNTS] + i));
    return (moment){wf_from_int(step), wf_mul(counts, wf_set(1.0F / SIL_STEP_COUNTS))};
}

// An age that is at a step's start but for its rounding is taken to be there. Otherwise a sample
// could depend on the next step, which the game may yet change.
SIL_INLINE moment moment_at(moment birth, wf age) {
    const wf steps =
        wf_mul_add(wf_min(age, wf_set(1e5F)), wf_set(SIL_WORLD_STEPS_PER_SECOND), birth.part);
    const wf nearest = wf_round(steps);
    const wm is_whole = wf_le(wf_abs(wf_sub(steps, nearest)), wf_affine(steps, 0x1p-21F, 0x1p-21F));
    const wf whole = wf_select(is_whole, nearest, rounded_down(steps));
    return (moment){wf_add(birth.step, whole),
                    wf_select(is_whole, wf_set(0), wf_sub(steps, whole))};
}

// How far the wind had blown by a step's start, and how far it blows in that step.
typedef struct step_wind {
    int64_t step;
    sil_travel start;
    sil_point during;
} step_wind;

enum { KNOWN_STEPS = 32 };

typedef struct known_winds {
    const sil_rich_job *job;
    step_wind steps[KNOWN_STEPS];
} known_winds;

static inline step_wind wind_of_step(const sil_rich_job *job, int64_t step) {
    const sil_travel start = sil_uniform_travel(job->world, job->drifts, step);
    const sil_travel end = sil_uniform_travel(job->world, job->drifts, step + 1);
    return (step_wind){step, start, sil_travel_between(start, end)};
}

SIL_INLINE step_wind look_up_wind(known_winds *known, int64_t step) {
    step_wind *const wind = &known->steps[(uint64_t)step % KNOWN_STEPS];
    if (wind->step != step) {
        *wind = wind_of_step(known->job, step);
    }
    return *wind;
}

// Over a ground, only the wind along it carries a particle.
static inline void add_uniform_wind(const flight *of, bool needs_velocity, sil_samples *out) {
    if (of->job->world->first_of_kind[SIL_KIND_WIND] == NULL) {
        return;
    }
    const int64_t present = present_step(of->job);
    _Alignas(SIL_CACHE_LINE) float steps[2][SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float parts[2][SIL_BLOCK_SIZE];
    FOR_EACH_VECTOR(i, of->births->count) {
        const moment birth = birth_moment(of->births, present, i);
        const moment now = moment_at(birth, wf_load(out->age + i));
        // The very end of a step still belongs to it, and not to the next.
        const wm is_end = wm_and(wf_eq(now.part, wf_set(0)), wf_lt(birth.step, now.step));
        store2(steps[0], parts[0], i, (wf2){birth.step, birth.part});
        store2(steps[1], parts[1], i,
               select2(is_end, (wf2){wf_sub(now.step, wf_set(1)), wf_set(1)},
                       (wf2){now.step, now.part}));
    }
    known_winds known;
    known.job = of->job;
    for (int i = 0; i < KNOWN_STEPS; i++) {
        known.steps[i].step = INT64_MIN;
    }
    const double along = of->job->drifts ? 1 : (double)sil_significant(of->track->desc.wind_share);
    const double up = of->track->desc.ground.enabled ? 0 : along;
    for (int i = 0; i < of->births->count; i++) {
        // At the very start of its birth's step, a particle has not met that step's wind.
        if (parts[1][i] == 0) {
            continue;
        }
        const step_wind first = look_up_wind(&known, present + (int64_t)steps[0][i]);
        const step_wind last = look_up_wind(&known, present + (int64_t)steps[1][i]);
        const sil_point whole = sil_travel_between(first.start, last.start);
        const double before = (double)parts[0][i];
        const double after = (double)parts[1][i];
        out->x[i] += (float)(along * (whole.x + (last.during.x * after - first.during.x * before)));
        out->y[i] += (float)(up * (whole.y + (last.during.y * after - first.during.y * before)));
        if (needs_velocity) {
            out->vx[i] += (float)(along * last.during.x * SIL_WORLD_STEPS_PER_SECOND);
            out->vy[i] += (float)(up * last.during.y * SIL_WORLD_STEPS_PER_SECOND);
        }
    }
}

#endif
