#include "io/json/effect_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "io/built_in_scenes.h"
#include "io/json/desc_json.h"
#include "io/json/effect_override.h"
#include "io/suggest.h"
#include "platform/files.h"
#include "sillage/presets.h"

static cJSON *preset_tree(const char *name, sil_error *error) {
    cJSON *const tree = cJSON_CreateObject();
    if (cJSON_AddStringToObject(tree, "preset", name) == NULL) {
        cJSON_Delete(tree);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "%s: not enough memory to read it", name);
        return NULL;
    }
    return tree;
}

bool sil_is_built_in(const char *name) {
    for (size_t i = 0; i < sil_effect_count(); i++) {
        if (strcmp(name, sil_effect_name(i)) == 0) {
            return true;
        }
    }
    return sil_find_scene_json(name) != NULL;
}

static const char *built_in_name(size_t index) {
    return index < sil_effect_count() ? sil_effect_name(index)
                                      : sil_scene_name(index - sil_effect_count());
}

bool sil_check_source(const char *name, const char *path, sil_error *error) {
    if (!sil_is_bare_word(name) || sil_file_exists(path) || errno != ENOENT) {
        return true;
    }
    return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "\"%s\" is neither a preset nor a file; %s",
                       sil_excerpt_of(name, strlen(name)).text,
                       sil_suggest_from(name, built_in_name).text);
}

void sil_announce_file(const sil_load_options *options, const char *path) {
    if (options->before_reading != NULL) {
        options->before_reading(path, options->user);
    }
}

static cJSON *load_file(const char *path, const sil_load_options *options, sil_error *error) {
    sil_text bytes;
    if (!sil_read_file(path, SIL_JSON_MOST_BYTES, &bytes, error)) {
        return NULL;
    }
    sil_text converted = {0};
    cJSON *tree = NULL;
    if (options->convert == NULL ||
        options->convert(path, bytes.chars, bytes.length, &converted, error)) {
        const sil_text json = converted.chars != NULL ? converted : bytes;
        tree = sil_parse_json(json.chars, json.length, error);
        if (tree == NULL) {
            sil_prefix_error(error, "%s: ", path);
        }
    }
    sil_free_text(&converted);
    sil_free_text(&bytes);
    return tree;
}

cJSON *sil_load_source(const char *name_or_path, const sil_load_options *options,
                       sil_error *error) {
    const char *const scene = sil_find_scene_json(name_or_path);
    if (scene != NULL) {
        return sil_parse_json(scene, strlen(scene), error);
    }
    if (sil_is_built_in(name_or_path)) {
        return preset_tree(name_or_path, error);
    }
    sil_announce_file(options, name_or_path);
    return sil_check_source(name_or_path, name_or_path, error)
               ? load_file(name_or_path, options, error)
               : NULL;
}

bool sil_start_effect(const char *path, sil_effect_file *effect, sil_error *error) {
    *effect = (sil_effect_file){.effect = {1, {sil_default_desc()}}};
    if (!sil_folder_of(path, effect->directory, error)) {
        return false;
    }
    const char *const name = sil_base_name(path);
    const char *const dot = strrchr(name, '.');
    const size_t stem = dot == NULL || dot == name ? strlen(name) : (size_t)(dot - name);
    const size_t most = stem < SIL_NAME_CAPACITY ? stem : SIL_NAME_CAPACITY - 1;
    memcpy(effect->name, name, sil_printable_length(name, most));
    return true;
}

void sil_copy_effect_file(sil_effect_file *to, const sil_effect_file *from) {
    to->effect.count = from->effect.count;
    for (int i = 0; i < from->effect.count; i++) {
        to->effect.emitters[i] = from->effect.emitters[i];
    }
    memcpy(to->name, from->name, sizeof to->name);
    memcpy(to->directory, from->directory, sizeof to->directory);
}

static bool read_preset(sil_json value, sil_effect *effect, sil_error *error) {
    const char *const name = cJSON_IsString(value.item) ? value.item->valuestring : "";
    if (value.item == NULL || sil_find_effect(name, effect)) {
        return true;
    }
    sil_json_set_error(&value, error, "%s", sil_suggest_from(name, sil_effect_name).text);
    return sil_blame_field(error, "preset");
}

static bool read_emitter(const sil_json *object, sil_desc *desc, sil_error *error) {
    const sil_json preset = sil_json_member(object, "preset");
    sil_effect start = {1, {sil_default_desc()}};
    if (!sil_check_desc_keys(object, (const char *[]){"preset", NULL}, error) ||
        !read_preset(preset, &start, error)) {
        return false;
    }
    if (start.count > 1) {
        sil_json_set_error(&preset, error, "that has %d emitters; expected an effect of one",
                           start.count);
        return sil_blame_field(error, "preset");
    }
    *desc = start.emitters[0];
    memset(desc->name, 0, sizeof desc->name);
    return sil_read_emitter_fields(object, desc, error);
}

static bool refuse_keys_beside_emitters(const sil_json *object, sil_error *error) {
    for (sil_json at = sil_json_first(object); at.item != NULL; at = sil_json_next(at)) {
        const char *const key = at.item->string;
        if (strcmp(key, "format") != 0 && strcmp(key, "name") != 0 &&
            strcmp(key, "emitters") != 0) {
            sil_set_error(error, "stands beside \"emitters\", where only \"format\" and \"name\" "
                                 "may; move it into each emitter that it is for");
            return SIL_JSON_FAIL_IN(&at, " ", error);
        }
    }
    return true;
}

static bool read_emitters(const sil_json *array, sil_effect *effect, sil_error *error) {
    const size_t count = sil_json_length(array);
    if (count < 1 || count > SIL_MAX_EMITTERS) {
        sil_json_set_error(array, error, "expected a list of 1 to %d emitters, each in { }",
                           SIL_MAX_EMITTERS);
        return sil_blame_field(error, "emitters");
    }
    effect->count = (int)count;
    for (sil_json at = sil_json_first(array); at.item != NULL; at = sil_json_next(at)) {
        if (!read_emitter(&at, &effect->emitters[at.index], error)) {
            return sil_blame_emitter(error, (int)at.index);
        }
    }
    return true;
}

bool sil_read_effect(const sil_json *object, sil_effect_file *effect, sil_error *error) {
    const sil_json preset = sil_json_member(object, "preset");
    const sil_json emitters = sil_json_member(object, "emitters");
    // The format is checked first, since a newer format is the likely cause of unknown keys.
    if (!sil_json_check_format(object, error) ||
        !sil_check_desc_keys(object, (const char *[]){"format", "preset", "emitters", NULL},
                             error)) {
        return false;
    }
    if (emitters.item != NULL) {
        return refuse_keys_beside_emitters(object, error) &&
               sil_read_name(object, effect->name, sizeof effect->name, error) &&
               read_emitters(&emitters, &effect->effect, error);
    }
    if (!read_preset(preset, &effect->effect, error)) {
        return false;
    }
    if (preset.item != NULL && effect->name[0] == '\0') {
        snprintf(effect->name, sizeof effect->name, "%s", preset.item->valuestring);
    }
    return sil_read_effect_settings(object, effect, error);
}

void sil_blame_override(const char *override, sil_error *error) {
    sil_prefix_error(error, "override %s: ", sil_excerpt_of(override, strlen(override)).text);
}

bool sil_finish_effect(const sil_json *object, const sil_load_options *options,
                       sil_effect_file *effect, sil_error *error) {
    for (size_t i = 0; i < options->override_count; i++) {
        const char *const override = options->overrides[i];
        if (sil_scene_part_of(override) == NULL && !sil_override_effect(override, effect, error)) {
            sil_blame_override(override, error);
            return false;
        }
    }
    sil_error verdict;
    if (sil_validate_effect(&effect->effect, &verdict)) {
        return true;
    }
    if (error != NULL) {
        *error = verdict;
    }
    // The message starts with the emitter if it has a name or is one of several. Otherwise it
    // starts with a key, which continues the key path.
    const bool has_name =
        effect->effect.emitters[0].name[0] != '\0' && strcmp(verdict.field, "name") != 0;
    const bool names_emitter = verdict.emitter >= 0 && (effect->effect.count > 1 || has_name);
    return SIL_JSON_FAIL_IN(object, names_emitter ? ": " : ".", error);
}

bool sil_read_effect_file(const cJSON *tree, const char *path, const sil_load_options *options,
                          sil_effect_file *effect, sil_error *error) {
    const sil_json root = {.item = tree};
    if (cJSON_IsObject(sil_json_member(&root, "field").item) ||
        sil_json_member(&root, "world").item != NULL ||
        cJSON_IsArray(sil_json_member(&root, "systems").item)) {
        return SIL_FAIL(error, "this is a scene; expected an effect");
    }
    return sil_start_effect(path, effect, error) && sil_read_effect(&root, effect, error) &&
           sil_finish_effect(&root, options, effect, error);
}

sil_load_options sil_default_load_options(void) {
    return (sil_load_options){0};
}

// Deletes `tree`, and changes `effect` only on success.
static bool take_effect(cJSON *tree, const char *path, const sil_load_options *options,
                        sil_effect_file *effect, sil_error *error) {
    sil_effect_file read;
    const bool ok = sil_read_effect_file(tree, path, options, &read, error);
    cJSON_Delete(tree);
    if (!ok) {
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    *effect = read;
    return true;
}

bool sil_load_effect_with(const char *name_or_path, const sil_load_options *options,
                          sil_effect_file *effect, sil_error *error) {
    for (size_t i = 0; i < options->override_count; i++) {
        const char *const part = sil_scene_part_of(options->overrides[i]);
        if (part != NULL) {
            sil_set_error(error, "an effect has no %s; only a scene does", part);
            sil_blame_override(options->overrides[i], error);
            return SIL_FAIL_IN(error, "%s: ", name_or_path);
        }
    }
    cJSON *const tree = sil_load_source(name_or_path, options, error);
    return tree != NULL && take_effect(tree, name_or_path, options, effect, error);
}

bool sil_load_effect(const char *name_or_path, sil_effect_file *effect, sil_error *error) {
    const sil_load_options options = sil_default_load_options();
    return sil_load_effect_with(name_or_path, &options, effect, error);
}

bool sil_parse_effect(const char *text, size_t length, const char *path, sil_effect_file *effect,
                      sil_error *error) {
    const sil_load_options options = sil_default_load_options();
    cJSON *const tree = sil_parse_json(text, length, error);
    if (tree == NULL) {
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    return take_effect(tree, path, &options, effect, error);
}
