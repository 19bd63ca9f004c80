#include "studio/widgets/starters.h"

#include <string.h>

#include "core/error.h"
#include "io/built_in_scenes.h"

extern const sil_built_in_scene sil_starters[];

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

bool sil_load_starter(const char *name, sil_effect_file *file, sil_error *error) {
    for (const sil_built_in_scene *starter = sil_starters; starter->name != NULL; starter++) {
        if (strcmp(starter->name, name) == 0) {
            return sil_parse_effect(starter->json, strlen(starter->json), name, file, error);
        }
    }
    return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "there is no starter \"%s\"", name);
}
