// Completing a step.
#include "particles/system/birth_records.h"

static void record_step(sil_system *system, sil_deaths_fn *report, void *user) {
    const sil_move move = sil_last_move(system);
    for (int i = 0; system->has_records && i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        if (track->records.count > 0) {
            sil_capture_step(system, track, &move);
        }
    }
    if (report != NULL) {
        sil_report_deaths(system, report, user);
    }
}

static void take_stride(sil_system *system, bool has_aged) {
    const sil_step *const step = &system->step;
    const double x = (double)step->position.x - (double)step->previous_position.x;
    const double y = (double)step->position.y - (double)step->previous_position.y;
    const double length = has_aged && system->counts_distance ? sqrt(x * x + y * y) : 0;
    const sil_stride last = system->stride;
    system->stride =
        (sil_stride){last.current, system->controls, last.distance, last.distance + length};
}

bool sil_update_with_deaths(sil_system *system, double now, sil_vec2 position,
                            sil_deaths_fn *report, void *user) {
    sil_step *const step = &system->step;
    const bool ages = system->track_count > 0 && !sil_is_frozen(system);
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
    if (step->time < 0 && time >= 0) {
        const sil_move first = sil_first_move(system);
        *step = first.step;
        system->stride = first.stride;
        sil_fill_records(system, &first);
    }
    *step = (sil_step){step->time, time, step->position, position};
    system->clock.now = now;
    const bool has_aged = !system->is_stopped && time > step->previous_time && time > 0;
    if (system->uses_stride) {
        take_stride(system, has_aged);
    }
    if (has_aged && (system->has_records || report != NULL)) {
        record_step(system, report, user);
    }
    return true;
}

// A game may hold thousands of systems, so the common case is kept to one cache line and a few
// instructions. It only recognises work that the general one would do in the same way.
bool sil_update(sil_system *system, double now, sil_vec2 position) {
    sil_clock *const clock = &system->clock;
    sil_step *const step = &system->step;
    const double elapsed = clock->anchor_elapsed + (now - clock->anchor_now) * clock->idle_rate;
    const double whole = 0x1p52; // Adding it rounds any count below it.
    const double time = (elapsed * SIL_CLOCK_RATE + whole) - whole;
    if (!(time < whole && time > step->time && step->time >= 0 &&
          fabsf(position.x) + fabsf(position.y) < (float)SIL_MAX_COORDINATE)) {
        return sil_update_with_deaths(system, now, position, NULL, NULL);
    }
    *step = (sil_step){step->time, time, step->position, position};
    clock->now = now;
    return true;
}
