#include "support/saved.h"

#include "core/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static saved room_for(size_t size) {
    const saved room = {malloc(size + (size == 0)), size};
    assert_non_null(room.bytes);
    return room;
}

saved save_system(const sil_system *system) {
    const saved snapshot = room_for(sil_save_system(system, NULL, 0));
    assert_int_equal(sil_save_system(system, snapshot.bytes, snapshot.size), snapshot.size);
    return snapshot;
}

saved save_scene(const sil_scene *scene) {
    const saved snapshot = room_for(sil_save_scene(scene, NULL, 0));
    assert_int_equal(sil_save_scene(scene, snapshot.bytes, snapshot.size), snapshot.size);
    return snapshot;
}

saved copy_of_start(saved whole, size_t size) {
    const saved start = room_for(size);
    memcpy(start.bytes, whole.bytes, size);
    return start;
}

saved read_sample(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/formats/%s", SOURCE_DIR, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    fseek(file, 0, SEEK_END);
    const saved sample = room_for((size_t)ftell(file));
    rewind(file);
    assert_int_equal(fread(sample.bytes, 1, sample.size, file), sample.size);
    fclose(file);
    return sample;
}

void reseal(saved snapshot) {
    sil_reader reader = {snapshot.bytes, snapshot.size - sizeof(uint64_t), false};
    sil_writer writer = {.bytes = snapshot.bytes};
    while (reader.size > 0) {
        sil_put_word(&writer, sil_take_word(&reader));
    }
    sil_put_word(&writer, sil_writer_checksum(&writer));
}
