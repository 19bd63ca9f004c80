// Completing a step.
#include "particles/state.h"

static void record_step(sil_system *system, sil_deaths_fn *report, void *user) {
    const sil_step *const step = &system->step;
    if (report != NULL) {
        sil_report_deaths(system, report, user);
    }
    if (system->is_world) {
        sil_capture_births(system, step,
                           sil_births_by(&system->plan.schedule, step->previous_time));
    }
}

bool sil_update_with_deaths(sil_system *system, double now, sil_vec2 position,
                            sil_deaths_fn *report, void *user) {
    sil_step *const step = &system->step;
    const bool ages = system->has_desc && !sil_is_frozen(system);
    const double elapsed = sil_elapsed_at(&system->clock, now);
    if (!(ages ? fabs(elapsed) <= SIL_MAX_SECONDS : isfinite(now))) {
        return sil_refuse_time(system, now);
    }
    if (!sil_is_coordinate(position)) {
        return sil_refuse_position(system, position);
    }
    const double time = ages ? sil_seconds_to_counts(elapsed) : step->time;
    if (time < step->time) {
        return false;
    }
    // A step that crosses the start, after a seek to before it, begins there.
    *step = step->time < 0 && time >= 0 ? (sil_step){0, time, system->start_position, position}
                                        : (sil_step){step->time, time, step->position, position};
    system->clock.now = now;
    if ((system->is_world || report != NULL) && !system->is_stopped && time > step->previous_time &&
        time > 0) {
        record_step(system, report, user);
    }
    return true;
}

bool sil_update(sil_system *system, double now, sil_vec2 position) {
    return sil_update_with_deaths(system, now, position, NULL, NULL);
}
