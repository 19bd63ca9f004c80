// Creating and destroying effects, systems, pools, worlds and scenes, and adding their members.
#include "bindings/abi/context.h"

#include <string.h>

#include "io/json/effect_file.h"
#include "io/json/world_json.h"
#include "particles/desc/desc.h"
#include "particles/desc/pixels.h"
#include "sillage/presets.h"

enum { MOST_SHOTS = 1 << 16 };

// An effect that a pool has fired. Its id is its place in the pool's list, counted from 1.
typedef struct fired_effect {
    uint64_t revision, hash;
} fired_effect;

static void drop_scene_file(sillage_context *context, sil_abi_object *scene) {
    if (scene->scene.file != NULL) {
        sil_free_scene_file(scene->scene.file);
        sil_release(&context->host, scene->scene.file);
        scene->scene.file = NULL;
    }
}

void sil_abi_destroy(sillage_context *context, sil_abi_object *object) {
    switch (object->kind) {
    case SIL_ABI_EFFECT:
        sil_release(&context->host, object->effect.file);
        break;
    case SIL_ABI_SYSTEM:
        sil_destroy_system(object->system.state);
        break;
    case SIL_ABI_POOL:
        sil_destroy_pool(object->pool.state);
        sil_release(&context->host, object->pool.effects.items);
        break;
    case SIL_ABI_WORLD:
        sil_destroy_world(object->world);
        break;
    case SIL_ABI_SCENE:
        sil_destroy_scene(object->scene.state);
        drop_scene_file(context, object);
        break;
    default:
        sil_abi_release_file(context, object);
    }
    sil_abi_drop_user(context, object->in_world);
    sil_release(&context->host, object->events.items);
    sil_release(&context->host, object);
}

const char *sillage_built_in(sillage_context *context, const char *kind, int32_t index) {
    static const char *const kinds[] = {"effect", "sprite", "scene", NULL};
    static sil_name_at *const names[] = {sil_effect_name, sil_sprite_name, sil_scene_name};
    if (!sil_abi_begin(context) || !sil_abi_check_given(context, "kind", kind) ||
        !sil_abi_check_whole(context, "index", index, INT32_MAX)) {
        return NULL;
    }
    for (size_t i = 0; kinds[i] != NULL; i++) {
        if (strcmp(kind, kinds[i]) == 0) {
            const char *const name = names[i]((size_t)index);
            return name != NULL ? name : "";
        }
    }
    sil_set_error(&context->error, "kind is \"%s\"; %s", sil_excerpt_of(kind, strlen(kind)).text,
                  sil_suggest(kind, kinds).text);
    return NULL;
}

static bool check_source(sillage_context *context, const char *path, const char *text, int32_t size,
                         const char *kind, sil_name_at *built_in) {
    if (!sil_abi_begin(context) || !sil_abi_check_given(context, "path", path) ||
        !sil_abi_check_array(context, "text", text, size)) {
        return false;
    }
    return text != NULL || sil_is_built_in(path) ||
           SIL_FAIL_AS(&context->error, SIL_ERROR_NOT_FOUND, "\"%s\" is no built-in %s; %s",
                       sil_excerpt_of(path, strlen(path)).text, kind,
                       sil_suggest_from(path, built_in).text);
}

int32_t sillage_effect(sillage_context *context, const char *path, const char *text, int32_t size) {
    sil_abi_object *const effect =
        check_source(context, path, text, size, "effect", sil_effect_name)
            ? sil_abi_create(context, SIL_ABI_EFFECT)
            : NULL;
    if (effect == NULL) {
        return sil_abi_failure(context);
    }
    sil_effect_file *const file = effect->effect.file = sil_abi_allocate(context, 1, sizeof *file);
    effect->effect.revision = ++context->last_revision;
    return sil_abi_finish(
        context, effect,
        file != NULL &&
            (text != NULL ? sil_parse_effect(text, (size_t)size, path, file, &context->error)
                          : sil_load_effect(path, file, &context->error)));
}

// For a call of the core that fails either with a report or for lack of memory.
static bool check_made(sillage_context *context, bool is_made, const char *what) {
    return !context->has_reported &&
           (is_made || SIL_FAIL_MEMORY(&context->error, "out of memory for the %s", what));
}

int32_t sillage_system(sillage_context *context, int32_t effect, double seed, double now, double x,
                       double y) {
    const sil_abi_object *const played = sil_abi_begin_with(context, effect, SIL_ABI_EFFECT);
    if (played == NULL || !sil_abi_check_whole(context, "seed", seed, SIL_ABI_MOST_WHOLE) ||
        !sil_abi_check_number(context, "now", now) || !sil_abi_check_point(context, x, y) ||
        !sil_abi_resolve_file(context, played->effect.file)) {
        return sil_abi_failure(context);
    }
    sil_abi_object *const system = sil_abi_create(context, SIL_ABI_SYSTEM);
    if (system == NULL) {
        return sil_abi_failure(context);
    }
    memcpy(system->name, played->effect.file->name, sizeof system->name);
    system->system.target = (sil_vec2){(float)x, (float)y};
    system->system.state =
        sil_create_system(&(sil_system_def){.host = context->host, .seed = (uint64_t)seed});
    const bool plays =
        system->system.state != NULL &&
        sil_play_effect(system->system.state, &context->resolved, now, system->system.target);
    return sil_abi_finish(context, system, check_made(context, plays, "system"));
}

void sil_abi_edit(sillage_context *context, const sil_abi_object *object) {
    sil_effect_file *const edited = &context->edited;
    if (object->kind == SIL_ABI_EFFECT) {
        sil_copy_effect_file(edited, object->effect.file);
        return;
    }
    sil_get_effect(object->system.state, &edited->effect);
    memcpy(edited->name, object->name, sizeof edited->name);
    memcpy(edited->directory, ".", sizeof ".");
}

bool sil_abi_swap(sillage_context *context, sil_abi_object *system) {
    if (system->system.is_steerable) {
        sil_make_steerable(&context->resolved);
    }
    return sil_swap_effect(system->system.state, &context->resolved, &context->error);
}

int32_t sillage_pool(sillage_context *context, int32_t capacity, int32_t replaces_oldest,
                     double max_particles) {
    const bool ok =
        sil_abi_begin(context) &&
        sil_abi_check_range(context, "capacity", capacity, 1, MOST_SHOTS) &&
        sil_abi_check_whole(context, "replaces_oldest", replaces_oldest, 1) &&
        sil_abi_check_whole(context, "max_particles", max_particles, SIL_ABI_MOST_WHOLE);
    sil_abi_object *const pool = ok ? sil_abi_create(context, SIL_ABI_POOL) : NULL;
    if (pool == NULL) {
        return sil_abi_failure(context);
    }
    pool->pool.time_scale = pool->pool.quality = 1;
    pool->pool.state = sil_create_pool(&(sil_pool_def){.host = context->host,
                                                       .capacity = (size_t)capacity,
                                                       .replaces_oldest = replaces_oldest == 1,
                                                       .max_particles = (uint64_t)max_particles});
    return sil_abi_finish(context, pool, check_made(context, pool->pool.state != NULL, "pool"));
}

int32_t sillage_world(sillage_context *context, double history_seconds) {
    const bool ok = sil_abi_begin(context) &&
                    sil_abi_check_range(context, "history_seconds", history_seconds, 0, 3600);
    sil_abi_object *const world = ok ? sil_abi_create(context, SIL_ABI_WORLD) : NULL;
    if (world == NULL) {
        return sil_abi_failure(context);
    }
    world->world = sil_create_world(
        &(sil_world_def){.host = context->host, .history_seconds = history_seconds});
    return sil_abi_finish(context, world, check_made(context, world->world != NULL, "world"));
}

int32_t sillage_scene(sillage_context *context, const char *path, const char *text, int32_t size) {
    sil_abi_object *const scene = check_source(context, path, text, size, "scene", sil_scene_name)
                                      ? sil_abi_create(context, SIL_ABI_SCENE)
                                      : NULL;
    if (scene == NULL) {
        return sil_abi_failure(context);
    }
    sil_scene_file *const file = scene->scene.file = sil_abi_allocate(context, 1, sizeof *file);
    const bool ok = file != NULL &&
                    (text != NULL ? sil_parse_scene(text, (size_t)size, path, file, &context->error)
                                  : sil_load_scene(path, file, &context->error));
    if (ok) {
        memcpy(scene->name, file->is_single_effect ? file->effects->name : file->notes.name,
               sizeof scene->name);
    }
    return sil_abi_finish(context, scene, ok);
}

bool sil_abi_start(sillage_context *context, sil_abi_object *object) {
    if (object == NULL || object->kind != SIL_ABI_SCENE || object->scene.state != NULL) {
        return object != NULL;
    }
    // The file stays as it was read, so that a failure can be mended by supplying what is missing.
    const sil_scene_file *const file = object->scene.file;
    sil_scene_def def = file->def;
    sil_scene_system_def *const systems =
        sil_abi_allocate(context, def.system_count, sizeof *systems);
    sil_effect *const effects = sil_allocate(&context->host, def.system_count, sizeof *effects);
    bool ok = check_made(context, systems != NULL && effects != NULL, "scene");
    for (size_t i = 0; ok && i < def.system_count; i++) {
        ok = sil_abi_resolve_file(context, &file->effects[i]);
        effects[i].count = context->resolved.count;
        memcpy(effects[i].emitters, context->resolved.emitters,
               (size_t)effects[i].count * sizeof(sil_desc));
        systems[i] = def.systems[i];
        systems[i].effect = &effects[i];
    }
    if (ok) {
        def.field.host = context->host;
        def.systems = systems;
        object->scene.state = sil_create_scene(&def, &context->error);
    }
    sil_release(&context->host, systems);
    sil_release(&context->host, effects);
    if (object->scene.state != NULL) {
        drop_scene_file(context, object);
    }
    return object->scene.state != NULL;
}

sil_world *sil_abi_world_of(sillage_context *context, sil_abi_object *object) {
    if (!sil_abi_start(context, object)) {
        return NULL;
    }
    return object->kind == SIL_ABI_WORLD
               ? object->world
               : sil_scene_edit_world(object->scene.state, &context->error);
}

void sil_abi_enter_world(sil_abi_object *object, sil_world *world) {
    if (object->kind == SIL_ABI_SYSTEM) {
        sil_set_world(object->system.state, world);
    } else {
        sil_pool_set_world(object->pool.state, world);
    }
}

const sil_system *sil_abi_system_at(const sil_abi_object *object, size_t index) {
    if (object->kind == SIL_ABI_SYSTEM) {
        return index == 0 ? object->system.state : NULL;
    }
    if (object->kind == SIL_ABI_POOL) {
        return sil_pool_get_drawn_system(object->pool.state, index);
    }
    const sil_scene *const scene = object->scene.state;
    return index < sil_scene_get_system_count(scene)
               ? sil_scene_get_system(scene, sil_scene_get_draw_order(scene)[index])
               : NULL;
}

static uint64_t hash_of(const sil_effect *effect) {
    sil_writer hasher = {0};
    for (int i = 0; i < effect->count; i++) {
        const sil_pixels *const pixels = sil_pixels_of(&effect->emitters[i]);
        sil_put_desc(&hasher, &effect->emitters[i]);
        sil_put_word(&hasher, pixels != NULL ? pixels->hash : 0);
    }
    return sil_writer_checksum(&hasher);
}

// A pool cannot forget an effect, so those with the same content share an id. 0 on failure.
static sil_effect_id id_in_pool(sillage_context *context, sil_abi_object *pool,
                                const sil_abi_object *effect) {
    sil_abi_list *const list = &pool->pool.effects;
    fired_effect *const known = list->items;
    for (size_t i = 0; i < list->count; i++) {
        if (known[i].revision == effect->effect.revision) {
            return (sil_effect_id)i + 1;
        }
    }
    if (!sil_abi_resolve_file(context, effect->effect.file)) {
        return 0;
    }
    const fired_effect fired = {effect->effect.revision, hash_of(&context->resolved)};
    for (size_t i = 0; i < list->count; i++) {
        if (known[i].hash == fired.hash) {
            known[i] = fired;
            return (sil_effect_id)i + 1;
        }
    }
    fired_effect *const added = sil_abi_append(context, list, 1, sizeof *added);
    if (added == NULL) {
        return 0;
    }
    *added = fired;
    const sil_effect_id id =
        sil_pool_add_effect(pool->pool.state, &context->resolved, &context->error);
    list->count -= id == 0;
    return id;
}

double sillage_fire(sillage_context *context, int32_t pool, int32_t effect, double now, double x,
                    double y, double seed, double emit_seconds, int32_t priority) {
    sil_abi_object *const found = sil_abi_begin_with(context, pool, SIL_ABI_POOL);
    const sil_abi_object *const fired =
        found != NULL ? sil_abi_find(context, effect, SIL_ABI_EFFECT) : NULL;
    const bool ok =
        fired != NULL && sil_abi_check_number(context, "now", now) &&
        sil_abi_check_point(context, x, y) &&
        sil_abi_check_whole(context, "seed", seed, SIL_ABI_MOST_WHOLE) &&
        ((emit_seconds > 0 && emit_seconds <= SIL_MAX_SECONDS) ||
         emit_seconds == SIL_UNTIL_STOPPED ||
         SIL_ABI_FAIL(context,
                      "emit_seconds is %s; it must be above 0 and at most 1e10, or infinite",
                      sil_double_text(emit_seconds).text));
    const sil_effect_id id = ok ? id_in_pool(context, found, fired) : 0;
    if (id == 0) {
        return (double)NAN;
    }
    sil_shot shot = sil_default_shot();
    shot.position = (sil_vec2){(float)x, (float)y};
    shot.seed = (uint64_t)seed;
    shot.emit_seconds = emit_seconds;
    shot.priority = priority;
    const sil_shot_handle handle = sil_pool_play(found->pool.state, id, now, &shot);
    // The pool gives 0 for lack of room and for lack of memory alike.
    return check_made(context, handle != 0 || !context->has_run_out, "shot") ? (double)handle
                                                                             : (double)NAN;
}

// Reads the item as a scene file's reader would read {list: [item]}.
static bool read_thing(sillage_context *context, const char *list, const char *json,
                       sil_scene_file *file) {
    cJSON *const item = sil_parse_json(json, strlen(json), &context->error);
    if (item == NULL) {
        return false;
    }
    cJSON *const tree = cJSON_CreateObject();
    cJSON *const items = cJSON_AddArrayToObject(tree, list);
    const bool is_added = cJSON_AddItemToArray(items, item);
    const sil_load_options options = sil_default_load_options();
    const bool ok = check_made(context, is_added, "thing") &&
                    (cJSON_IsObject(item) || SIL_ABI_FAIL(context, "expected one thing, in { }")) &&
                    sil_read_world(&(sil_json){.item = tree}, ".", &options, file, &context->error);
    if (!is_added) {
        cJSON_Delete(item);
    }
    cJSON_Delete(tree);
    return ok;
}

double sillage_add_thing(sillage_context *context, int32_t world, const char *list,
                         const char *json) {
    sil_abi_object *const found = sil_abi_begin_with(context, world, SIL_ABI_WORLD | SIL_ABI_SCENE);
    if (!sil_abi_start(context, found) || !sil_abi_check_given(context, "list", list) ||
        !sil_abi_check_given(context, "json", json)) {
        return (double)NAN;
    }
    // A mask lies on the field's grid, which for a plain world is the habitat's.
    sil_scene_file file = {.def = sil_default_scene_def()};
    if (found->kind == SIL_ABI_SCENE) {
        file.def.field = sil_field_get_def(sil_scene_get_field(found->scene.state));
    }
    sil_world *const changed =
        read_thing(context, list, json, &file) && sil_validate_thing(file.things, &context->error)
            ? sil_abi_world_of(context, found)
            : NULL;
    const sil_thing_handle thing =
        changed != NULL ? sil_world_add(changed, file.things, &context->error) : 0;
    sil_free_scene_file(&file);
    return thing != 0 ? (double)thing : (double)NAN;
}
