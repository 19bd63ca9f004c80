// Hot reload: the new version is built beside the running one, and brought to the same tick.
#include <math.h>
#include <string.h>

#include "player/effect_summary.h"
#include "player/simulation_private.h"
#include "scene/catch_up.h"
#include "scene/state.h"

static bool history_reaches(const sil_emitter_history *history, uint64_t age) {
    return age > 0 && age == history->last;
}

static sil_emitter_state state_of(const sil_system *system, sil_vec2 position) {
    return (sil_emitter_state){.position = position,
                               .rotation_degrees = sil_get_rotation(system),
                               .scale = sil_get_scale(system),
                               .amount = sil_get_amount(system)};
}

void sil_extend_history(sil_emitter_history *history, const sil_system *system, uint64_t age) {
    const sil_vec2 from = sil_get_position(system, 0);
    const sil_vec2 to = sil_get_position(system, 1);
    if (!history_reaches(history, age - 1)) {
        history->first = age - 1;
        history->states[history->first % SIL_HISTORY_TICKS] = state_of(system, from);
    }
    const sil_emitter_state before = history->states[(age - 1) % SIL_HISTORY_TICKS];
    const double across = (double)to.x - (double)from.x;
    const double up = (double)to.y - (double)from.y;
    sil_emitter_state state = state_of(system, to);
    state.teleported = from.x != before.position.x || from.y != before.position.y;
    state.distance = before.distance + sqrt(across * across + up * up);
    history->states[age % SIL_HISTORY_TICKS] = state;
    history->last = age;
    if (age - history->first == SIL_HISTORY_TICKS) {
        history->first++;
    }
}

static sil_emitter_state history_at(const sil_emitter_history *history, uint64_t age) {
    if (age >= history->first) {
        return history->states[(age < history->last ? age : history->last) % SIL_HISTORY_TICKS];
    }
    sil_emitter_state oldest = history->states[history->first % SIL_HISTORY_TICKS];
    oldest.distance *= (double)age / (double)history->first;
    return oldest;
}

static void locate_in_history(double now, sil_emitter_state *state, void *history) {
    *state = history_at(history, (uint64_t)llround(fmax(now, 0) * SIL_TICKS_PER_SECOND));
}

typedef struct reload_job {
    sil_simulation *old, *next;
    const sil_scene_file *file;
    bool keeps_field, keeps_steered; // The new version of the file has not changed them.
} reload_job;

// A change of space prewarms the steered effect, even if its file does not ask for that.
static bool was_prewarmed(const sil_simulation *old, const sil_scene *running) {
    const sil_effect *written = &old->copy.effects[old->steered].effect;
    const sil_system *system = sil_scene_get_system(running, old->steered);
    for (int index = 0; index < written->count; index++) {
        if (sil_get_emitter(system, index)->prewarm && !written->emitters[index].prewarm) {
            return true;
        }
    }
    return false;
}

static sil_scene *start_scene(const reload_job *job, const sil_scene *running, sil_error *error) {
    sil_species species[SIL_MAX_SPECIES];
    sil_field_def field = job->keeps_field
                              ? sil_field_as_it_is(sil_scene_get_field(running), species)
                              : job->file->def.field;
    field.host = job->next->host;
    const sil_vec2 drift = job->keeps_field ? sil_scene_get_drift(running) : (sil_vec2){0, 0};
    return sil_resume_scene_copy(&job->next->copy, field, drift,
                                 job->old->tick - sil_scene_get_tick(running), error);
}

static void apply_to(sil_scene *scene, size_t system, sil_command command) {
    command.system = system;
    sil_scene_apply(scene, &command, NULL);
}

// Repeats the commands that the steered system has had since the last tick. None can fail, since
// the old system accepted them.
static void repeat_commands(sil_scene *scene, size_t steered, const sil_system *old,
                            const sil_scene_system_def *latest) {
    const sil_vec2 is = sil_get_position(sil_scene_get_system(scene, steered), 1);
    const sil_vec2 was = sil_get_position(old, 1);
    const bool has_jumped = is.x != was.x || is.y != was.y;
    if (has_jumped) {
        apply_to(scene, steered, (sil_command){.type = SIL_COMMAND_TELEPORT, .position = was});
    }
    apply_to(scene, steered, (sil_command){.type = SIL_COMMAND_MOVE, .position = latest->position});
    apply_to(scene, steered,
             (sil_command){.type = SIL_COMMAND_SET_ROTATION, .value = latest->rotation_degrees});
    apply_to(scene, steered, (sil_command){.type = SIL_COMMAND_SET_SCALE, .value = latest->scale});
    apply_to(scene, steered,
             (sil_command){.type = SIL_COMMAND_SET_AMOUNT, .value = latest->amount});
}

// The steered system starts where its history does, and follows that to the present.
static sil_scene *follow_steered(const reload_job *job, const sil_scene *running,
                                 sil_error *error) {
    sil_emitter_history *const history = &job->old->history;
    const size_t index = job->next->steered;
    sil_scene_system_def *steered = &job->next->copy.systems[index];
    const sil_scene_system_def latest = *steered;
    const bool has_history = history_reaches(history, sil_scene_get_age(running, index));
    if (has_history) {
        const sil_emitter_state start = history_at(history, 0);
        steered->position = start.position;
        steered->rotation_degrees = start.rotation_degrees;
        steered->scale = start.scale;
        steered->amount = start.amount;
    }
    sil_scene *scene = start_scene(job, running, error);
    *steered = latest;
    if (scene != NULL) {
        const sil_emitter_path path = {locate_in_history, history, 1.0 / SIL_TICKS_PER_SECOND, 0};
        sil_catch_up(scene, running, index, has_history ? &path : NULL);
        repeat_commands(scene, index, sil_scene_get_system(running, index), &latest);
    }
    return scene;
}

static sil_scene *stand_still(const reload_job *job, const sil_scene *running, sil_error *error) {
    sil_scene *scene = start_scene(job, running, error);
    if (scene != NULL) {
        sil_catch_up(scene, running, 0, NULL);
    }
    return scene;
}

static bool build_scene(const reload_job *job, sil_space space, sil_error *error) {
    const sil_simulation *old = job->old;
    sil_simulation *next = job->next;
    const sil_scene *running = old->scenes[old->scenes[space] != NULL ? space : old->space];
    if (next->copy.count == 0) {
        next->scenes[space] = stand_still(job, running, error);
        return next->scenes[space] != NULL;
    }
    const sil_effect *written = &next->copy.effects[next->steered].effect;
    const sil_effect effect =
        sil_effect_in_space(written, space, old->copy.count > 0 && was_prewarmed(old, running));
    next->copy.systems[next->steered].effect = &effect;
    const bool has_own_path =
        job->keeps_steered && next->copy.systems[next->steered].anchor[0] == '\0';
    next->scenes[space] = (has_own_path ? follow_steered : stand_still)(job, running, error);
    next->copy.systems[next->steered].effect = written;
    return next->scenes[space] != NULL;
}

static void keep_steered(const sil_simulation *old, sil_simulation *next) {
    const sil_scene_system_def *was = &old->copy.systems[old->steered];
    sil_scene_system_def *steered = &next->copy.systems[next->steered];
    steered->position = was->position;
    memcpy(steered->anchor, was->anchor, sizeof steered->anchor);
    steered->rotation_degrees = was->rotation_degrees;
    steered->scale = was->scale;
    steered->amount = was->amount;
    next->figure_eight = old->figure_eight;
    next->on_figure_eight = old->on_figure_eight;
    next->history = old->history;
}

bool sil_reload_simulation(sil_simulation *simulation, const sil_scene_file *file,
                           sil_error *error) {
    sil_simulation next;
    if (!sil_prepare_simulation(&next, &simulation->host, file, error)) {
        return false;
    }
    // An effect's file says nothing of the emitter's place or the seed, and of the field only
    // which species it needs.
    const bool is_effect = simulation->is_single_effect && next.is_single_effect;
    if (is_effect) {
        const sil_field_def field =
            sil_field_get_def(sil_scene_get_field(simulation->scenes[simulation->space]));
        const sil_effect *const effect = &file->effects[0].effect;
        if (sil_check_deposit_species(&field, effect->emitters, effect->count, NULL)) {
            next.copy.field_hash = simulation->copy.field_hash;
        }
        next.copy.steered_hash = simulation->copy.steered_hash;
        next.copy.systems[0].seed = simulation->copy.systems[0].seed;
    }
    const bool both_have_systems = simulation->copy.count > 0 && next.copy.count > 0;
    const reload_job job = {simulation, &next, file,
                            next.copy.field_hash == simulation->copy.field_hash,
                            both_have_systems && next.steered == simulation->steered &&
                                next.copy.steered_hash == simulation->copy.steered_hash};
    if (job.keeps_steered) {
        keep_steered(simulation, &next);
    }
    // The user's choice of space stays, unless the file's own has changed or rules it out.
    const bool has_choice =
        both_have_systems &&
        sil_key_that_needs_world(&next.copy.effects[next.steered].effect, &file->def.field) == NULL;
    if (has_choice &&
        next.space == sil_space_of_effect(&simulation->copy.effects[simulation->steered].effect)) {
        next.space = simulation->space;
    }
    next.tick = simulation->tick;
    next.stopped = simulation->stopped;
    for (size_t index = 0; index < next.copy.count && index < simulation->copy.count; index++) {
        next.idle_ticks[index] = simulation->idle_ticks[index];
    }

    const bool compares = has_choice && sil_simulation_get_state(simulation).comparing;
    const bool built = compares ? build_scene(&job, SIL_SPACE_LOCAL, error) &&
                                      build_scene(&job, SIL_SPACE_WORLD, error)
                                : build_scene(&job, next.space, error);
    sil_unload_simulation(built ? simulation : &next);
    if (built) {
        *simulation = next;
    }
    return built;
}
