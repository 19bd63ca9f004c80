#include "io/owned_things.h"

#include <stdlib.h>

#include "world/thing.h"

static size_t padded_bytes(const sil_thing *thing) {
    return (sil_thing_array_bytes(thing) + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

bool sil_own_things(sil_scene_file *scene, const sil_thing *things, size_t count,
                    sil_error *error) {
    size_t bytes = count * sizeof *things;
    for (size_t i = 0; i < count; i++) {
        bytes += padded_bytes(&things[i]);
    }
    sil_thing *const copies = count > 0 ? malloc(bytes) : NULL;
    if (count > 0 && copies == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the world's %zu things", count);
    }
    for (size_t i = 0, used = count * sizeof *things; i < count; i++) {
        copies[i] = sil_copy_thing(&things[i], (char *)copies + used);
        used += padded_bytes(&things[i]);
    }
    free(scene->things);
    scene->def.things = scene->things = copies;
    scene->def.thing_count = count;
    return true;
}
