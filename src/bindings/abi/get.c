// Reading the keys of objects, as numbers and as text.
#include "bindings/abi/keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "io/suggest.h"
#include "io/text_file.h"
#include "particles/system/state.h"
#include "world/state.h"

typedef struct numbers {
    size_t count;
    double items[4];
} numbers;

static numbers one(double value) {
    return (numbers){1, {value}};
}

static numbers two(double first, double second) {
    return (numbers){2, {first, second}};
}

static numbers four(float first, float second, float third, float fourth) {
    return (numbers){4, {(double)first, (double)second, (double)third, (double)fourth}};
}

static numbers of_point(sil_vec2 point) {
    return two((double)point.x, (double)point.y);
}

static numbers of_color(sil_color color) {
    return four(color.r, color.g, color.b, color.a);
}

static numbers of_bounds(sil_bounds bounds) {
    return four(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

static numbers get_system(const sil_abi_object *object, sil_abi_key key) {
    const sil_system *const system = object->system.state;
    const sil_style style = sil_get_style(system);
    sil_bounds bounds;
    switch (key) {
    case SIL_KEY_position:
        return of_point(object->system.target);
    case SIL_KEY_rotation:
        return one((double)sil_get_rotation(system));
    case SIL_KEY_scale:
        return one((double)sil_get_scale(system));
    case SIL_KEY_amount:
        return one((double)sil_get_amount(system));
    case SIL_KEY_tint:
        return of_color(style.tint);
    case SIL_KEY_recolor:
        return of_color(style.recolor);
    case SIL_KEY_opacity:
        return one((double)style.opacity);
    case SIL_KEY_size:
        return one((double)style.scale);
    case SIL_KEY_mirror:
        return two(style.mirror_x, style.mirror_y);
    case SIL_KEY_hides_props:
        return one(style.hides_props);
    case SIL_KEY_seed:
        return one((double)system->seed);
    case SIL_KEY_time_scale:
        return one(sil_get_time_scale(system));
    case SIL_KEY_paused:
        return one(sil_is_paused(system));
    case SIL_KEY_quality:
        return one((double)sil_get_quality(system));
    case SIL_KEY_elapsed:
        return one(sil_get_elapsed(system));
    case SIL_KEY_finished:
        return one(sil_is_finished(system));
    default:
        return sil_get_bounds(system, &bounds) ? of_bounds(bounds) : (numbers){0};
    }
}

static numbers get_scene(const sil_abi_object *object, sil_abi_key key) {
    const sil_scene *const scene = object->scene.state;
    const size_t species = sil_abi_species_of(object);
    const sil_field *const field = sil_scene_get_field(scene);
    const sil_field_def def = sil_field_get_def(field);
    switch (key) {
    case SIL_KEY_size:
        return two(def.width, def.height);
    case SIL_KEY_wind:
        return two(def.climate.wind_x, def.climate.wind_z);
    case SIL_KEY_drift:
        return of_point(sil_scene_get_drift(scene));
    case SIL_KEY_diffusion:
        return one(def.climate.diffusion);
    case SIL_KEY_decay:
        return one(def.climate.decay);
    case SIL_KEY_tick:
        return one((double)sil_scene_get_tick(scene));
    case SIL_KEY_systems:
        return one((double)sil_scene_get_system_count(scene));
    case SIL_KEY_mass:
        return one(sil_field_get_species_mass(field, species));
    case SIL_KEY_species:
        return one((double)species);
    case SIL_KEY_shows_alone:
        return one(object->scene.shows_alone);
    case SIL_KEY_species_count:
        return one((double)sil_field_get_species_count(field));
    case SIL_KEY_species_color:
        return def.species_count > 0 ? of_color(def.species[species].color) : (numbers){0};
    case SIL_KEY_species_scale:
        return one(def.species_count > 0 ? def.species[species].scale : 0);
    default:
        return of_bounds(sil_field_get_bounds(field));
    }
}

static numbers get_living(const sil_abi_object *object) {
    double living = 0;
    const sil_system *system;
    for (size_t i = 0; (system = sil_abi_system_at(object, i)) != NULL; i++) {
        living += sil_get_living_count(system);
    }
    return one(living);
}

static numbers get(const sillage_context *context, const sil_abi_object *object, sil_abi_key key) {
    if (key == SIL_KEY_living) {
        return get_living(object);
    }
    if (key == SIL_KEY_events) {
        return one(object->keeps_events);
    }
    if (key == SIL_KEY_world) {
        return one(object->in_world != NULL ? object->in_world->handle : 0);
    }
    switch (object->kind) {
    case SIL_ABI_CONTEXT:
        return one((double)(key == SIL_KEY_bytes ? context->bytes : context->object_count));
    case SIL_ABI_EFFECT: {
        const sil_effect *const effect = &object->effect.file->effect;
        return key == SIL_KEY_duration ? one(sil_get_effect_duration(effect))
               : key == SIL_KEY_slots  ? one(sil_get_effect_particle_count(effect))
                                       : one(effect->count);
    }
    case SIL_ABI_SYSTEM:
        return get_system(object, key);
    case SIL_ABI_POOL:
        return key == SIL_KEY_time_scale ? one(object->pool.time_scale)
               : key == SIL_KEY_paused   ? one(object->pool.is_paused)
               : key == SIL_KEY_quality  ? one(object->pool.quality)
                                         : one((double)sil_pool_get_count(object->pool.state));
    case SIL_ABI_WORLD:
        return one(key == SIL_KEY_time ? sil_world_get_time(object->world) : object->world->rate);
    case SIL_ABI_SCENE:
        return get_scene(object, key);
    default:
        return two(object->file.image.width, object->file.image.height);
    }
}

int32_t sillage_get(sillage_context *context, int32_t object, const char *key, double *values,
                    int32_t capacity) {
    sil_abi_object *const found = sil_abi_begin_with(context, object, SIL_ABI_ANY);
    const sil_abi_key read =
        found != NULL ? sil_abi_key_to_get(context, found->kind, key) : SIL_KEY_NONE;
    if (read == SIL_KEY_NONE || !sil_abi_check_array(context, "values", values, capacity) ||
        !sil_abi_start(context, found)) {
        return sil_abi_failure(context);
    }
    if (read == SIL_KEY_cells) {
        const sil_field *const field = sil_scene_get_field(found->scene.state);
        const sil_field_def def = sil_field_get_def(field);
        return sil_abi_fill(context, values, capacity,
                            sil_field_get_species_cells(field, sil_abi_species_of(found)),
                            (size_t)def.width * (size_t)def.height, sizeof *values);
    }
    const numbers result = get(context, found, read);
    return sil_abi_fill(context, values, capacity, result.items, result.count, sizeof *values);
}

static const char *get_name(sillage_context *context, sil_abi_object *object) {
    (void)context;
    return object->kind == SIL_ABI_EFFECT ? object->effect.file->name : object->name;
}

static const char *get_path(sillage_context *context, sil_abi_object *object) {
    (void)context;
    return object->file.path;
}

static const char *get_json(sillage_context *context, sil_abi_object *object) {
    sil_abi_edit(context, object);
    sil_free_text(&context->json);
    return sil_format_effect(&context->edited, SIL_FORM_SHORT, &context->json, &context->error)
               ? context->json.chars
               : NULL;
}

static const char *get_checksum(sillage_context *context, sil_abi_object *object) {
    if (!sil_abi_start(context, object)) {
        return NULL;
    }
    const uint64_t checksum =
        object->kind == SIL_ABI_SYSTEM  ? sil_get_checksum(object->system.state)
        : object->kind == SIL_ABI_POOL  ? sil_pool_get_checksum(object->pool.state)
        : object->kind == SIL_ABI_WORLD ? sil_world_get_checksum(object->world)
                                        : sil_scene_get_checksum(object->scene.state);
    snprintf(context->text, sizeof context->text, "%016" PRIx64, checksum);
    return context->text;
}

static const char *get_species_name(sillage_context *context, sil_abi_object *object) {
    if (!sil_abi_start(context, object)) {
        return NULL;
    }
    const sil_field_def def = sil_field_get_def(sil_scene_get_field(object->scene.state));
    snprintf(context->text, sizeof context->text, "%s",
             def.species_count > 0 ? def.species[sil_abi_species_of(object)].name : "");
    return context->text;
}

static const struct {
    const char *name;
    unsigned kinds;
    const char *(*get)(sillage_context *context, sil_abi_object *object);
} text_keys[] = {
    {"name", SIL_ABI_EFFECT | SIL_ABI_SYSTEM | SIL_ABI_SCENE, get_name},
    {"json", SIL_ABI_EFFECT | SIL_ABI_SYSTEM, get_json},
    {"checksum", SIL_ABI_TIMED, get_checksum},
    {"path", SIL_ABI_IMAGE | SIL_ABI_ATLAS, get_path},
    {"species_name", SIL_ABI_SCENE, get_species_name},
};

const char *sillage_get_text(sillage_context *context, int32_t object, const char *key) {
    sil_abi_object *const found =
        sil_abi_begin_with(context, object, SIL_ABI_ANY - SIL_ABI_CONTEXT);
    if (found == NULL || !sil_abi_check_given(context, "key", key)) {
        return NULL;
    }
    const char *names[SIL_COUNT_OF(text_keys) + 1] = {NULL};
    for (size_t i = 0, count = 0; i < SIL_COUNT_OF(text_keys); i++) {
        if (text_keys[i].kinds & found->kind) {
            if (strcmp(text_keys[i].name, key) == 0) {
                return text_keys[i].get(context, found);
            }
            names[count++] = text_keys[i].name;
        }
    }
    sil_set_error(&context->error, "%s has no text \"%s\"; %s",
                  sil_abi_name_kinds(found->kind).text, sil_excerpt_of(key, strlen(key)).text,
                  sil_suggest(key, names).text);
    return NULL;
}
