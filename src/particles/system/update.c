// Moving a system on in time: its clock, with time scale and pause, and the update.
#include "particles/system/birth_records.h"

double sil_get_elapsed(const sil_system *system) {
    return system->step.time / SIL_CLOCK_RATE;
}

double sil_get_clock_time(const sil_system *system, double elapsed) {
    const sil_clock *const clock = &system->clock;
    return clock->anchor_now + (elapsed - clock->anchor_elapsed) / clock->rate;
}

void sil_set_clock(sil_system *system, double now) {
    if (!isfinite(now)) {
        sil_refuse_time(system, now);
        return;
    }
    system->clock.anchor_now = system->clock.now = now;
    system->clock.anchor_elapsed = sil_get_elapsed(system);
}

// Only a real change moves the anchor, so that setting the same value every frame adds no rounding.
static void change_pace(sil_system *system, double rate, bool is_paused, bool has_zero_scale) {
    const bool resumes = sil_is_frozen(system) && !is_paused && !has_zero_scale;
    if (resumes || rate != system->clock.rate) {
        system->clock.rate = rate;
        sil_set_clock(system, system->clock.now);
    }
    system->is_paused = is_paused;
    system->has_zero_scale = has_zero_scale;
    sil_find_idle_rate(system);
}

bool sil_check_time_scale(const sil_host *host, double scale) {
    return (scale >= 0 && scale <= SIL_FASTEST_CLOCK) ||
           sil_refuse_number(host, "scale", scale, "from 0 to 1e6");
}

void sil_set_time_scale(sil_system *system, double scale) {
    if (!sil_check_time_scale(&system->host, scale)) {
        return;
    }
    const bool runs = sil_is_clock_rate(scale);
    change_pace(system, runs ? scale : system->clock.rate, system->is_paused, !runs);
}

double sil_get_time_scale(const sil_system *system) {
    return system->has_zero_scale ? 0 : system->clock.rate;
}

void sil_set_paused(sil_system *system, bool paused) {
    change_pace(system, system->clock.rate, paused, system->has_zero_scale);
}

bool sil_is_paused(const sil_system *system) {
    return system->is_paused;
}

static void update_extras(sil_system *system, bool has_aged) {
    const sil_step *const step = &system->step;
    const double x = (double)step->position.x - (double)step->previous_position.x;
    const double y = (double)step->position.y - (double)step->previous_position.y;
    const double length = has_aged && system->counts_distance ? sqrt(x * x + y * y) : 0;
    const sil_step_extras last = system->extras;
    system->extras =
        (sil_step_extras){last.current, system->controls, last.distance, last.distance + length};
}

bool sil_update_and_report(sil_system *system, double now, sil_vec2 position,
                           const sil_listeners *listeners) {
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
        system->extras = first.extras;
        sil_fill_records(system, &first);
    }
    *step = (sil_step){step->time, time, step->position, position};
    system->clock.now = now;
    const bool has_aged = !system->is_stopped && time > step->previous_time && time > 0;
    if (system->uses_extras) {
        update_extras(system, has_aged);
    }
    if (has_aged && system->has_records) {
        sil_capture_last_step(system);
    }
    if (system->meets_world || system->wants_push_cache) {
        sil_refresh_caches(system, true);
    }
    if (has_aged && (listeners->deaths != NULL || listeners->events != NULL)) {
        sil_report_step(system, listeners);
    }
    return true;
}

bool sil_update_with_deaths(sil_system *system, double now, sil_vec2 position,
                            sil_deaths_fn *report, void *user) {
    return sil_update_and_report(system, now, position,
                                 &(sil_listeners){.deaths = report, .deaths_user = user});
}

bool sil_update_with_events(sil_system *system, double now, sil_vec2 position, sil_event_fn *report,
                            void *user) {
    return sil_update_and_report(system, now, position,
                                 &(sil_listeners){.events = report, .events_user = user});
}

// A game may hold thousands of systems, so the common case is kept to one cache line and a few
// instructions. It gives the same result as `sil_update_with_deaths`, which takes all other cases.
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
