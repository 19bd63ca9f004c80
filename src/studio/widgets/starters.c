#include "studio/widgets/starters.h"

#include <string.h>

#include "core/error.h"
#include "io/built_in_scenes.h"

extern const sil_built_in_scene sil_starters[], sil_starter_workspaces[];

size_t sil_starter_count(void) {
    size_t count = 0;
    while (sil_starters[count].name != NULL) {
        count++;
    }
    return count;
}

const char *sil_starter_name(size_t index) {
    return index < sil_starter_count() ? sil_starters[index].name : NULL;
}

static const char *find_json(const sil_built_in_scene *files, const char *name) {
    while (files->name != NULL && strcmp(files->name, name) != 0) {
        files++;
    }
    return files->json;
}

bool sil_load_starter(const char *name, sil_effect_file *file, sil_error *error) {
    const char *const json = find_json(sil_starters, name);
    return json != NULL
               ? sil_parse_effect(json, strlen(json), name, file, error)
               : SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "there is no starter \"%s\"", name);
}

const char *sil_starter_workspace(const char *name) {
    return find_json(sil_starter_workspaces, name);
}
