// What changes a scene between ticks.
#include <inttypes.h>

#include "core/error.h"
#include "particles/system/state.h"
#include "scene/state.h"
#include "scene/validate.h"

bool sil_scene_play(sil_scene *scene, size_t index, const sil_desc *desc, const sil_effect *effect,
                    sil_error *error) {
    sil_emitter *const emitter = &scene->emitters[index];
    sil_system *const system = scene->systems[index];
    if (effect != NULL ? !sil_play_effect(system, effect, 0, emitter->target)
                       : !sil_play(system, desc, 0, emitter->target)) {
        return SIL_FAIL_MEMORY(error, "out of memory for an effect of %" PRIu32 " slots",
                               effect != NULL ? sil_get_effect_particle_count(effect)
                                              : sil_get_particle_count(desc));
    }
    emitter->start_tick = scene->tick;
    return true;
}

static bool check_system(const sil_scene *scene, const sil_command *command, sil_error *error) {
    return command->system < scene->system_count ||
           SIL_FAIL(error, "system is %" PRIu64 "; it must be below the scene's count, %" PRIu64,
                    (uint64_t)command->system, (uint64_t)scene->system_count);
}

static bool move(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (!sil_check_emitter_position(command->position, error)) {
        return false;
    }
    scene->emitters[command->system].target = command->position;
    if (command->type == SIL_COMMAND_TELEPORT) {
        sil_teleport(scene->systems[command->system], command->position);
    }
    return true;
}

static bool play(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (command->desc == NULL && command->effect == NULL) {
        return SIL_FAIL(error, "desc is NULL; playing needs a descriptor or an effect");
    }
    uint64_t records = 0;
    for (size_t i = 0; i < scene->system_count; i++) {
        records += i != command->system ? sil_get_record_count(scene->systems[i]) : 0;
    }
    return sil_check_playable(command->desc, command->effect, &records, error) &&
           sil_check_scene_records(records, error) &&
           sil_scene_play(scene, command->system, command->desc, command->effect, error);
}

static bool control(sil_scene *scene, const sil_command *command, sil_error *error) {
    sil_system *const system = scene->systems[command->system];
    sil_controls controls = system->controls;
    *(command->type == SIL_COMMAND_SET_ROTATION ? &controls.rotation
      : command->type == SIL_COMMAND_SET_SCALE  ? &controls.scale
                                                : &controls.amount) = command->value;
    if (!sil_check_controls(controls, error)) {
        return false;
    }
    system->controls = controls;
    return true;
}

static bool restart(sil_scene *scene, size_t index) {
    sil_restart(scene->systems[index], 0, scene->emitters[index].target);
    scene->emitters[index].start_tick = scene->tick;
    return true;
}

static bool stop(sil_scene *scene, const sil_command *command) {
    (command->type == SIL_COMMAND_STOP ? sil_stop
                                       : sil_stop_emitting)(scene->systems[command->system]);
    return true;
}

static bool set_wall(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (!sil_field_set_wall(scene->field, &command->region, command->type == SIL_COMMAND_ADD_WALL,
                            error)) {
        return false;
    }
    sil_remove_buried_sources(&scene->sources_probes, scene->field);
    sil_free_agents(&scene->swarm, scene->field);
    return true;
}

static bool check_given(const char *key, bool is_given, sil_error *error) {
    return is_given || SIL_FAIL(error, "%s is NULL; this command needs one", key);
}

bool sil_scene_apply(sil_scene *scene, const sil_command *command, sil_error *error) {
    switch (command->type) {
    case SIL_COMMAND_MOVE:
    case SIL_COMMAND_TELEPORT:
        return check_system(scene, command, error) && move(scene, command, error);
    case SIL_COMMAND_PLAY:
        return check_system(scene, command, error) && play(scene, command, error);
    case SIL_COMMAND_RESTART:
        return check_system(scene, command, error) && restart(scene, command->system);
    case SIL_COMMAND_STOP:
    case SIL_COMMAND_STOP_EMITTING:
        return check_system(scene, command, error) && stop(scene, command);
    case SIL_COMMAND_SET_ROTATION:
    case SIL_COMMAND_SET_SCALE:
    case SIL_COMMAND_SET_AMOUNT:
        return check_system(scene, command, error) && control(scene, command, error);
    case SIL_COMMAND_SET_CLIMATE:
        return sil_field_set_climate(scene->field, &command->climate, error);
    case SIL_COMMAND_CLEAR_FIELD:
        sil_field_clear(scene->field);
        return true;
    case SIL_COMMAND_PAINT:
        return sil_field_paint(scene->field, &command->region, command->paint, command->amount,
                               error);
    case SIL_COMMAND_ADD_WALL:
    case SIL_COMMAND_REMOVE_WALL:
        return set_wall(scene, command, error);
    case SIL_COMMAND_SETTLE_FLOW:
        return sil_field_settle_flow(scene->field, error);
    case SIL_COMMAND_ADD_SOURCE:
        return check_given("source", command->source != NULL, error) &&
               sil_add_source(&scene->sources_probes, scene->field, command->source, error);
    case SIL_COMMAND_REMOVE_SOURCE:
        return sil_remove_source(&scene->sources_probes, command->index, error);
    case SIL_COMMAND_ADD_PROBE:
        return check_given("probe", command->probe != NULL, error) &&
               sil_add_probe(&scene->sources_probes, scene->field, command->probe, error);
    case SIL_COMMAND_REMOVE_PROBE:
        return sil_remove_probe(&scene->sources_probes, command->index, error);
    case SIL_COMMAND_SET_EDGES:
        return sil_field_set_edges(scene->field, command->edges, error);
    case SIL_COMMAND_SET_FLOW:
        return check_given("flow", command->flow != NULL, error) &&
               sil_field_set_flow(scene->field, command->flow, error);
    }
    return SIL_FAIL(error, "type is %d; it must be a sil_command_type", (int)command->type);
}
