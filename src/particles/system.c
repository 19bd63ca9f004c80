// A system's life cycle.
#include "sillage/system.h"

#include "core/error.h"
#include "core/host.h"
#include "particles/state.h"

sil_system_def sil_default_system_def(void) {
    return (sil_system_def){.host = sil_default_host()};
}

sil_system *sil_create_system(const sil_system_def *def) {
    sil_system *const system = sil_allocate(&def->host, 1, sizeof *system);
    if (system != NULL) {
        *system = (sil_system){
            .seed = def->seed,
            .layer = def->layer,
            .z_offset = def->z_offset,
            .simd = sil_best_simd(def->host.simd_cap),
            .host = def->host,
            .desc = sil_default_desc(),
        };
    }
    return system;
}

void sil_destroy_system(sil_system *system) {
    if (system != NULL) {
        sil_release(&system->host, system->records.x);
        sil_release(&system->host, system);
    }
}

static bool refuse_position(const sil_system *system, sil_vec2 position) {
    sil_error error;
    sil_set_error(&error, "position is [%s, %s]; each number must be from -%g to %g",
                  sil_float_text(position.x).text, sil_float_text(position.y).text,
                  SIL_MAX_COORDINATE, SIL_MAX_COORDINATE);
    sil_report_misuse(&system->host, error.message);
    return false;
}

static bool refuse_time(const sil_system *system, double now) {
    sil_error error;
    sil_set_error(&error, "now is %s; it must be finite, and within %g seconds of the start",
                  sil_double_text(now).text, SIL_MAX_SECONDS);
    sil_report_misuse(&system->host, error.message);
    return false;
}

static bool check_position(const sil_system *system, sil_vec2 position) {
    const float limit = (float)SIL_MAX_COORDINATE;
    return (fabsf(position.x) <= limit && fabsf(position.y) <= limit) ||
           refuse_position(system, position);
}

static bool check_start(const sil_system *system, double now, sil_vec2 position) {
    return (isfinite(now) || refuse_time(system, now)) && check_position(system, position);
}

static void start(sil_system *system, double now, sil_vec2 position) {
    system->start = now;
    system->step = (sil_step){.previous_position = position, .position = position};
    system->is_stopped = false;
    sil_fill_records(&system->records, position);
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
    system->desc = *desc;
    system->plan = sil_make_plan(desc, system->seed);
    system->has_desc = true;
    system->is_world = is_world;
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

bool sil_update_with_deaths(sil_system *system, double now, sil_vec2 position,
                            sil_deaths_fn *report, void *user) {
    const double elapsed = system->has_desc ? now - system->start : 0;
    if (!(fabs(elapsed) <= SIL_MAX_SECONDS)) {
        return refuse_time(system, now);
    }
    const double time = rint(elapsed * SIL_CLOCK_RATE);
    if (!check_position(system, position) || time < system->step.time) {
        return false;
    }
    system->step = (sil_step){system->step.time, time, system->step.position, position};
    if (!system->is_stopped && time > system->step.previous_time) {
        if (report != NULL) {
            sil_report_deaths(system, report, user);
        }
        if (system->is_world) {
            sil_capture_births(system);
        }
    }
    return true;
}

bool sil_update(sil_system *system, double now, sil_vec2 position) {
    return sil_update_with_deaths(system, now, position, NULL, NULL);
}

void sil_teleport(sil_system *system, sil_vec2 position) {
    if (check_position(system, position)) {
        system->step.previous_position = position;
        system->step.position = position;
    }
}

bool sil_is_enabled(const sil_system *system) {
    return system->has_desc && !system->is_stopped &&
           !(system->desc.auto_disable_when_finished &&
             sil_is_spent(&system->plan, system->step.time));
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

double sil_get_elapsed(const sil_system *system) {
    return system->step.time / SIL_CLOCK_RATE;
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
