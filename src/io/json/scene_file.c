// Reading a scene file: its notes and its systems. field_json.c reads its field, and world_json.c
// its world.
#include <stdlib.h>
#include <string.h>

#include "field/settings.h"
#include "io/json/desc_json.h"
#include "io/json/effect_file.h"
#include "io/json/effect_override.h"
#include "io/json/scene_json.h"
#include "io/json/world_json.h"
#include "io/owned_chemistry.h"
#include "particles/system/state.h"
#include "scene/scene_table.h"

#define NOTE(member, kind) SIL_MEMBER(sil_scene_notes, member, kind), .starts_line = true

static const sil_setting note_rows[] = {
    {"format", .help = "The version of the format, which is 1"},
    {"name", NOTE(name, TEXT), .saved_at = 1, .help = "The title. By default the file's name"},
    {"watch", NOTE(watch, TEXT), .saved_at = 2,
     .help = "What to look for. The window and the legend show it"},
    {"exact", NOTE(shows_exact, BOOL), .saved_at = 3,
     .help = "Shows the exact Gaussian beside the field. It needs exactly one entry in "
             "`field.deposits`, and no `initial`, walls, flow, sources, agents, systems, species "
             "or grid of diffusion"},
    {"field", .help = "An object; see below"},
    {"world", .help = "An object; see below"},
    {"systems", .help = "A list; see below"},
};
const sil_table sil_notes_table = SIL_TABLE(note_rows, sil_scene_notes);

// What stays the same while one file is read.
typedef struct scene_reader {
    const sil_load_options *options;
    sil_effect_file start; // The default effect, with the scene's name and directory.
    sil_scene_file scene;
    const char **file_names; // For each system, its effect's file unless an earlier one read it.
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
    sil_scene_system_def *const system = &reader->scene.systems[object->index];
    *system = sil_default_scene_system_def();
    sil_effect_file effect;
    if (!sil_read_settings(object, &sil_system_table, system, reader->error) ||
        !read_system_effect(reader, object, &effect)) {
        return sil_blame_system(reader->error, (int)object->index);
    }
    sil_copy_effect_file(&reader->scene.effects[object->index], &effect);
    system->effect = &reader->scene.effects[object->index].effect;
    return true;
}

// With no effect to change, an override of a descriptor's key would be dropped without a message.
static bool refuse_effect_overrides(const scene_reader *reader) {
    for (size_t i = 0; i < reader->options->override_count; i++) {
        const char *const override = reader->options->overrides[i];
        if (sil_scene_part_of(override) == NULL) {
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
        return SIL_FAIL_AS(reader->error, SIL_ERROR_TOO_LARGE,
                           "systems has %zu items; expected at most %d", count,
                           SIL_MOST_FILE_SYSTEMS);
    }
    bool ok = allocate_systems(reader, count);
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = read_system(reader, &at);
    }
    return ok;
}

static bool read_carried_species(const sil_json *root, sil_scene_file *scene, sil_error *error) {
    const sil_json systems = sil_json_member(root, "systems");
    for (sil_json at = sil_json_first(&systems); at.item != NULL; at = sil_json_next(at)) {
        if (!sil_read_species_name(sil_json_member(&at, "carried_species"), &scene->def.field,
                                   &scene->systems[at.index].carried_species, error)) {
            return sil_blame_system(error, (int)at.index);
        }
    }
    return true;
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
    return sil_adopt_effect_species(scene, reader->error);
}

// Tells a scene from an effect by the known names nearest to its keys, so that a misspelt key is
// reported against the right kind of file.
static bool is_scene(const sil_json *root, const sil_load_options *options) {
    if (!cJSON_IsObject(root->item)) {
        return false;
    }
    sil_desc_keys keys;
    sil_gather_desc_keys(
        (const char *[]){"field", "systems", "world", "format", "preset", "emitters", NULL}, &keys);
    const char *const *const names = keys.all.names;
    bool is_empty = true;
    // A file with more keys than there are names is refused as either kind.
    for (sil_json at = sil_json_first(root); at.item != NULL && at.index < SIL_MOST_NAMES;
         at = sil_json_next(at)) {
        const char *const nearest = sil_nearest_name(at.item->string, names);
        if (nearest == names[0] || nearest == names[1] || nearest == names[2]) {
            return true;
        }
        is_empty = is_empty && (nearest == NULL || nearest == names[3]);
    }
    return is_empty && options->empty_is_scene;
}

bool sil_has_exact_solution(const sil_scene_def *def) {
    const sil_field_def *const field = &def->field;
    return def->deposit_count == 1 && def->system_count == 0 && def->source_count == 0 &&
           def->agents.count == 0 && field->initial == NULL && field->wall_count == 0 &&
           field->solid == NULL && field->flow.type == SIL_FLOW_NONE &&
           field->flow.key_count == 0 && !field->flow.around_walls && !sil_has_chemistry(field);
}

static bool refuse_stray_keys(const sil_json *root, const sil_table *table, const char *home,
                              sil_error *error) {
    const sil_names keys = sil_keys_in(table);
    for (const char *const *key = keys.names; *key != NULL; key++) {
        if (sil_json_member(root, *key).item != NULL) {
            return SIL_FAIL(error, "\"%s\" stands at the top; it belongs inside \"%s\"", *key,
                            home);
        }
    }
    return true;
}

static bool is_note_override(const char *override) {
    for (const sil_setting *row = note_rows; row < note_rows + sil_notes_table.count; row++) {
        const size_t length = strlen(row->name);
        if (strncmp(override, row->name, length) == 0 && override[length] == '=') {
            return row->type != SIL_SETTING_CUSTOM;
        }
    }
    return false;
}

static bool override_note(const char *override, sil_scene_notes *notes, sil_error *error) {
    cJSON *const tree = sil_parse_override(override, error);
    const bool ok = tree != NULL &&
                    sil_read_settings(&(sil_json){.item = tree}, &sil_notes_table, notes, error);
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
    bool ok = sil_read_settings(root, &sil_notes_table, notes, reader->error);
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

static bool has_empty_world(const scene_reader *reader, const sil_json *world) {
    bool is_given = world->item != NULL;
    for (size_t i = 0; i < reader->options->override_count; i++) {
        is_given |= sil_is_override_of(reader->options->overrides[i], "world");
    }
    return is_given && reader->scene.def.thing_count == 0;
}

static bool has_no_target(const void *world, const char *name) {
    (void)world;
    (void)name;
    return false;
}

// A definition without things lets its effects fly free, and cannot tell that its file had a world.
static bool refuse_targets(const sil_scene_def *def, sil_error *error) {
    for (size_t i = 0; i < def->system_count; i++) {
        const sil_effect *const effect = def->systems[i].effect;
        if (!sil_check_world_needs(effect->emitters, effect->count, has_no_target, NULL, false,
                                   error)) {
            sil_blame_system(error, (int)i);
            return SIL_FAIL_IN(error, "systems[%zu].effect: ", i);
        }
    }
    return true;
}

static bool read_scene(scene_reader *reader, const cJSON *tree, const char *path) {
    sil_error *const error = reader->error;
    const sil_json root = {.item = tree};
    if (!sil_start_effect(path, &reader->start, error)) {
        return false;
    }
    const sil_json world = sil_json_member(&root, "world");
    const bool has_systems =
        is_scene(&root, reader->options)
            ? sil_json_check_format(&root, error) &&
                  (world.item == NULL ||
                   refuse_stray_keys(&root, &sil_world_table, "world", error)) &&
                  refuse_stray_keys(&root, &sil_field_table, "field", error) &&
                  refuse_stray_keys(&root, &sil_world_table, "world", error) &&
                  read_notes_and_systems(reader, &root)
            : read_single_effect(reader, tree, path);
    const sil_json field = sil_json_member(&root, "field");
    return has_systems &&
           sil_read_field(&field, reader->start.directory, reader->options, &reader->scene,
                          error) &&
           read_carried_species(&root, &reader->scene, error) &&
           sil_read_world(&world, reader->start.directory, reader->options, &reader->scene,
                          error) &&
           sil_validate_scene_def(&reader->scene.def, error) &&
           (!has_empty_world(reader, &world) || refuse_targets(&reader->scene.def, error)) &&
           (!reader->scene.notes.shows_exact || sil_has_exact_solution(&reader->scene.def) ||
            SIL_FAIL_KEY(
                error, "exact",
                "is true; it needs exactly one entry in field.deposits, and no "
                "initial, walls, flow, sources, agents, systems, species or grid of diffusion"));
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
    free(scene->things);
    sil_free_chemistry(scene);
    *scene = (sil_scene_file){0};
}
