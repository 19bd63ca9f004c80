// Setting the keys of objects and of their members, and the keys of an effect's file.
#include "bindings/abi/keys.h"

#include <stdio.h>
#include <string.h>

#include "io/json/effect_file.h"
#include "io/json/effect_override.h"
#include "particles/system/state.h"

static sil_vec2 point_of(const double *values) {
    return (sil_vec2){(float)values[0], (float)values[1]};
}

static sil_color color_of(const double *values) {
    return (sil_color){(float)values[0], (float)values[1], (float)values[2], (float)values[3]};
}

// False if the key is not one of a style.
static bool change_style(sil_style *style, sil_abi_key key, const double *values) {
    switch (key) {
    case SIL_KEY_tint:
        style->tint = color_of(values);
        return true;
    case SIL_KEY_recolor:
        style->recolor = color_of(values);
        return true;
    case SIL_KEY_opacity:
        style->opacity = (float)values[0];
        return true;
    case SIL_KEY_size:
        style->scale = (float)values[0];
        return true;
    case SIL_KEY_mirror:
        style->mirror_x = values[0] == 1;
        style->mirror_y = values[1] == 1;
        return true;
    case SIL_KEY_hides_props:
        style->hides_props = values[0] == 1;
        return true;
    default:
        return false;
    }
}

// Likewise for the rotation, the scale and the amount.
static bool change_controls(sil_controls *controls, sil_abi_key key, const double *values) {
    float *const changed = key == SIL_KEY_rotation ? &controls->rotation
                           : key == SIL_KEY_scale  ? &controls->scale
                           : key == SIL_KEY_amount ? &controls->amount
                                                   : NULL;
    if (changed != NULL) {
        *changed = (float)values[0];
    }
    return changed != NULL;
}

// The core's own messages would name its members, and not these keys.
static bool check_values(sillage_context *context, sil_abi_key key, const char *name,
                         const double *values) {
    switch (key) {
    case SIL_KEY_position:
    case SIL_KEY_teleport:
        return sil_abi_check_point(context, values[0], values[1]) ||
               SIL_FAIL_IN(&context->error, "%s: ", name);
    case SIL_KEY_rotation:
        return sil_abi_check_range(context, name, *values, -SIL_MAX_COORDINATE, SIL_MAX_COORDINATE);
    case SIL_KEY_size:
        return sil_abi_check_range(context, name, *values, 0, SIL_MAX_SCALE);
    case SIL_KEY_time_scale:
        return sil_abi_check_range(context, name, *values, 0, 1e6);
    default:
        return true;
    }
}

static sil_abi_key key_to_set(sillage_context *context, unsigned kinds, const char *name,
                              const double *values, int32_t count) {
    const sil_abi_key key = sil_abi_key_to_set(context, kinds, name, values, count);
    return key != SIL_KEY_NONE && check_values(context, key, name, values) ? key : SIL_KEY_NONE;
}

// Leaves it in `context->resolved`.
static const sil_effect_file *resolve_handle(sillage_context *context, double handle) {
    const sil_abi_object *const effect = sil_abi_find(context, (int32_t)handle, SIL_ABI_EFFECT);
    return effect != NULL && sil_abi_resolve_file(context, effect->effect.file)
               ? effect->effect.file
               : NULL;
}

static bool set_world(sillage_context *context, sil_abi_object *object, int32_t handle) {
    sil_abi_object *const owner =
        handle != 0 ? sil_abi_find(context, handle, SIL_ABI_WORLD | SIL_ABI_SCENE) : NULL;
    sil_world *const world = owner != NULL ? sil_abi_world_of(context, owner) : NULL;
    if (handle != 0 && world == NULL) {
        return false;
    }
    sil_abi_enter_world(object, world);
    if (owner != NULL) {
        owner->users++;
    }
    sil_abi_drop_user(context, object->in_world);
    object->in_world = owner;
    return true;
}

// As with a pool's shots, the first values other than 0, 1 and 1 make the effect steerable.
static bool steer(sillage_context *context, sil_abi_object *object, sil_controls controls) {
    sil_system *const system = object->system.state;
    if (!sil_check_controls(controls, &context->error)) {
        return false;
    }
    if (!object->system.is_steerable &&
        (controls.rotation != 0 || controls.scale != 1 || controls.amount != 1)) {
        sil_get_effect(system, &context->resolved);
        sil_make_steerable(&context->resolved);
        if (!sil_abi_swap(context, object)) {
            return false;
        }
        object->system.is_steerable = true;
    }
    sil_set_rotation(system, controls.rotation);
    sil_set_scale(system, controls.scale);
    sil_set_amount(system, controls.amount);
    return true;
}

static bool swap_effect(sillage_context *context, sil_abi_object *system, double handle) {
    const sil_effect_file *const file = resolve_handle(context, handle);
    if (file == NULL || !sil_abi_swap(context, system)) {
        return false;
    }
    memcpy(system->name, file->name, sizeof system->name);
    return true;
}

static bool set_system(sillage_context *context, sil_abi_object *object, sil_abi_key key,
                       const double *values) {
    sil_system *const system = object->system.state;
    sil_controls controls = system->controls;
    sil_style style = sil_get_style(system);
    if (change_controls(&controls, key, values)) {
        return steer(context, object, controls);
    }
    if (change_style(&style, key, values)) {
        sil_set_style(system, &style);
        return true;
    }
    switch (key) {
    case SIL_KEY_position:
        object->system.target = point_of(values);
        break;
    case SIL_KEY_teleport:
        object->system.target = point_of(values);
        sil_teleport(system, object->system.target);
        break;
    case SIL_KEY_stop_emitting:
        sil_stop_emitting(system);
        break;
    case SIL_KEY_stop:
        sil_stop(system);
        break;
    case SIL_KEY_restart:
        sil_restart(system, values[0], object->system.target);
        break;
    case SIL_KEY_seed:
        sil_set_seed(system, (uint64_t)values[0]);
        break;
    case SIL_KEY_time_scale:
        sil_set_time_scale(system, values[0]);
        break;
    case SIL_KEY_paused:
        sil_set_paused(system, values[0] == 1);
        break;
    case SIL_KEY_quality:
        sil_set_quality(system, (float)values[0]);
        break;
    default:
        return swap_effect(context, object, values[0]);
    }
    return true;
}

static void set_pool(const sillage_context *context, sil_abi_object *object, sil_abi_key key,
                     const double *values) {
    sil_pool *const pool = object->pool.state;
    switch (key) {
    case SIL_KEY_time_scale:
        object->pool.time_scale = values[0];
        sil_pool_set_time_scale(pool, values[0]);
        break;
    case SIL_KEY_paused:
        object->pool.is_paused = values[0] == 1;
        sil_pool_set_paused(pool, values[0] == 1);
        break;
    case SIL_KEY_quality:
        sil_pool_set_quality(pool, (float)values[0]);
        object->pool.quality = context->has_reported ? object->pool.quality : values[0];
        break;
    default:
        sil_pool_clear(pool);
    }
}

static bool set_scene(sillage_context *context, sil_scene *scene, sil_abi_key key,
                      const double *values) {
    sil_command command = {.type = SIL_COMMAND_SET_CLIMATE,
                           .climate = sil_field_get_def(sil_scene_get_field(scene)).climate};
    switch (key) {
    case SIL_KEY_wind:
        command.climate.wind_x = values[0];
        command.climate.wind_z = values[1];
        break;
    case SIL_KEY_diffusion:
    case SIL_KEY_decay:
        command.climate.from_humidity = false;
        *(key == SIL_KEY_decay ? &command.climate.decay : &command.climate.diffusion) = values[0];
        break;
    case SIL_KEY_drift:
        command.type = SIL_COMMAND_SET_DRIFT;
        command.velocity = point_of(values);
        break;
    default:
        command.type = SIL_COMMAND_CLEAR_FIELD;
    }
    return sil_scene_apply(scene, &command, &context->error);
}

static bool choose_species(sillage_context *context, sil_abi_object *scene, double index) {
    const size_t count = sil_field_get_species_count(sil_scene_get_field(scene->scene.state));
    if (index >= (double)count) {
        return SIL_ABI_FAIL(context, "species is %s; the scene has %d, counted from 0",
                            sil_double_text(index).text, (int)count);
    }
    scene->scene.species = (size_t)index;
    return true;
}

int32_t sillage_set(sillage_context *context, int32_t object, const char *key, const double *values,
                    int32_t count) {
    sil_abi_object *const found = sil_abi_begin_with(context, object, SIL_ABI_ANY);
    const sil_abi_key set =
        found != NULL ? key_to_set(context, found->kind, key, values, count) : SIL_KEY_NONE;
    if (set == SIL_KEY_NONE || !sil_abi_start(context, found)) {
        return sil_abi_failure(context);
    }
    bool ok = true;
    if (set == SIL_KEY_events) {
        found->keeps_events = values[0] == 1;
    } else if (set == SIL_KEY_species) {
        ok = choose_species(context, found, values[0]);
    } else if (set == SIL_KEY_shows_alone) {
        found->scene.shows_alone = values[0] == 1;
    } else if (set == SIL_KEY_world) {
        ok = set_world(context, found, (int32_t)values[0]);
    } else if (found->kind == SIL_ABI_SYSTEM) {
        ok = set_system(context, found, set, values);
    } else if (found->kind == SIL_ABI_POOL) {
        set_pool(context, found, set, values);
    } else if (found->kind == SIL_ABI_WORLD) {
        sil_world_set_time_scale(found->world, values[0]);
    } else {
        ok = set_scene(context, found->scene.state, set, values);
    }
    return sil_abi_result(context, ok);
}

// The shot has not ended.
static bool set_shot(sillage_context *context, sil_pool *pool, sil_shot_handle shot,
                     sil_abi_key key, const double *values) {
    const sil_system *const system = sil_pool_find(pool, shot);
    sil_controls controls = system->controls;
    sil_style style = sil_get_style(system);
    if (change_controls(&controls, key, values)) {
        return sil_pool_steer(pool, shot, controls.rotation, controls.scale, controls.amount) ||
               (!context->has_reported &&
                SIL_FAIL_MEMORY(&context->error, "out of memory for steering the shot"));
    }
    if (change_style(&style, key, values)) {
        return sil_pool_set_style(pool, shot, &style);
    }
    if (key == SIL_KEY_position || key == SIL_KEY_teleport) {
        return (key == SIL_KEY_position ? sil_pool_move : sil_pool_teleport)(pool, shot,
                                                                             point_of(values));
    }
    return (key == SIL_KEY_stop ? sil_pool_stop : sil_pool_stop_emitting)(pool, shot);
}

static bool set_scene_system(sillage_context *context, sil_scene *scene, double index,
                             sil_abi_key key, const double *values) {
    static const sil_command_type types[SIL_KEY_NONE] = {
        [SIL_KEY_position] = SIL_COMMAND_MOVE,
        [SIL_KEY_teleport] = SIL_COMMAND_TELEPORT,
        [SIL_KEY_rotation] = SIL_COMMAND_SET_ROTATION,
        [SIL_KEY_scale] = SIL_COMMAND_SET_SCALE,
        [SIL_KEY_amount] = SIL_COMMAND_SET_AMOUNT,
        [SIL_KEY_stop_emitting] = SIL_COMMAND_STOP_EMITTING,
        [SIL_KEY_stop] = SIL_COMMAND_STOP,
        [SIL_KEY_restart] = SIL_COMMAND_RESTART,
        [SIL_KEY_effect] = SIL_COMMAND_PLAY};
    const size_t count = sil_scene_get_system_count(scene);
    if (index >= (double)count) {
        return SIL_ABI_FAIL(context, "member is %s; the scene has %d system%s",
                            sil_double_text(index).text, (int)count, count == 1 ? "" : "s");
    }
    sil_command command = {.type = types[key], .system = (size_t)index};
    sil_style style = sil_get_style(sil_scene_get_system(scene, command.system));
    if (change_style(&style, key, values)) {
        sil_scene_set_style(scene, command.system, &style);
        return true;
    }
    if (key == SIL_KEY_position || key == SIL_KEY_teleport) {
        command.position = point_of(values);
    } else if (key == SIL_KEY_rotation || key == SIL_KEY_scale || key == SIL_KEY_amount) {
        command.value = (float)values[0];
    } else if (key == SIL_KEY_effect) {
        command.effect = &context->resolved;
    }
    return (command.effect == NULL || resolve_handle(context, values[0]) != NULL) &&
           sil_scene_apply(scene, &command, &context->error);
}

static bool set_thing(sillage_context *context, sil_abi_object *owner, sil_thing_handle thing,
                      sil_abi_key key, const double *values) {
    if (owner->kind == SIL_ABI_SCENE && sil_scene_get_world(owner->scene.state) == NULL) {
        return SIL_FAIL_AS(&context->error, SIL_ERROR_NOT_FOUND, "the scene has no things");
    }
    sil_world *const world = sil_abi_world_of(context, owner);
    return key == SIL_KEY_offset ? sil_world_move(world, thing, point_of(values), &context->error)
                                 : sil_world_remove(world, thing, &context->error);
}

int32_t sillage_set_member(sillage_context *context, int32_t object, double member, const char *key,
                           const double *values, int32_t count) {
    sil_abi_object *const found =
        sil_abi_begin_with(context, object, SIL_ABI_TIMED - SIL_ABI_SYSTEM);
    if (!sil_abi_start(context, found) ||
        !sil_abi_check_whole(context, "member", member, SIL_ABI_MOST_WHOLE)) {
        return sil_abi_failure(context);
    }
    const unsigned kinds = found->kind == SIL_ABI_POOL    ? SIL_ABI_SHOT
                           : found->kind == SIL_ABI_WORLD ? SIL_ABI_THING
                                                          : SIL_ABI_THING | SIL_ABI_SCENE_SYSTEM;
    const sil_abi_key set = key_to_set(context, kinds, key, values, count);
    bool ok = set != SIL_KEY_NONE;
    if (set == SIL_KEY_offset || set == SIL_KEY_remove) {
        ok = set_thing(context, found, (sil_thing_handle)member, set, values);
    } else if (ok && found->kind == SIL_ABI_SCENE) {
        ok = set_scene_system(context, found->scene.state, member, set, values);
    } else if (ok) {
        if (sil_pool_find(found->pool.state, (sil_shot_handle)member) == NULL) {
            return 0;
        }
        ok = set_shot(context, found->pool.state, (sil_shot_handle)member, set, values);
    }
    return ok && !context->has_reported ? 1 : sil_abi_failure(context);
}

// Changes and validates `context->edited`.
static bool override(sillage_context *context, const char *key, const char *value) {
    if (strchr(key, '=') != NULL || strcmp(key, "field") == 0 || strcmp(key, "world") == 0 ||
        sil_scene_part_of(key) != NULL) {
        return SIL_ABI_FAIL(context, "an effect has no key \"%s\"",
                            sil_excerpt_of(key, strlen(key)).text);
    }
    const size_t size = strlen(key) + strlen(value) + 2;
    char *const text = sil_abi_allocate(context, size, 1);
    if (text == NULL) {
        return false;
    }
    snprintf(text, size, "%s=%s", key, value);
    const char *const overrides[] = {text};
    const sil_load_options options = {.overrides = overrides, .override_count = 1};
    const bool ok = sil_finish_effect(&(sil_json){0}, &options, &context->edited, &context->error);
    sil_release(&context->host, text);
    return ok;
}

int32_t sillage_set_text(sillage_context *context, int32_t object, const char *key,
                         const char *value) {
    sil_abi_object *const found =
        sil_abi_begin_with(context, object, SIL_ABI_EFFECT | SIL_ABI_SYSTEM);
    if (found == NULL || !sil_abi_check_given(context, "key", key) ||
        !sil_abi_check_given(context, "value", value)) {
        return sil_abi_failure(context);
    }
    sil_abi_edit(context, found);
    if (!override(context, key, value)) {
        return sil_abi_failure(context);
    }
    if (found->kind == SIL_ABI_EFFECT) {
        sil_copy_effect_file(found->effect.file, &context->edited);
        found->effect.revision = ++context->last_revision;
        return 0;
    }
    const bool ok = sil_abi_resolve_file(context, &context->edited) && sil_abi_swap(context, found);
    if (ok) {
        memcpy(found->name, context->edited.name, sizeof found->name);
    }
    return sil_abi_result(context, ok);
}
