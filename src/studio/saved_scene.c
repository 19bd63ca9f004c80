#include "studio/saved_scene.h"

#include <stdio.h>

#include "core/error.h"
#include "io/binary/recording_file.h"
#include "io/binary/scene_words.h"
#include "platform/files.h"

void sil_put_saved_scene(sil_writer *writer, const sil_scene_file *scene) {
    sil_put_word(writer, SIL_RECORDING_VERSION);
    sil_put_scene_file(writer, scene);
    for (size_t i = 0; i < scene->def.system_count; i++) {
        sil_put_text(writer, scene->effects[i].directory);
    }
}

bool sil_take_saved_scene(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    *scene = (sil_scene_file){0};
    const uint64_t version = sil_take_word(reader);
    if (version > SIL_RECORDING_VERSION) {
        return SIL_FAIL(error, "the scene is from a later version");
    }
    const bool ok = sil_take_scene_file(reader, (int)version, scene, error);
    for (size_t i = 0; ok && i < scene->def.system_count; i++) {
        sil_take_text(reader, scene->effects[i].directory, SIL_PATH_CAPACITY);
    }
    return ok;
}

void sil_resolve_scene_folders(sil_scene_file *scene) {
    for (size_t i = 0; i < scene->def.system_count; i++) {
        char folder[SIL_PATH_CAPACITY];
        if (sil_real_path(scene->effects[i].directory, folder)) {
            snprintf(scene->effects[i].directory, SIL_PATH_CAPACITY, "%s", folder);
        }
    }
}
