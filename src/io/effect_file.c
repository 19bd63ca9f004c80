#include "io/effect_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "io/desc_json.h"
#include "io/suggest.h"
#include "sillage/presets.h"

static const char *file_name_in(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

static cJSON *preset_tree(const char *name, sil_error *error) {
    cJSON *const tree = cJSON_CreateObject();
    if (cJSON_AddStringToObject(tree, "preset", name) == NULL) {
        cJSON_Delete(tree);
        sil_set_error(error, "%s: not enough memory to read it", name);
        return NULL;
    }
    return tree;
}

bool sil_check_source(const char *name, const char *path, sil_error *error) {
    if (strpbrk(name, "./") != NULL || access(path, F_OK) == 0 || errno != ENOENT) {
        return true;
    }
    return SIL_FAIL(error, "\"%s\" is neither a preset nor a file; %s",
                    sil_excerpt_of(name, strlen(name)).text,
                    sil_suggest_from(name, sil_preset_name).text);
}

cJSON *sil_load_source(const char *name_or_path, sil_error *error) {
    sil_desc desc;
    if (sil_find_preset(name_or_path, &desc)) {
        return preset_tree(name_or_path, error);
    }
    return sil_check_source(name_or_path, name_or_path, error) ? sil_load_json(name_or_path, error)
                                                               : NULL;
}

static bool refuse_long_path(sil_error *error) {
    return SIL_FAIL(error, "the path is longer than %d bytes", SIL_PATH_CAPACITY - 1);
}

bool sil_start_effect(const char *path, sil_effect_file *effect, sil_error *error) {
    *effect = (sil_effect_file){.desc = sil_default_desc(), .directory = "."};
    const char *const name = file_name_in(path);
    if (name - path >= SIL_PATH_CAPACITY) {
        return refuse_long_path(error);
    }
    if (name > path) {
        const int length = name - path > 1 ? (int)(name - path) - 1 : 1;
        snprintf(effect->directory, sizeof effect->directory, "%.*s", length, path);
    }
    const char *const dot = strrchr(name, '.');
    const size_t stem = dot == NULL || dot == name ? strlen(name) : (size_t)(dot - name);
    const size_t most = stem < SIL_NAME_CAPACITY ? stem : SIL_NAME_CAPACITY - 1;
    memcpy(effect->name, name, sil_printable_length(name, most));
    return true;
}

bool sil_join_path(const char *directory, const char *name, char path[SIL_PATH_CAPACITY],
                   sil_error *error) {
    const int length = name[0] == '/' || strcmp(directory, ".") == 0
                           ? snprintf(path, SIL_PATH_CAPACITY, "%s", name)
                           : snprintf(path, SIL_PATH_CAPACITY, "%s/%s", directory, name);
    return length < SIL_PATH_CAPACITY || refuse_long_path(error);
}

static bool read_preset(sil_json value, sil_effect_file *effect, sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    const char *const name = cJSON_IsString(value.item) ? value.item->valuestring : "";
    if (!sil_find_preset(name, &effect->desc)) {
        return SIL_JSON_FAIL(&value, error, "%s", sil_suggest_from(name, sil_preset_name).text);
    }
    if (effect->name[0] == '\0') {
        snprintf(effect->name, sizeof effect->name, "%s", name);
    }
    return true;
}

static bool read_settings(const sil_json *object, sil_effect_file *effect, sil_error *error) {
    return sil_json_string(sil_json_member(object, "name"), effect->name, sizeof effect->name,
                           error) &&
           sil_read_desc_fields(object, &effect->desc, error);
}

bool sil_read_effect(const sil_json *object, sil_effect_file *effect, sil_error *error) {
    // The format comes first: a newer one explains the unknown keys.
    return sil_json_check_format(object, error) &&
           sil_check_desc_keys(object, (const char *[]){"format", "preset", NULL}, error) &&
           read_preset(sil_json_member(object, "preset"), effect, error) &&
           read_settings(object, effect, error);
}

bool sil_is_field_override(const char *override) {
    return strncmp(override, "field", 5) == 0 && (override[5] == '.' || override[5] == '=');
}

void sil_blame_override(const char *override, sil_error *error) {
    sil_prefix_error(error, "override %s: ", sil_excerpt_of(override, strlen(override)).text);
}

static bool apply_override(const char *override, sil_effect_file *effect, sil_error *error) {
    cJSON *const tree = sil_parse_override(override, error);
    const sil_json root = {.item = tree};
    const bool ok = tree != NULL && sil_check_desc_keys(&root, (const char *[]){NULL}, error) &&
                    read_settings(&root, effect, error);
    // A path that was typed starts from the working directory, not from the effect's.
    if (ok && sil_json_member(&root, "sprite").item != NULL) {
        memcpy(effect->directory, ".", sizeof ".");
    }
    cJSON_Delete(tree);
    return ok;
}

bool sil_finish_effect(const sil_json *object, const sil_load_options *options,
                       sil_effect_file *effect, sil_error *error) {
    for (size_t i = 0; i < options->override_count; i++) {
        const char *const override = options->overrides[i];
        if (!sil_is_field_override(override) && !apply_override(override, effect, error)) {
            sil_blame_override(override, error);
            return false;
        }
    }
    const sil_error verdict = sil_validation_error(&effect->desc);
    if (verdict.message[0] != '\0') {
        sil_set_error(error, "%s", verdict.message);
        return SIL_JSON_FAIL_IN(object, ".", error);
    }
    return true;
}

bool sil_read_effect_file(const cJSON *tree, const char *path, const sil_load_options *options,
                          sil_effect_file *effect, sil_error *error) {
    const sil_json root = {.item = tree};
    if (cJSON_IsObject(sil_json_member(&root, "field").item) ||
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
        if (sil_is_field_override(options->overrides[i])) {
            sil_set_error(error, "an effect has no field; only a scene does");
            sil_blame_override(options->overrides[i], error);
            return SIL_FAIL_IN(error, "%s: ", name_or_path);
        }
    }
    cJSON *const tree = sil_load_source(name_or_path, error);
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
