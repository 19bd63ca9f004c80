#include "import/repeats.h"

#include <stdlib.h>
#include <string.h>

#include <SDL_stdinc.h>

#include "io/json/json_syntax.h"

static int compare_exactly(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_in_any_case(const void *a, const void *b) {
    return SDL_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_object(const sil_json *object, sil_key_match match, sil_error *error) {
    const size_t count = (size_t)cJSON_GetArraySize(object->item);
    const char **const keys = (const char **)calloc(count + 1, sizeof *keys);
    if (keys == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory to read it");
    }
    for (sil_json at = sil_json_first(object); at.item != NULL; at = sil_json_next(at)) {
        keys[at.index] = at.item->string;
    }
    int (*const compare)(const void *, const void *) =
        match == SIL_KEYS_EXACT ? compare_exactly : compare_in_any_case;
    qsort((void *)keys, count, sizeof *keys, compare);
    const char *repeated = NULL;
    for (size_t i = 1; i < count && repeated == NULL; i++) {
        repeated =
            compare((const void *)&keys[i - 1], (const void *)&keys[i]) == 0 ? keys[i] : NULL;
    }
    free((void *)keys);
    if (repeated == NULL) {
        return true;
    }
    const sil_json member = sil_json_member(object, repeated);
    sil_set_error(error, "is given twice; keep one");
    return SIL_JSON_FAIL_IN(&member, " ", error);
}

bool sil_check_repeats(const cJSON *root, sil_key_match match, sil_error *error) {
    sil_json way[SIL_JSON_MOST_DEPTH + 1] = {{.item = root}};
    int depth = 0;
    while (way[0].item != NULL) {
        const sil_json *const at = &way[depth];
        if (at->item == NULL) {
            depth--;
        } else if (cJSON_IsObject(at->item) && !check_object(at, match, error)) {
            return false;
        } else if (at->item->child != NULL) {
            way[++depth] = sil_json_first(at);
            continue;
        }
        way[depth] = sil_json_next(way[depth]);
    }
    return true;
}
