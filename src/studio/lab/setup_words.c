#include "studio/lab/setup_words.h"

#include "core/error.h"
#include "io/binary/recording_file.h"
#include "io/binary/scene_words.h"
#include "studio/lab/setup.h"

bool sil_put_setup_words(sil_writer *writer, sil_bytes content, sil_error *error) {
    sil_setup setup;
    if (!sil_unpack_setup(content, &setup, error)) {
        return false;
    }
    sil_put_word(writer, SIL_RECORDING_VERSION);
    sil_put_scene_file(writer, &setup.scene);
    for (size_t i = 0; i < setup.scene.def.system_count; i++) {
        sil_put_text(writer, setup.scene.effects[i].directory);
    }
    sil_free_setup(&setup);
    return true;
}

bool sil_take_setup_words(sil_reader *reader, sil_buffer *content, sil_error *error) {
    const uint64_t version = sil_take_word(reader);
    if (version > SIL_RECORDING_VERSION) {
        return SIL_FAIL(error, "the scene is from a later version");
    }
    sil_scene_file scene;
    bool ok = sil_take_scene_file(reader, (int)version, &scene, error);
    for (size_t i = 0; ok && i < scene.def.system_count; i++) {
        sil_take_text(reader, scene.effects[i].directory, SIL_PATH_CAPACITY);
    }
    ok = ok && sil_pack_setup(&scene, content, error);
    sil_free_scene_file(&scene);
    return ok;
}
