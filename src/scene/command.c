// What changes a scene between ticks.
#include <inttypes.h>
#include <string.h>

#include "particles/desc/validate.h"
#include "particles/system/state.h"
#include "scene/state.h"

static void mark_start(sil_scene *scene, size_t index) {
    scene->emitters[index].start_tick = scene->tick;
    scene->systems[index]->world_start = (int64_t)scene->tick * SIL_STEP_COUNTS;
}

bool sil_scene_play(sil_scene *scene, size_t index, const sil_desc *desc, const sil_effect *effect,
                    sil_error *error) {
    sil_emitter *const emitter = &scene->emitters[index];
    sil_system *const system = scene->systems[index];
    const bool meets_world = effect != NULL ? sil_any_meets_world(effect->emitters, effect->count)
                                            : sil_meets_world(desc);
    const sil_field_def field = sil_field_get_def(scene->field);
    if (meets_world && sil_wind_varies(&field) &&
        !sil_check_world_needs(effect != NULL ? effect->emitters : desc,
                               effect != NULL ? effect->count : 1, NULL, NULL, true, error)) {
        return false;
    }
    if (!sil_check_pixels(effect != NULL ? effect->emitters : desc,
                          effect != NULL ? effect->count : 1, error)) {
        return sil_blame_system(error, (int)index);
    }
    if (meets_world && !sil_start_scene_world(scene, NULL, 0, error)) {
        return false;
    }
    if (effect != NULL ? !sil_play_effect(system, effect, 0, emitter->target)
                       : !sil_play(system, desc, 0, emitter->target)) {
        return SIL_FAIL_MEMORY(error, "out of memory for an effect of %" PRIu32 " slots",
                               effect != NULL ? sil_get_effect_particle_count(effect)
                                              : sil_get_particle_count(desc));
    }
    mark_start(scene, index);
    return true;
}

static bool move(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (!sil_is_coordinate(command->position)) {
        // For the message, which the table gives.
        const sil_scene_system_def placed = {.position = command->position};
        return sil_check_settings(&sil_system_table, &placed, error);
    }
    scene->emitters[command->system].target = command->position;
    scene->emitters[command->system].anchor[0] = '\0';
    if (command->type == SIL_COMMAND_TELEPORT) {
        sil_teleport(scene->systems[command->system], command->position);
    }
    return true;
}

static bool play(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (command->desc == NULL && command->effect == NULL) {
        return SIL_FAIL_KEY(error, "desc", "is NULL; playing needs a descriptor or an effect");
    }
    uint64_t records = 0;
    for (size_t i = 0; i < scene->system_count; i++) {
        records += i != command->system ? sil_get_record_count(scene->systems[i]) : 0;
    }
    const sil_field_def field = sil_field_get_def(scene->field);
    return sil_check_playable(&field, command->desc, command->effect, &records, error) &&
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

// A command for one system. An error blames that system.
static bool command_system(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (command->system >= scene->system_count) {
        return SIL_FAIL_KEY(error, "system",
                            "is %" PRIu64 "; it must be below the scene's count, %" PRIu64,
                            (uint64_t)command->system, (uint64_t)scene->system_count);
    }
    sil_system *const system = scene->systems[command->system];
    bool ok = true;
    switch (command->type) {
    case SIL_COMMAND_MOVE:
    case SIL_COMMAND_TELEPORT:
        ok = move(scene, command, error);
        break;
    case SIL_COMMAND_PLAY:
        ok = play(scene, command, error);
        break;
    case SIL_COMMAND_RESTART:
        sil_restart(system, 0, scene->emitters[command->system].target);
        mark_start(scene, command->system);
        break;
    case SIL_COMMAND_STOP:
        sil_stop(system);
        break;
    case SIL_COMMAND_STOP_EMITTING:
        sil_stop_emitting(system);
        break;
    case SIL_COMMAND_REMOVE_SYSTEM:
        sil_remove_system(scene, command->system);
        break;
    default:
        ok = control(scene, command, error);
    }
    return ok || sil_blame_system(error, (int)command->system);
}

static bool add_system(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (command->system > scene->system_count) {
        return SIL_FAIL_KEY(error, "system",
                            "is %" PRIu64 "; it must be at most the scene's count, %" PRIu64,
                            (uint64_t)command->system, (uint64_t)scene->system_count);
    }
    return (sil_check_added_system(scene, command->system_def, error) &&
            sil_insert_system(scene, command->system, command->system_def, error)) ||
           sil_blame_system(error, (int)command->system);
}

static bool add_source(sil_scene *scene, const sil_field_source *source, sil_error *error) {
    const sil_field_def field = sil_field_get_def(scene->field);
    if (!sil_check_list("field.sources", source, scene->source_count + 1, SIL_MAX_SOURCES, error)) {
        return false;
    }
    if (!sil_check_field_source(&field, source, error)) {
        return SIL_FAIL_IN(error, "the source's ");
    }
    scene->sources[scene->source_count++] = *source;
    return true;
}

static bool add_probe(sil_scene *scene, const sil_probe *probe, sil_error *error) {
    const sil_field_def field = sil_field_get_def(scene->field);
    if (!sil_check_list("field.probes", probe, scene->probe_count + 1, SIL_MAX_PROBES, error)) {
        return false;
    }
    if (!sil_check_probe(&field, probe, scene->probes, scene->probe_count, error)) {
        return SIL_FAIL_IN(error, "the probe's ");
    }
    scene->probes[scene->probe_count++] = *probe;
    return true;
}

// `plural` names the items in the message.
static bool remove_item(void *items, size_t item_size, size_t *count, size_t index,
                        const char *plural, sil_error *error) {
    if (index >= *count) {
        return SIL_FAIL_KEY(error, "index", "is %" PRIu64 "; the scene has %d %s", (uint64_t)index,
                            (int)*count, plural);
    }
    char *const gap = (char *)items + index * item_size;
    memmove(gap, gap + item_size, (--*count - index) * item_size);
    return true;
}

static void clear_walls_of_sources_and_agents(sil_scene *scene) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->source_count; i++) {
        if (!sil_field_is_solid(scene->field, scene->sources[i].x, scene->sources[i].z)) {
            scene->sources[kept++] = scene->sources[i];
        }
    }
    scene->source_count = kept;
    sil_move_agents_out_of_walls(&scene->agents, scene->field);
}

static bool set_wall(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (!sil_field_set_wall(scene->field, &command->region, command->type == SIL_COMMAND_ADD_WALL,
                            error)) {
        return false;
    }
    clear_walls_of_sources_and_agents(scene);
    return true;
}

// The world hears of it once, since it would remember a command for each cell as a change.
static bool set_walls(sil_scene *scene, const uint8_t *solid, sil_error *error) {
    sil_field_def def = sil_field_get_def(scene->field);
    const double h = def.spacing;
    size_t cell = 0;
    for (int32_t row = 0; row < def.height; row++) {
        for (int32_t column = 0; column < def.width; column++, cell++) {
            const bool is_wall = solid != NULL && solid[cell] != 0;
            if (is_wall == (def.solid != NULL && def.solid[cell] != 0)) {
                continue;
            }
            const double x = (column - def.width / 2.0) * h;
            const double z = (row - def.height / 2.0) * h;
            // Only a field's first wall can fail.
            if (!sil_field_set_wall(scene->field,
                                    &(sil_region){SIL_REGION_RECT, x, z, x + h, z + h, 0}, is_wall,
                                    error)) {
                return false;
            }
            def = sil_field_get_def(scene->field);
        }
    }
    clear_walls_of_sources_and_agents(scene);
    const double x = def.width * h / 2;
    const double z = def.height * h / 2;
    const sil_command everywhere = {.type = SIL_COMMAND_ADD_WALL,
                                    .region = {SIL_REGION_RECT, -x, -z, x, z, 0}};
    return sil_copy_field_change(scene, &everywhere, error);
}

static bool set_climate(sil_scene *scene, const sil_command *command, sil_error *error) {
    const sil_field_def field = sil_field_get_def(scene->field);
    return (scene->world == NULL || sil_check_wind_for_world(&field, &command->climate, error)) &&
           sil_field_set_climate(scene->field, &command->climate, error) &&
           sil_copy_field_change(scene, command, error);
}

static bool set_flow(sil_scene *scene, const sil_command *command, sil_error *error) {
    const bool varies = sil_wind_varies(&(sil_field_def){.flow = *command->flow});
    for (size_t i = 0; varies && i < scene->system_count; i++) {
        if (scene->systems[i]->meets_world) {
            sil_effect effect;
            sil_get_effect(scene->systems[i], &effect);
            if (!sil_check_world_needs(effect.emitters, effect.count, NULL, NULL, true, error)) {
                return sil_blame_system(error, (int)i);
            }
        }
    }
    return sil_field_set_flow(scene->field, command->flow, error) &&
           sil_copy_field_change(scene, command, error);
}

static bool check_given(const char *key, bool is_given, sil_error *error) {
    return is_given || SIL_FAIL_KEY(error, key, "is NULL; this command needs one");
}

bool sil_scene_apply(sil_scene *scene, const sil_command *command, sil_error *error) {
    switch (command->type) {
    case SIL_COMMAND_MOVE:
    case SIL_COMMAND_TELEPORT:
    case SIL_COMMAND_PLAY:
    case SIL_COMMAND_RESTART:
    case SIL_COMMAND_STOP:
    case SIL_COMMAND_STOP_EMITTING:
    case SIL_COMMAND_SET_ROTATION:
    case SIL_COMMAND_SET_SCALE:
    case SIL_COMMAND_SET_AMOUNT:
    case SIL_COMMAND_REMOVE_SYSTEM:
        return command_system(scene, command, error);
    case SIL_COMMAND_ADD_SYSTEM:
        return check_given("system_def", command->system_def != NULL, error) &&
               add_system(scene, command, error);
    case SIL_COMMAND_SET_WALLS:
        return set_walls(scene, command->solid, error);
    case SIL_COMMAND_SET_CLIMATE:
        return set_climate(scene, command, error);
    case SIL_COMMAND_CLEAR_FIELD:
        sil_field_clear(scene->field);
        return true;
    case SIL_COMMAND_PAINT:
        return sil_field_paint_species(scene->field, command->species, &command->region,
                                       command->paint, command->amount, error);
    case SIL_COMMAND_SET_CHEMISTRY:
        return sil_set_scene_chemistry(scene, command, error);
    case SIL_COMMAND_PAINT_DIFFUSION:
        return sil_field_paint_diffusion(scene->field, command->species, &command->region,
                                         command->amount, error);
    case SIL_COMMAND_SET_ADVECTION:
        return sil_field_set_advection(scene->field, command->advection, error);
    case SIL_COMMAND_ADD_WALL:
    case SIL_COMMAND_REMOVE_WALL:
        return set_wall(scene, command, error) && sil_copy_field_change(scene, command, error);
    case SIL_COMMAND_SETTLE_FLOW:
        return sil_field_settle_flow(scene->field, error) &&
               sil_copy_field_change(scene, command, error);
    case SIL_COMMAND_ADD_SOURCE:
        return check_given("source", command->source != NULL, error) &&
               add_source(scene, command->source, error);
    case SIL_COMMAND_REMOVE_SOURCE:
        return remove_item(scene->sources, sizeof *scene->sources, &scene->source_count,
                           command->index, "sources", error);
    case SIL_COMMAND_ADD_PROBE:
        return check_given("probe", command->probe != NULL, error) &&
               add_probe(scene, command->probe, error);
    case SIL_COMMAND_REMOVE_PROBE:
        return remove_item(scene->probes, sizeof *scene->probes, &scene->probe_count,
                           command->index, "probes", error);
    case SIL_COMMAND_SET_EDGES:
        return sil_field_set_edges(scene->field, command->edges, error) &&
               sil_copy_field_change(scene, command, error);
    case SIL_COMMAND_SET_FLOW:
        return check_given("flow", command->flow != NULL, error) && set_flow(scene, command, error);
    case SIL_COMMAND_SET_DRIFT:
        return sil_set_drift(scene, command->velocity, error);
    }
    return SIL_FAIL_KEY(error, "type", "is %d; it must be a sil_command_type", (int)command->type);
}
