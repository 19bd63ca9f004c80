#include "io/json/effect_override.h"

#include <string.h>

#include "art/art.h"
#include "io/json/desc_json.h"
#include "io/json/effect_file.h"
#include "io/parse.h"
#include "particles/desc/desc.h"

static const char *const no_other_keys[] = {NULL};

// A name wins over an index. NULL if there is neither.
static sil_desc *find_emitter(sil_effect *effect, const char *word, sil_error *error) {
    sil_names names = {{NULL}};
    size_t named = 0;
    for (int i = 0; i < effect->count; i++) {
        const char *const name = effect->emitters[i].name;
        if (name[0] != '\0') {
            names.names[named++] = name;
            if (strcmp(name, word) == 0) {
                return &effect->emitters[i];
            }
        }
    }
    uint64_t index;
    if (sil_parse_uint64(word, &index) && index < (uint64_t)effect->count) {
        return &effect->emitters[index];
    }
    sil_set_error(error, "\"%s\" is no emitter's name, nor an index from 0 to %d%s%s",
                  sil_excerpt_of(word, strlen(word)).text, effect->count - 1, named > 0 ? "; " : "",
                  named > 0 ? sil_suggest(word, names.names).text : "");
    return NULL;
}

static bool start_at_working_directory(const char *directory, sil_desc *desc, char *member,
                                       sil_error *error) {
    char path[SIL_PATH_CAPACITY];
    return !sil_names_file(member) || (sil_join_path(directory, member, path, error) &&
                                       sil_set_path(desc, member, path, error));
}

static bool is_path(sil_json value) {
    return cJSON_IsString(value.item) && sil_names_file(value.item->valuestring);
}

// An image's path in an override starts from the working directory. An effect has one directory for
// all its images, so before such an override its paths are rewritten to start there too.
static bool prepare_for_paths(const sil_json *keys, sil_effect_file *file, sil_error *error) {
    const sil_json shape = sil_json_member(keys, "shape");
    if (strcmp(file->directory, ".") == 0 ||
        (!is_path(sil_json_member(keys, "sprite")) && !is_path(sil_json_member(&shape, "image")))) {
        return true;
    }
    for (int i = 0; i < file->effect.count; i++) {
        sil_desc *const desc = &file->effect.emitters[i];
        if (!start_at_working_directory(file->directory, desc, desc->sprite, error) ||
            !start_at_working_directory(file->directory, desc, desc->shape.image, error)) {
            return false;
        }
    }
    memcpy(file->directory, ".", sizeof ".");
    return true;
}

static bool override_one(const sil_json *object, sil_effect_file *file, sil_error *error) {
    sil_desc *const desc = find_emitter(&file->effect, object->item->string, error);
    if (desc == NULL || !prepare_for_paths(object, file, error)) {
        return false;
    }
    if (!sil_check_desc_keys(object, no_other_keys, error) ||
        !sil_read_emitter_fields(object, desc, error)) {
        return sil_blame_emitter(error, (int)(desc - file->effect.emitters));
    }
    return true;
}

static bool override_some(const sil_json *emitters, sil_effect_file *file, sil_error *error) {
    bool ok = cJSON_IsObject(emitters->item) ||
              SIL_FAIL(error, "expected emitters.NAME.KEY=VALUE or emitters.INDEX.KEY=VALUE");
    for (sil_json at = sil_json_first(emitters); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = override_one(&at, file, error);
    }
    return ok;
}

static bool override_all(const sil_json *root, sil_effect_file *file, sil_error *error) {
    return prepare_for_paths(root, file, error) && sil_read_effect_settings(root, file, error);
}

bool sil_is_override_of(const char *override, const char *key) {
    const size_t length = strlen(key);
    return strncmp(override, key, length) == 0 &&
           (override[length] == '.' || override[length] == '=');
}

const char *sil_scene_part_of(const char *override) {
    return sil_is_override_of(override, "field")   ? "field"
           : sil_is_override_of(override, "world") ? "world"
                                                   : NULL;
}

bool sil_override_effect(const char *override, sil_effect_file *file, sil_error *error) {
    cJSON *const tree = sil_parse_override(override, error);
    const sil_json root = {.item = tree};
    const sil_json emitters = sil_json_member(&root, "emitters");
    const bool ok = tree != NULL &&
                    sil_check_desc_keys(&root, (const char *[]){"emitters", NULL}, error) &&
                    (emitters.item != NULL ? override_some(&emitters, file, error)
                                           : override_all(&root, file, error));
    cJSON_Delete(tree);
    return ok;
}
