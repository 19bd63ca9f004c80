// A new version of what plays, built beside the stage and brought to its time.
#include "app/stage_parts.h"
#include "app/traits.h"
#include "scene/catch_up.h"

typedef struct reload {
    sil_stage *old, *next;
    const sil_scene_file *file;
    bool keeps_field, keeps_lead;
} reload;

// A change of space prewarms the lead, which its file knows nothing of.
static bool was_prewarmed(const sil_stage *old, const sil_scene *running) {
    const sil_effect *written = &old->cast.effects[old->lead].effect;
    const sil_system *system = sil_scene_get_system(running, old->lead);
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
    return sil_resume_cast(&job->next->cast, field, job->old->tick - sil_scene_get_tick(running),
                           error);
}

static void tell(sil_scene *scene, size_t system, sil_command command) {
    command.system = system;
    sil_scene_apply(scene, &command, NULL);
}

// Gives the lead what it has been told since the last tick. The old one accepted all of it.
static void repeat_commands(sil_scene *scene, size_t lead, const sil_system *old,
                            const sil_scene_system_def *told) {
    const sil_vec2 is = sil_get_position(sil_scene_get_system(scene, lead), 1);
    const sil_vec2 was = sil_get_position(old, 1);
    const bool has_jumped = is.x != was.x || is.y != was.y;
    if (has_jumped) {
        tell(scene, lead, (sil_command){.type = SIL_COMMAND_TELEPORT, .position = was});
    }
    tell(scene, lead, (sil_command){.type = SIL_COMMAND_MOVE, .position = told->position});
    tell(scene, lead,
         (sil_command){.type = SIL_COMMAND_SET_ROTATION, .value = told->rotation_degrees});
    tell(scene, lead, (sil_command){.type = SIL_COMMAND_SET_SCALE, .value = told->scale});
    tell(scene, lead, (sil_command){.type = SIL_COMMAND_SET_AMOUNT, .value = told->amount});
}

// The lead starts where its trail does, and follows it.
static sil_scene *follow_lead(const reload *job, const sil_scene *running, sil_error *error) {
    const size_t index = job->next->lead;
    sil_scene_system_def *lead = &job->next->cast.systems[index];
    const sil_scene_system_def told = *lead;
    const bool has_trail = sil_trail_reaches(&job->old->trail, sil_scene_get_age(running, index));
    if (has_trail) {
        const sil_emitter_state start = sil_trail_at(&job->old->trail, 0);
        lead->position = start.position;
        lead->rotation_degrees = start.rotation_degrees;
        lead->scale = start.scale;
        lead->amount = start.amount;
    }
    sil_scene *scene = start_scene(job, running, error);
    *lead = told;
    if (scene != NULL) {
        const sil_emitter_path path = sil_path_of_trail(&job->old->trail);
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
    const sil_stage *old = job->old;
    sil_stage *next = job->next;
    const sil_scene *running = old->scenes[old->scenes[space] != NULL ? space : old->space];
    if (next->cast.count == 0) {
        next->scenes[space] = stand_still(job, running, error);
        return next->scenes[space] != NULL;
    }
    const sil_effect *written = &next->cast.effects[next->lead].effect;
    sil_effect effect = *written;
    sil_move_to_space(&effect, space);
    if (old->cast.count > 0 && was_prewarmed(old, running)) {
        sil_prewarm_effect(&effect);
    }
    next->cast.systems[next->lead].effect = &effect;
    next->scenes[space] = (job->keeps_lead ? follow_lead : stand_still)(job, running, error);
    next->cast.systems[next->lead].effect = written;
    return next->scenes[space] != NULL;
}

static void keep_lead(const sil_stage *old, sil_stage *next) {
    const sil_scene_system_def *was = &old->cast.systems[old->lead];
    sil_scene_system_def *lead = &next->cast.systems[next->lead];
    lead->position = was->position;
    lead->rotation_degrees = was->rotation_degrees;
    lead->scale = was->scale;
    lead->amount = was->amount;
    next->tour = old->tour;
    next->touring = old->touring;
    next->trail = old->trail;
}

bool sil_reload_stage(sil_stage *stage, const sil_scene_file *file, sil_error *error) {
    sil_stage next;
    if (!sil_cast_stage(&next, &stage->host, file, error)) {
        return false;
    }
    // An effect's file says nothing of the field, the emitter's place or the seed.
    const bool is_effect = stage->is_single_effect && next.is_single_effect;
    if (is_effect) {
        next.marks = stage->marks;
        next.cast.systems[0].seed = stage->cast.systems[0].seed;
    }
    const bool has_leads = stage->cast.count > 0 && next.cast.count > 0;
    const reload job = {stage, &next, file, next.marks.field == stage->marks.field,
                        has_leads && next.lead == stage->lead &&
                            next.marks.lead == stage->marks.lead};
    if (job.keeps_lead) {
        keep_lead(stage, &next);
    }
    if (has_leads && next.space == sil_space_of_effect(&stage->cast.effects[stage->lead].effect)) {
        next.space = stage->space;
    }
    next.tick = stage->tick;
    next.stopped = stage->stopped;
    for (size_t index = 0; index < next.cast.count && index < stage->cast.count; index++) {
        next.idle_ticks[index] = stage->idle_ticks[index];
    }

    const bool compares = has_leads && sil_stage_get_state(stage).comparing;
    const bool built = compares ? build_scene(&job, SIL_SPACE_LOCAL, error) &&
                                      build_scene(&job, SIL_SPACE_WORLD, error)
                                : build_scene(&job, next.space, error);
    sil_unload_stage(built ? stage : &next);
    if (built) {
        *stage = next;
    }
    return built;
}
