#include "cli/play_effect.h"

#include <math.h>

#include "cli/report.h"
#include "core/error.h"
#include "particles/desc/desc.h"
#include "player/effect_summary.h"
#include "sillage/scene.h"

// Sets the controls for the next update, and returns its position.
static sil_vec2 steer(sil_system *system, const sil_path *path, double time) {
    const sil_emitter_state state = sil_path_at(path, time);
    sil_set_rotation(system, state.rotation_degrees);
    sil_set_scale(system, state.scale);
    sil_set_amount(system, state.amount);
    return state.position;
}

sil_system *start_system(const sil_effect *effect, uint64_t seed, const sil_path *path,
                         sil_world *world, const sil_host *host, sil_error *error) {
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    def.seed = seed;
    sil_system *const system = sil_create_system(&def);
    if (system != NULL) {
        sil_set_world(system, world);
    }
    if (system == NULL || !sil_play_effect(system, effect, 0, steer(system, path, 0))) {
        sil_destroy_system(system);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for the effect");
        return NULL;
    }
    return system;
}

void step_system(sil_system *system, const sil_path *path, double time) {
    sil_update(system, time, steer(system, path, time));
}

void step_with_events(sil_system *system, const sil_path *path, double time, sil_event_fn *listener,
                      void *user) {
    sil_update_with_events(system, time, steer(system, path, time), listener, user);
}

// No particle that is alive descends from a birth longer ago than this.
static double history_seconds(const sil_effect *effect) {
    double seconds = 0;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        seconds += (double)sil_longest_stay(desc);
        if (desc->on_death[0] != '\0' || desc->on_hit[0] != '\0') {
            seconds += desc->delay_seconds + desc->duration_seconds +
                       desc->repeat.interval_seconds * desc->repeat.count;
        }
    }
    return seconds;
}

// Skips the updates that cannot change the result: those before and after the path, where the
// emitter stands still, and those before the oldest birth that still matters. Emission by distance
// needs the whole path.
static void follow_path(sil_system *system, const sil_path *path, double end) {
    sil_effect effect;
    sil_get_effect(system, &effect);
    const double oldest_birth =
        sil_any_emits_by_distance(&effect) ? 0 : end - history_seconds(&effect);
    const double from = fmax(oldest_birth, path->points[0].t);
    const double until = fmin(end, path->points[path->count - 1].t + 3.0 / SIL_TICKS_PER_SECOND);
    const uint64_t first = (uint64_t)fmax(1, fmin(from, until) * SIL_TICKS_PER_SECOND - 2);
    cli_progress progress = start_progress(
        "updates", (uint64_t)fmax(0, until * SIL_TICKS_PER_SECOND + 1 - (double)first));
    for (uint64_t tick = first; (double)tick / SIL_TICKS_PER_SECOND < until; tick++) {
        step_system(system, path, (double)tick / SIL_TICKS_PER_SECOND);
        show_progress(&progress, tick - first);
    }
    end_progress(&progress);
}

void advance_system(sil_system *system, const sil_path *path, double time) {
    if (path->count > 0 && sil_get_record_count(system) > 0) {
        follow_path(system, path, time);
    }
    if (time > 0) {
        step_system(system, path, time);
    }
}
