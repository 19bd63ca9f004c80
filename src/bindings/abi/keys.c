// Finding a key in the table, and checking its values.
#include "bindings/abi/keys.h"

#include <inttypes.h>
#include <string.h>

#include "io/suggest.h"
#include "io/text_file.h"

typedef enum value_type { NUMBER, TRUTH, WHOLE, HANDLE } value_type;

enum {
    CONTEXT = SIL_ABI_CONTEXT,
    EFFECT = SIL_ABI_EFFECT,
    SYSTEM = SIL_ABI_SYSTEM,
    POOL = SIL_ABI_POOL,
    WORLD = SIL_ABI_WORLD,
    SCENE = SIL_ABI_SCENE,
    IMAGE = SIL_ABI_IMAGE,
    THING = SIL_ABI_THING,
    SCENE_SYSTEM = SIL_ABI_SCENE_SYSTEM,
    EMITTERS = SIL_ABI_SYSTEM | SIL_ABI_SHOT | SIL_ABI_SCENE_SYSTEM
};

typedef struct key_row {
    const char *name;
    int32_t count;
    value_type type;
    unsigned set_on, read_from;
} key_row;

static const key_row rows[] = {
#define KEY(name, ...) {#name, __VA_ARGS__},
#include "bindings/abi/keys.inc"
#undef KEY
};

static unsigned kinds_of(const key_row *row, bool sets) {
    return sets ? row->set_on : row->read_from;
}

static void refuse_name(sillage_context *context, unsigned kinds, const char *name, bool sets) {
    sil_names names = {{NULL}};
    size_t count = 0;
    for (const key_row *row = rows; row < rows + SIL_KEY_NONE; row++) {
        if (kinds_of(row, sets) & kinds) {
            names.names[count++] = row->name;
        }
    }
    sil_set_error(&context->error, "%s has no key \"%s\" to %s%s%s", sil_abi_name_kinds(kinds).text,
                  sil_excerpt_of(name, strlen(name)).text, sets ? "set" : "get",
                  count > 0 ? "; " : "", count > 0 ? sil_suggest(name, names.names).text : "");
}

static sil_abi_key find_key(sillage_context *context, unsigned kinds, const char *name, bool sets) {
    if (!sil_abi_check_given(context, "key", name)) {
        return SIL_KEY_NONE;
    }
    for (const key_row *row = rows; row < rows + SIL_KEY_NONE; row++) {
        if (row->name[0] == name[0] && (kinds_of(row, sets) & kinds) &&
            strcmp(row->name, name) == 0) {
            return (sil_abi_key)(row - rows);
        }
    }
    refuse_name(context, kinds, name, sets);
    return SIL_KEY_NONE;
}

sil_abi_key sil_abi_key_to_get(sillage_context *context, unsigned kinds, const char *name) {
    return find_key(context, kinds, name, false);
}

sil_abi_key sil_abi_key_to_set(sillage_context *context, unsigned kinds, const char *name,
                               const double *values, int32_t count) {
    static const double most[] = {[TRUTH] = 1, [WHOLE] = SIL_ABI_MOST_WHOLE, [HANDLE] = INT32_MAX};
    const sil_abi_key key = find_key(context, kinds, name, true);
    if (key == SIL_KEY_NONE || !sil_abi_check_array(context, "values", values, count)) {
        return SIL_KEY_NONE;
    }
    const key_row *const row = &rows[key];
    // A scene's system starts again at the scene's own time.
    const int32_t wanted = key == SIL_KEY_restart && (kinds & SCENE_SYSTEM) ? 0 : row->count;
    bool ok =
        count == wanted || SIL_ABI_FAIL(context, "%s takes %" PRId32 " number%s, not %" PRId32,
                                        name, wanted, wanted == 1 ? "" : "s", count);
    for (int32_t i = 0; ok && i < count; i++) {
        ok = row->type == NUMBER ? sil_abi_check_number(context, name, values[i])
                                 : sil_abi_check_whole(context, name, values[i], most[row->type]);
    }
    return ok ? key : SIL_KEY_NONE;
}
