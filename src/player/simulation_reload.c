// A new version of what plays, built beside the stage and brought to its time.
#include "player/effect_summary.h"
#include "player/simulation_parts.h"
#include "scene/catch_up.h"

typedef struct reload {
    sil_simulation *old, *next;
    const sil_scene_file *file;
    bool keeps_field, keeps_steered;
} reload;

// A change of space prewarms the lead, which its file knows nothing of.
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

static sil_scene *start_scene(const reload *job, const sil_scene *running, sil_error *error) {
    sil_field_def field =
        job->keeps_field ? sil_field_as_it_is(sil_scene_get_field(running)) : job->file->def.field;
    field.host = job->next->host;
    return sil_resume_scene_copy(&job->next->copy, field,
                                 job->old->tick - sil_scene_get_tick(running), error);
}

static void tell(sil_scene *scene, size_t system, sil_command command) {
    command.system = system;
    sil_scene_apply(scene, &command, NULL);
}

// Gives the lead what it has been told since the last tick. The old one accepted all of it.
static void repeat_commands(sil_scene *scene, size_t steered, const sil_system *old,
                            const sil_scene_system_def *told) {
    const sil_vec2 is = sil_get_position(sil_scene_get_system(scene, steered), 1);
    const sil_vec2 was = sil_get_position(old, 1);
    const bool has_jumped = is.x != was.x || is.y != was.y;
    if (has_jumped) {
        tell(scene, steered, (sil_command){.type = SIL_COMMAND_TELEPORT, .position = was});
    }
    tell(scene, steered, (sil_command){.type = SIL_COMMAND_MOVE, .position = told->position});
    tell(scene, steered,
         (sil_command){.type = SIL_COMMAND_SET_ROTATION, .value = told->rotation_degrees});
    tell(scene, steered, (sil_command){.type = SIL_COMMAND_SET_SCALE, .value = told->scale});
    tell(scene, steered, (sil_command){.type = SIL_COMMAND_SET_AMOUNT, .value = told->amount});
}

// The lead starts where its trail does, and follows it.
static sil_scene *follow_steered(const reload *job, const sil_scene *running, sil_error *error) {
    const size_t index = job->next->steered;
    sil_scene_system_def *steered = &job->next->copy.systems[index];
    const sil_scene_system_def told = *steered;
    const bool has_trail =
        sil_history_reaches(&job->old->history, sil_scene_get_age(running, index));
    if (has_trail) {
        const sil_emitter_state start = sil_history_at(&job->old->history, 0);
        steered->position = start.position;
        steered->rotation_degrees = start.rotation_degrees;
        steered->scale = start.scale;
        steered->amount = start.amount;
    }
    sil_scene *scene = start_scene(job, running, error);
    *steered = told;
    if (scene != NULL) {
        const sil_emitter_path path = sil_path_of_history(&job->old->history);
        sil_catch_up(scene, running, index, has_trail ? &path : NULL);
        repeat_commands(scene, index, sil_scene_get_system(running, index), &told);
    }
    return scene;
}

static sil_scene *stand_still(const reload *job, const sil_scene *running, sil_error *error) {
    sil_scene *scene = start_scene(job, running, error);
    if (scene != NULL) {
        sil_catch_up(scene, running, 0, NULL);
    }
    return scene;
}

static bool build_scene(const reload *job, sil_space space, sil_error *error) {
    const sil_simulation *old = job->old;
    sil_simulation *next = job->next;
    const sil_scene *running = old->scenes[old->scenes[space] != NULL ? space : old->space];
    if (next->copy.count == 0) {
        next->scenes[space] = stand_still(job, running, error);
        return next->scenes[space] != NULL;
    }
    const sil_effect *written = &next->copy.effects[next->steered].effect;
    sil_effect effect = *written;
    sil_move_to_space(&effect, space);
    if (old->copy.count > 0 && was_prewarmed(old, running)) {
        sil_prewarm_effect(&effect);
    }
    next->copy.systems[next->steered].effect = &effect;
    next->scenes[space] = (job->keeps_steered ? follow_steered : stand_still)(job, running, error);
    next->copy.systems[next->steered].effect = written;
    return next->scenes[space] != NULL;
}

static void keep_steered(const sil_simulation *old, sil_simulation *next) {
    const sil_scene_system_def *was = &old->copy.systems[old->steered];
    sil_scene_system_def *steered = &next->copy.systems[next->steered];
    steered->position = was->position;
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
    // An effect's file says nothing of the field, the emitter's place or the seed.
    const bool is_effect = simulation->is_single_effect && next.is_single_effect;
    if (is_effect) {
        next.marks = simulation->marks;
        next.copy.systems[0].seed = simulation->copy.systems[0].seed;
    }
    const bool has_leads = simulation->copy.count > 0 && next.copy.count > 0;
    const reload job = {simulation, &next, file, next.marks.field == simulation->marks.field,
                        has_leads && next.steered == simulation->steered &&
                            next.marks.steered == simulation->marks.steered};
    if (job.keeps_steered) {
        keep_steered(simulation, &next);
    }
    if (has_leads &&
        next.space == sil_space_of_effect(&simulation->copy.effects[simulation->steered].effect)) {
        next.space = simulation->space;
    }
    next.tick = simulation->tick;
    next.stopped = simulation->stopped;
    for (size_t index = 0; index < next.copy.count && index < simulation->copy.count; index++) {
        next.idle_ticks[index] = simulation->idle_ticks[index];
    }

    const bool compares = has_leads && sil_simulation_get_state(simulation).comparing;
    const bool built = compares ? build_scene(&job, SIL_SPACE_LOCAL, error) &&
                                      build_scene(&job, SIL_SPACE_WORLD, error)
                                : build_scene(&job, next.space, error);
    sil_unload_simulation(built ? simulation : &next);
    if (built) {
        *simulation = next;
    }
    return built;
}
