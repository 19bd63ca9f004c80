// Finding who died during a step, and where.
#include "particles/state.h"

#include "core/host.h"

// The point that a dead particle's motion is measured from.
static sil_vec2 origin_at_death(const sil_system *system, int64_t birth, float lifetime) {
    const sil_schedule *const schedule = &system->plan.schedule;
    const double birth_time = sil_birth_time(schedule, birth);
    if (!system->is_world) {
        const double death_time = birth_time + (double)lifetime * SIL_CLOCK_RATE;
        return sil_emitter_at(&system->step, fmin(death_time, system->step.time));
    }
    if (birth_time > system->step.previous_time) {
        return sil_emitter_at(&system->step, birth_time);
    }
    const int64_t slot = birth % schedule->slots;
    return (sil_vec2){system->records.x[slot], system->records.y[slot]};
}

static void report_among(const sil_system *system, sil_births births, bool lost_slots,
                         sil_deaths_fn *report, void *user) {
    _Alignas(SIL_CACHE_LINE) sil_block block;
    sil_vec2 positions[SIL_BLOCK_SIZE];
    for (int64_t first = births.first; first < births.end; first += SIL_BLOCK_SIZE) {
        const sil_sampler_job job = {
            .plan = &system->plan,
            .first_birth = first,
            .candidates = sil_block_length(first, births.end),
            .time = system->step.time,
            .previous_time = system->step.previous_time,
        };
        sil_sampler_for(system->simd)->sample_deaths(&job, lost_slots, &block);
        for (int i = 0; i < block.count; i++) {
            const sil_vec2 origin =
                origin_at_death(system, first + block.birth_offset[i], block.lifetime[i]);
            positions[i] = (sil_vec2){origin.x + block.samples.x[i], origin.y + block.samples.y[i]};
        }
        if (block.count > 0) {
            report(positions, block.count, user);
        }
    }
}

void sil_report_deaths(const sil_system *system, sil_deaths_fn *report, void *user) {
    if (sil_is_spent(&system->plan, system->step.previous_time)) {
        return;
    }
    const sil_schedule *const schedule = &system->plan.schedule;
    const sil_births before = sil_births_in_slots(schedule, system->step.previous_time);
    const sil_births now = sil_births_in_slots(schedule, system->step.time);
    report_among(system, (sil_births){before.first, now.first}, true, report, user);
    report_among(system, now, false, report, user);
}
