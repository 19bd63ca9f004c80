// A system's life cycle.
#include "sillage/system.h"

#include "core/host.h"
#include "particles/state.h"

sil_system_def sil_default_system_def(void) {
    return (sil_system_def){.host = sil_default_host()};
}

sil_system sil_inert_system(const sil_system_def *def) {
    return (sil_system){
        .clock = {.idle_rate = (double)NAN, .rate = 1},
        .seed = def->seed,
        .layer = def->layer,
        .z_offset = def->z_offset,
        .simd = sil_best_simd(def->host.simd_cap),
        .host = def->host,
        .desc = sil_default_desc(),
    };
}

sil_system *sil_create_system(const sil_system_def *def) {
    sil_system *const system = sil_allocate(&def->host, 1, sizeof *system);
    if (system != NULL) {
        *system = sil_inert_system(def);
    }
    return system;
}

void sil_destroy_system(sil_system *system) {
    if (system != NULL) {
        sil_release(&system->host, system->records.x);
        sil_release(&system->host, system);
    }
}

static bool check_position(const sil_system *system, sil_vec2 position) {
    return sil_is_coordinate(position) || sil_refuse_position(system, position);
}

static bool check_start(const sil_system *system, double now, sil_vec2 position) {
    return (isfinite(now) || sil_refuse_time(system, now)) && check_position(system, position);
}

static void start(sil_system *system, double now, sil_vec2 position) {
    system->clock = (sil_clock){.anchor_now = now, .rate = system->clock.rate, .now = now};
    system->start_position = position;
    system->step = (sil_step){.previous_position = position, .position = position};
    system->is_stopped = false;
    system->has_stopped_emitting = false;
    system->plan.schedule.last_birth = system->plan.schedule.period == 0 ? 0 : (double)INFINITY;
    sil_fill_records(&system->records, position);
    sil_find_idle_rate(system);
}

void sil_set_seed(sil_system *system, uint64_t seed) {
    system->seed = seed;
    sil_seed_plan(&system->plan, seed, system->desc.seed_salt);
}

void sil_adopt_desc(sil_system *system, const sil_desc *desc) {
    system->desc = *desc;
    system->plan = sil_make_plan(desc, system->seed);
    system->has_desc = true;
    system->is_world = desc->simulation_space == SIL_SPACE_WORLD;
}

bool sil_play(sil_system *system, const sil_desc *desc, double now, sil_vec2 position) {
    sil_error error;
    if (!sil_try_validate(desc, &error)) {
        sil_report_misuse(&system->host, error.message);
        return false;
    }
    const bool is_world = desc->simulation_space == SIL_SPACE_WORLD;
    const uint32_t record_count = is_world ? sil_get_particle_count(desc) : 0;
    if (!check_start(system, now, position) ||
        !sil_resize_records(&system->records, record_count, &system->host)) {
        return false;
    }
    sil_adopt_desc(system, desc);
    start(system, now, position);
    return true;
}

void sil_restart(sil_system *system, double now, sil_vec2 position) {
    if (system->has_desc && check_start(system, now, position)) {
        start(system, now, position);
    }
}

void sil_stop(sil_system *system) {
    system->is_stopped = true;
}

void sil_end_births(sil_system *system, double time) {
    sil_schedule *const schedule = &system->plan.schedule;
    const int64_t births = sil_births_by(schedule, time);
    schedule->last_birth = births > 0 ? sil_birth_time(schedule, births - 1) : -(double)INFINITY;
    system->has_stopped_emitting = true;
}

void sil_stop_emitting(sil_system *system) {
    if (system->has_desc) {
        sil_end_births(system, system->step.time);
    }
}

void sil_teleport(sil_system *system, sil_vec2 position) {
    if (check_position(system, position)) {
        system->step.previous_position = position;
        system->step.position = position;
        if (system->step.time < 0) {
            system->start_position = position;
        }
    }
}

bool sil_is_finished(const sil_system *system) {
    return !system->has_desc || system->is_stopped ||
           sil_is_spent(&system->plan, system->step.time);
}

bool sil_is_enabled(const sil_system *system) {
    if (system->has_stopped_emitting || system->desc.auto_disable_when_finished) {
        return !sil_is_finished(system);
    }
    return system->has_desc && !system->is_stopped;
}

bool sil_has_desc(const sil_system *system) {
    return system->has_desc;
}

sil_desc sil_get_desc(const sil_system *system) {
    return system->desc;
}

sil_vec2 sil_get_position(const sil_system *system, float alpha) {
    return sil_emitter_back(&system->step, 1 - (double)alpha);
}

uint32_t sil_get_record_count(const sil_system *system) {
    return system->records.count;
}

size_t sil_get_state_bytes(const sil_system *system) {
    return offsetof(sil_system, simd) + system->records.count * (2 * sizeof(float));
}

void sil_set_layer(sil_system *system, int32_t layer, float z_offset) {
    system->layer = layer;
    system->z_offset = z_offset;
}

int32_t sil_get_layer(const sil_system *system) {
    return system->layer;
}

float sil_get_z_offset(const sil_system *system) {
    return system->z_offset;
}
