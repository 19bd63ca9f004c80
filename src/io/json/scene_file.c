#include <stdlib.h>
#include <string.h>

#include "io/json/desc_json.h"
#include "io/json/effect_file.h"
#include "io/json/effect_override.h"
#include "io/json/field_json.h"
#include "io/suggest.h"

// What stays the same while one file is read.
typedef struct scene_reader {
    const sil_load_options *options;
    sil_effect_file start; // The default effect, with the scene's name and directory.
    sil_scene_file scene;
    const char **file_names; // For each system, the name that it is the first to use, or NULL.
    sil_error *error;
} scene_reader;

static bool allocate_systems(scene_reader *reader, size_t count) {
    sil_scene_file *const scene = &reader->scene;
    scene->systems = calloc(count, sizeof *scene->systems);
    scene->effects = calloc(count, sizeof *scene->effects);
    reader->file_names = (const char **)calloc(count, sizeof *reader->file_names);
    if (scene->systems == NULL || scene->effects == NULL || reader->file_names == NULL) {
        return SIL_FAIL_MEMORY(reader->error, "not enough memory for %zu systems", count);
    }
    scene->def.systems = scene->systems;
    scene->def.system_count = count;
    return true;
}

static bool load_named_effect(const scene_reader *reader, const char *name,
                              sil_effect_file *effect) {
    char path[SIL_PATH_CAPACITY];
    const char *source = name;
    if (!sil_is_built_in(name)) {
        if (!sil_join_path(reader->start.directory, name, path, reader->error)) {
            return false;
        }
        if (!sil_check_source(name, path, reader->error)) {
            sil_announce_file(reader->options, path);
            return false;
        }
        source = path;
    }
    cJSON *const tree = sil_load_source(source, reader->options, reader->error);
    const bool ok = tree != NULL &&
                    (sil_read_effect_file(tree, source, reader->options, effect, reader->error) ||
                     SIL_FAIL_IN(reader->error, "%s: ", source));
    cJSON_Delete(tree);
    return ok;
}

// A file that many systems name is read, and perhaps imported, once.
static bool copy_earlier_effect(const scene_reader *reader, const sil_json *system,
                                const char *name, sil_effect_file *effect) {
    for (size_t i = 0; i < system->index; i++) {
        if (reader->file_names[i] != NULL && strcmp(reader->file_names[i], name) == 0) {
            sil_copy_effect_file(effect, &reader->scene.effects[i]);
            return true;
        }
    }
    return false;
}

static bool read_system_effect(const scene_reader *reader, const sil_json *system,
                               sil_effect_file *effect) {
    const sil_json value = sil_json_member(system, "effect");
    if (cJSON_IsString(value.item) && value.item->valuestring[0] != '\0') {
        char name[SIL_PATH_CAPACITY];
        if (!sil_json_string(value, name, sizeof name, reader->error)) {
            return false;
        }
        if (copy_earlier_effect(reader, system, name, effect)) {
            return true;
        }
        reader->file_names[system->index] = value.item->valuestring;
        return load_named_effect(reader, name, effect) ||
               SIL_JSON_FAIL_IN(&value, ": ", reader->error);
    }
    if (value.item != NULL && !cJSON_IsObject(value.item)) {
        return SIL_JSON_FAIL(&value, reader->error,
                             "expected a preset's name, a path, or an effect in { }");
    }
    *effect = reader->start;
    memset(effect->name, 0, sizeof effect->name);
    if (!sil_read_effect(&value, effect, reader->error)) {
        return false;
    }
    if (effect->name[0] == '\0') {
        memcpy(effect->name, reader->start.name, sizeof effect->name);
    }
    return sil_finish_effect(value.item != NULL ? &value : system, reader->options, effect,
                             reader->error);
}

static bool read_system(scene_reader *reader, const sil_json *object) {
    static const char *const keys[] = {"effect",  "position",         "seed",  "layer",  "z_offset",
                                       "carrier", "rotation_degrees", "scale", "amount", NULL};
    sil_error *const error = reader->error;
    sil_effect_file effect;
    sil_scene_system_def def = sil_default_scene_system_def();
    int64_t layer = def.layer;
    if (!sil_json_check_object(object, keys, error) ||
        !read_system_effect(reader, object, &effect) ||
        !sil_json_vec2(sil_json_member(object, "position"), "[x, y]", &def.position, error) ||
        !sil_json_float(sil_json_member(object, "rotation_degrees"), &def.rotation_degrees,
                        error) ||
        !sil_json_float(sil_json_member(object, "scale"), &def.scale, error) ||
        !sil_json_float(sil_json_member(object, "amount"), &def.amount, error) ||
        !sil_json_uint64(sil_json_member(object, "seed"), &def.seed, error) ||
        !sil_json_whole(sil_json_member(object, "layer"), INT32_MIN, INT32_MAX, &layer, error) ||
        !sil_json_float(sil_json_member(object, "z_offset"), &def.z_offset, error) ||
        !sil_json_bool(sil_json_member(object, "carrier"), &def.carrier, error)) {
        return false;
    }
    sil_copy_effect_file(&reader->scene.effects[object->index], &effect);
    def.effect = &reader->scene.effects[object->index].effect;
    def.layer = (int32_t)layer;
    reader->scene.systems[object->index] = def;
    return true;
}

// With no effect to change, a descriptor's override would be lost without a word.
static bool refuse_effect_overrides(const scene_reader *reader) {
    for (size_t i = 0; i < reader->options->override_count; i++) {
        const char *const override = reader->options->overrides[i];
        if (!sil_is_field_override(override)) {
            sil_set_error(reader->error, "the scene has no effect to change; the field's keys "
                                         "are written as in field.wind=[0.02,0]");
            sil_blame_override(override, reader->error);
            return false;
        }
    }
    return true;
}

static bool read_systems(scene_reader *reader, sil_json array) {
    if (array.item != NULL && !cJSON_IsArray(array.item)) {
        return SIL_JSON_FAIL(&array, reader->error, "expected [{\"effect\": ...}, ...]");
    }
    const size_t count = sil_json_length(&array);
    if (count == 0) {
        return refuse_effect_overrides(reader);
    }
    if (count > SIL_MOST_FILE_SYSTEMS) {
        return SIL_FAIL(reader->error, "systems has %zu items; expected at most %d", count,
                        SIL_MOST_FILE_SYSTEMS);
    }
    bool ok = allocate_systems(reader, count);
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = read_system(reader, &at);
    }
    return ok;
}

static bool read_single_effect(scene_reader *reader, const cJSON *tree, const char *path) {
    sil_scene_file *const scene = &reader->scene;
    if (!allocate_systems(reader, 1) ||
        !sil_read_effect_file(tree, path, reader->options, scene->effects, reader->error)) {
        return false;
    }
    scene->is_single_effect = true;
    scene->systems[0] = sil_default_scene_system_def();
    scene->systems[0].effect = &scene->effects[0].effect;
    scene->systems[0].carrier = true;
    return true;
}

// Goes by the nearest names, so that a misspelt key is reported against the right kind of file.
static bool is_scene(const sil_json *root, const sil_load_options *options) {
    if (!cJSON_IsObject(root->item)) {
        return false;
    }
    sil_desc_keys keys;
    sil_gather_desc_keys((const char *[]){"field", "systems", "format", "preset", "emitters", NULL},
                         &keys);
    bool is_empty = true;
    // A file with more keys than there are names is refused as either kind.
    for (sil_json at = sil_json_first(root); at.item != NULL && at.index < SIL_MOST_NAMES;
         at = sil_json_next(at)) {
        const char *const nearest = sil_nearest_name(at.item->string, keys.all.names);
        if (nearest == keys.all.names[0] || nearest == keys.all.names[1]) {
            return true;
        }
        is_empty = is_empty && (nearest == NULL || nearest == keys.all.names[2]);
    }
    return is_empty && options->empty_is_scene;
}

bool sil_has_exact_solution(const sil_scene_def *def) {
    const sil_field_def *const field = &def->field;
    return def->deposit_count == 1 && def->system_count == 0 && def->source_count == 0 &&
           def->agents.count == 0 && field->initial == NULL && field->wall_count == 0 &&
           field->solid == NULL && field->flow.type == SIL_FLOW_NONE &&
           field->flow.key_count == 0 && !field->flow.around_walls;
}

static bool refuse_stray_field_keys(const sil_json *root, sil_error *error) {
    for (const char *const *key = sil_field_json_keys; *key != NULL; key++) {
        if (sil_json_member(root, *key).item != NULL) {
            return SIL_FAIL(error, "\"%s\" stands at the top; it belongs inside \"field\"", *key);
        }
    }
    return true;
}

static bool read_notes(const sil_json *root, sil_scene_notes *notes, sil_error *error) {
    return sil_json_string(sil_json_member(root, "name"), notes->name, sizeof notes->name, error) &&
           sil_json_string(sil_json_member(root, "watch"), notes->watch, sizeof notes->watch,
                           error) &&
           sil_json_bool(sil_json_member(root, "exact"), &notes->shows_exact, error);
}

static bool is_note_override(const char *override) {
    return strncmp(override, "name=", 5) == 0 || strncmp(override, "watch=", 6) == 0 ||
           strncmp(override, "exact=", 6) == 0;
}

static bool override_note(const char *override, sil_scene_notes *notes, sil_error *error) {
    cJSON *const tree = sil_parse_override(override, error);
    const bool ok = tree != NULL && read_notes(&(sil_json){.item = tree}, notes, error);
    cJSON_Delete(tree);
    if (!ok) {
        sil_blame_override(override, error);
    }
    return ok;
}

// The notes take their overrides, and the systems see only the others.
static bool read_notes_and_systems(scene_reader *reader, const sil_json *root) {
    const sil_load_options *const given = reader->options;
    const char **const others = (const char **)calloc(given->override_count + 1, sizeof *others);
    if (others == NULL) {
        return SIL_FAIL_MEMORY(reader->error, "not enough memory for the overrides");
    }
    sil_load_options options = *given;
    options.overrides = others;
    options.override_count = 0;
    sil_scene_notes *const notes = &reader->scene.notes;
    memcpy(notes->name, reader->start.name, sizeof notes->name);
    bool ok = read_notes(root, notes, reader->error);
    for (size_t i = 0; ok && i < given->override_count; i++) {
        if (is_note_override(given->overrides[i])) {
            ok = override_note(given->overrides[i], notes, reader->error);
        } else {
            others[options.override_count++] = given->overrides[i];
        }
    }
    reader->options = &options;
    ok = ok && read_systems(reader, sil_json_member(root, "systems"));
    reader->options = given;
    free((void *)others);
    return ok;
}

// The library's message gives a probe's index, and a file's author knows it by its name.
static bool validate(const sil_scene_def *def, sil_error *error) {
    static const char path[] = "field.probes[";
    if (sil_validate_scene_def(def, error)) {
        return true;
    }
    if (error != NULL && strncmp(error->message, path, sizeof path - 1) == 0) {
        const size_t index = strtoul(error->message + sizeof path - 1, NULL, 10);
        if (index < def->probe_count) {
            sil_prefix_error(error, "probe \"%s\": ", def->probes[index].name);
        }
    }
    return false;
}

static bool read_scene(scene_reader *reader, const cJSON *tree, const char *path) {
    static const char *const keys[] = {"format", "name",    "watch", "exact",
                                       "field",  "systems", NULL};
    sil_error *const error = reader->error;
    const sil_json root = {.item = tree};
    if (!sil_start_effect(path, &reader->start, error)) {
        return false;
    }
    const bool has_systems =
        is_scene(&root, reader->options)
            ? sil_json_check_format(&root, error) && refuse_stray_field_keys(&root, error) &&
                  sil_json_check_object(&root, keys, error) && read_notes_and_systems(reader, &root)
            : read_single_effect(reader, tree, path);
    const sil_json field = sil_json_member(&root, "field");
    return has_systems &&
           sil_read_field(&field, reader->start.directory, reader->options, &reader->scene,
                          error) &&
           validate(&reader->scene.def, error) &&
           (!reader->scene.notes.shows_exact || sil_has_exact_solution(&reader->scene.def) ||
            SIL_FAIL(error, "exact is true; it needs exactly one entry in field.deposits, and no "
                            "initial, walls, flow, sources, agents or systems"));
}

// Deletes `tree`, and changes `scene` only on success.
static bool take_scene(cJSON *tree, const char *path, const sil_load_options *options,
                       sil_scene_file *scene, sil_error *error) {
    scene_reader reader = {
        .options = options, .scene = {.def = sil_default_scene_def()}, .error = error};
    const bool ok = read_scene(&reader, tree, path);
    free((void *)reader.file_names);
    cJSON_Delete(tree);
    if (!ok) {
        sil_free_scene_file(&reader.scene);
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    *scene = reader.scene;
    return true;
}

bool sil_load_scene_with(const char *name_or_path, const sil_load_options *options,
                         sil_scene_file *scene, sil_error *error) {
    if (name_or_path == NULL) {
        sil_load_options habitat = *options;
        habitat.empty_is_scene = true;
        cJSON *const empty = sil_parse_json("{}", 2, error);
        return empty != NULL && take_scene(empty, "habitat", &habitat, scene, error);
    }
    cJSON *const tree = sil_load_source(name_or_path, options, error);
    return tree != NULL && take_scene(tree, name_or_path, options, scene, error);
}

bool sil_load_scene(const char *name_or_path, sil_scene_file *scene, sil_error *error) {
    const sil_load_options options = sil_default_load_options();
    return sil_load_scene_with(name_or_path, &options, scene, error);
}

bool sil_parse_scene(const char *text, size_t length, const char *path, sil_scene_file *scene,
                     sil_error *error) {
    const sil_load_options options = sil_default_load_options();
    cJSON *const tree = sil_parse_json(text, length, error);
    if (tree == NULL) {
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    return take_scene(tree, path, &options, scene, error);
}

void sil_free_scene_file(sil_scene_file *scene) {
    free(scene->effects);
    free(scene->systems);
    free(scene->deposits);
    free(scene->initial);
    free(scene->walls);
    free(scene->solid);
    free(scene->faces_x);
    free(scene->faces_z);
    free(scene->sources);
    free(scene->probes);
    *scene = (sil_scene_file){0};
}
