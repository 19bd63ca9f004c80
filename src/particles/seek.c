// Jumping to a time: the steps that matter are rebuilt from the caller's path, and no others.
#include "core/host.h"
#include "particles/state.h"

typedef struct path_walk {
    const sil_system *system;
    const sil_emitter_path *path;
    double now, time; // The target, on the caller's clock and in counts.
    sil_step last;    // The step found last, whose end the next one may share.
    bool failed;
} path_walk;

static double update_now(const path_walk *walk, int64_t update) {
    return walk->path->first_update + (double)update * walk->path->interval;
}

static double update_time(const path_walk *walk, int64_t update) {
    return sil_seconds_to_counts(sil_elapsed_at(&walk->system->clock, update_now(walk, update)));
}

static int64_t first_update_from(const path_walk *walk, double time) {
    const double now = sil_get_clock_time(walk->system, time / SIL_CLOCK_RATE);
    int64_t update = (int64_t)((now - walk->path->first_update) / walk->path->interval);
    while (update_time(walk, update) >= time) {
        update--;
    }
    while (update_time(walk, update) < time) {
        update++;
    }
    return update;
}

static sil_emitter_state locate(path_walk *walk, double now) {
    sil_emitter_state state = {0};
    walk->path->locate(now, &state, walk->path->user);
    if (!walk->failed && !sil_is_coordinate(state.position)) {
        sil_refuse_position(walk->system, state.position);
        walk->failed = true;
    }
    return walk->failed ? (sil_emitter_state){0} : state;
}

// The step in which `time` falls, for rising times from above 0 up to the target.
static const sil_step *step_around(path_walk *walk, double time) {
    if (time <= walk->last.time) {
        return &walk->last;
    }
    const int64_t update = first_update_from(walk, time);
    const bool is_last = update_time(walk, update) >= walk->time;
    sil_step step = {
        .previous_time = fmax(update_time(walk, update - 1), 0),
        .time = is_last ? walk->time : update_time(walk, update),
    };
    step.previous_position = step.previous_time == walk->last.time
                                 ? walk->last.position
                                 : locate(walk, update_now(walk, update - 1)).position;
    const sil_emitter_state end = locate(walk, is_last ? walk->now : update_now(walk, update));
    step.position = end.position;
    if (end.teleported) {
        step.previous_position = end.position;
    }
    walk->last = step;
    return &walk->last;
}

static void rebuild_records(sil_system *system, path_walk *walk) {
    const sil_schedule *const schedule = &system->plan.schedule;
    const sil_births in_slots = sil_births_in_slots(schedule, walk->time);
    const int64_t at_start = sil_births_by(schedule, 0);
    if (in_slots.first < at_start) {
        sil_fill_records(&system->records, system->start_position);
    }
    int64_t birth = in_slots.first > at_start ? in_slots.first : at_start;
    while (birth < in_slots.end) {
        const sil_step *const step = step_around(walk, sil_birth_time(schedule, birth));
        birth = sil_capture_births(system, step, birth);
    }
}

// Updates must be far enough apart for both clocks to tell them apart.
static bool check_path(const sil_system *system, const sil_emitter_path *path, double now) {
    const sil_host *const host = &system->host;
    if (path->locate == NULL) {
        sil_report_misuse(host, "locate is NULL; a path needs it, and a still emitter no path");
        return false;
    }
    if (!isfinite(path->first_update)) {
        return sil_refuse_number(host, "first_update", path->first_update, "finite");
    }
    const double farthest =
        fmax(fmax(fabs(now), fabs(path->first_update)), fabs(sil_get_clock_time(system, 0)));
    const double shortest = fmax(1e-6 / system->clock.rate, 1e-14 * farthest);
    return (path->interval >= shortest && path->interval <= SIL_MAX_SECONDS) ||
           sil_refuse_number(host, "interval", path->interval,
                             "at least 1e-6 / the last time scale above 0, and 1e-14 of the clock");
}

static void stand_still(sil_system *system, double time, sil_vec2 position) {
    system->step = (sil_step){time, time, position, position};
    sil_fill_records(&system->records, position);
}

static bool follow(sil_system *system, const sil_emitter_path *path, double now, double time) {
    path_walk walk = {system, path, now, time, {.position = system->start_position}, false};
    if (system->is_world && !system->is_stopped) {
        rebuild_records(system, &walk);
    }
    system->step = *step_around(&walk, time);
    system->is_stopped |= walk.failed;
    return !walk.failed;
}

bool sil_seek(sil_system *system, double now, const sil_emitter_path *path) {
    const double elapsed = sil_elapsed_at(&system->clock, now);
    if (!system->has_desc) {
        return isfinite(now) || sil_refuse_time(system, now);
    }
    if (!(fabs(elapsed) <= SIL_MAX_SECONDS)) {
        return sil_refuse_time(system, now);
    }
    if (path != NULL && !check_path(system, path, now)) {
        return false;
    }
    // Scrubbing a paused effect does not move the caller's clock, from which it will resume.
    if (!sil_is_frozen(system)) {
        system->clock.now = now;
    }
    const double time = sil_seconds_to_counts(elapsed);
    if (path != NULL && time > 0) {
        return follow(system, path, now, time);
    }
    stand_still(system, time, path != NULL ? system->start_position : system->step.position);
    return true;
}
