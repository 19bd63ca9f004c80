#include "io/built_in_scenes.h"

#include <string.h>

#include "sillage/io.h"

size_t sil_scene_count(void) {
    size_t count = 0;
    while (sil_built_in_scenes[count].name != NULL) {
        count++;
    }
    return count;
}

const char *sil_scene_name(size_t index) {
    return index < sil_scene_count() ? sil_built_in_scenes[index].name : NULL;
}

const char *sil_find_scene_json(const char *name) {
    const sil_built_in_scene *scene = sil_built_in_scenes;
    while (scene->name != NULL && strcmp(scene->name, name) != 0) {
        scene++;
    }
    return scene->json;
}
