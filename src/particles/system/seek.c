// Jumping to a time. Only the steps in which living particles were born are worked out, from the
// caller's path.
#include "core/error.h"
#include "core/host.h"
#include "particles/system/birth_records.h"

typedef struct path_walk {
    const sil_system *system;
    const sil_emitter_path *path;
    double now, time; // The target, on the caller's clock and in counts.
    sil_move last;    // The step found last, whose end the next one may share.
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

static sil_controls controls_of(const sil_emitter_state *state) {
    return (sil_controls){state->rotation_degrees, state->scale, state->amount};
}

static void refuse_path(path_walk *walk, const char *message) {
    if (!walk->failed) {
        sil_report_misuse(&walk->system->host, message);
    }
    walk->failed = true;
}

// An effect that inherits nothing still holds the controls that the game set. Its path need not
// give them, so the present ones stand in for invalid values, and for the zeros that this leaves:
//     *state = (sil_emitter_state){.position = p};
static sil_emitter_state with_unused_controls(sil_emitter_state state, sil_controls present) {
    sil_controls controls = controls_of(&state);
    if (!sil_check_controls(controls, NULL)) {
        controls = present;
    } else if (controls.scale == 0 && controls.amount == 0) {
        controls = (sil_controls){controls.rotation != 0 ? controls.rotation : present.rotation,
                                  present.scale, present.amount};
    }
    return (sil_emitter_state){.position = state.position,
                               .teleported = state.teleported,
                               .rotation_degrees = controls.rotation,
                               .scale = controls.scale,
                               .amount = controls.amount};
}

static sil_emitter_state locate(path_walk *walk, double now) {
    const sil_controls present = walk->system->controls;
    const sil_emitter_state blank = {
        .rotation_degrees = present.rotation, .scale = present.scale, .amount = present.amount};
    sil_emitter_state state = blank;
    walk->path->locate(now, &state, walk->path->user);
    sil_error error;
    if (!walk->failed && !sil_is_coordinate(state.position)) {
        sil_refuse_position(walk->system, state.position);
        walk->failed = true;
    } else if (!walk->system->uses_extras) {
        state = with_unused_controls(state, present);
    } else if (!sil_check_controls(controls_of(&state), &error)) {
        refuse_path(walk, error.message);
    } else if (!walk->system->counts_distance) {
        state.distance = 0;
    } else if (!(state.distance >= 0 && isfinite(state.distance))) {
        refuse_path(walk, "distance must be finite, and 0 or more");
    }
    return walk->failed ? blank : state;
}

static void check_distance(path_walk *walk, const sil_move *move) {
    const bool has_moved = move->step.position.x != move->step.previous_position.x ||
                           move->step.position.y != move->step.previous_position.y;
    if (walk->system->counts_distance && (move->extras.distance < move->extras.previous_distance ||
                                          (has_moved && move->extras.distance == 0))) {
        refuse_path(walk, "distance does not rise along the path; emission by distance needs the "
                          "running sum that sil_get_distance gives");
    }
}

// The step in which `time` falls. From call to call, `time` must rise from above 0 to the target.
static const sil_move *move_around(path_walk *walk, double time) {
    if (time <= walk->last.step.time) {
        return &walk->last;
    }
    const int64_t update = first_update_from(walk, time);
    const bool is_last = update_time(walk, update) >= walk->time;
    sil_move move = {
        .step = {.previous_time = fmax(update_time(walk, update - 1), 0),
                 .time = is_last ? walk->time : update_time(walk, update),
                 .previous_position = walk->last.step.position},
        .extras = {.previous = walk->last.extras.current,
                   .previous_distance = walk->last.extras.distance},
    };
    if (move.step.previous_time != walk->last.step.time) {
        const sil_emitter_state start = locate(walk, update_now(walk, update - 1));
        move.step.previous_position = start.position;
        move.extras.previous = controls_of(&start);
        move.extras.previous_distance = start.distance;
    }
    const sil_emitter_state end = locate(walk, is_last ? walk->now : update_now(walk, update));
    move.step.position = end.position;
    move.extras.current = controls_of(&end);
    move.extras.distance = end.distance;
    if (end.teleported) {
        move.step.previous_position = end.position;
        move.extras.previous = move.extras.current;
    }
    check_distance(walk, &move);
    walk->last = move;
    return &walk->last;
}

static bool is_born_by(path_walk *walk, const sil_track *root, int64_t birth, int64_t update) {
    return update_time(walk, update) >= walk->time ||
           sil_root_births(walk->system, root, 0, locate(walk, update_now(walk, update)).distance) >
               birth;
}

// The time of the update in which a birth by distance happens. Jumps of doubling length find an
// update after it, and bisection then finds the first. So a birth close to the last one costs
// little.
static double search_distance(path_walk *walk, const sil_track *root, int64_t birth) {
    const double after = nextafter(walk->last.step.time, (double)INFINITY);
    int64_t earliest = first_update_from(walk, fmin(after, walk->time));
    int64_t latest = earliest;
    for (int64_t jump = 1; !is_born_by(walk, root, birth, latest); jump *= 2) {
        earliest = latest + 1;
        latest += jump;
    }
    while (earliest < latest) {
        const int64_t middle = earliest + (latest - earliest) / 2;
        if (is_born_by(walk, root, birth, middle)) {
            latest = middle;
        } else {
            earliest = middle + 1;
        }
    }
    return fmin(update_time(walk, latest), walk->time);
}

// Rebuilds the ring as it was before the last step, and then takes that step as an update does.
static void rebuild_records(path_walk *walk, sil_track *root, const sil_move *target) {
    const sil_system *const system = walk->system;
    walk->last = sil_first_move(system);
    const sil_births kept =
        sil_latest_births(sil_births_before(system, root, target), root->records.count);
    const int64_t at_start = sil_births_after(system, root, &walk->last);
    if (kept.first == 0 || kept.first < at_start) {
        sil_fill_track(system, root, &walk->last);
    }
    int64_t birth = kept.first > at_start ? kept.first : at_start;
    while (birth < kept.end && !walk->failed) {
        const double time = sil_emits_by_distance(&root->desc)
                                ? search_distance(walk, root, birth)
                                : sil_capture_time(&root->plan.schedule, birth);
        const int64_t next = sil_capture_births(system, root, move_around(walk, time), birth);
        if (next <= birth) {
            refuse_path(walk, "locate gave two distances for one update");
        }
        birth = next;
    }
    const sil_move *const last = move_around(walk, walk->time);
    if (!walk->failed) {
        sil_capture_step(system, root, last);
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

static void arrive(sil_system *system, const sil_move *move) {
    system->step = move->step;
    system->extras = move->extras;
    system->controls = move->extras.current;
}

static void stand_still(sil_system *system, sil_move still) {
    arrive(system, &still);
    sil_fill_records(system, &still);
}

static bool follow(sil_system *system, const sil_emitter_path *path, double now, double time) {
    path_walk walk = {system, path, now, time, sil_first_move(system), false};
    // `target` has just enough of the last step to count the births before and after it.
    const double previous_time = fmax(update_time(&walk, first_update_from(&walk, time) - 1), 0);
    const sil_move target =
        system->counts_distance
            ? *move_around(&walk, time)
            : (sil_move){.step = {.previous_time = previous_time, .time = time}};
    for (int i = 0; i < system->track_count && !system->is_stopped; i++) {
        if (sil_track_at(system, i)->records.count > 0) {
            rebuild_records(&walk, sil_track_to_change(system, i), &target);
        }
    }
    arrive(system, move_around(&walk, time));
    system->is_stopped |= walk.failed;
    return !walk.failed;
}

bool sil_seek(sil_system *system, double now, const sil_emitter_path *path) {
    const double elapsed = sil_elapsed_at(&system->clock, now);
    if (system->track_count == 0) {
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
        if (!follow(system, path, now, time)) {
            return false;
        }
    } else {
        stand_still(system,
                    path != NULL
                        ? sil_standstill(time, system->start_position, system->start_controls)
                        : sil_standstill(time, system->step.position, system->controls));
    }
    sil_refresh_caches(system, false);
    return true;
}
