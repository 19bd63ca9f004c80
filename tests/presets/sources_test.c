// The generated data against the files that it is made from.
#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <stdio.h>
#include <string.h>

#include "sillage/image.h"
#include "sillage/io.h"
#include "support/support.h"

#define STALE "build the target `regenerate`"

static size_t count_files(const char *folder, const char *extension) {
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *dot = strrchr(entry->d_name, '.');
        count += dot && strcmp(dot, extension) == 0;
    }
    closedir(listing);
    return count;
}

static void presets_equal_their_files(NO_STATE) {
    assert_int_equal(count_files(SOURCE_DIR "/presets", ".json"), sil_preset_count());
    for (size_t i = 0; i < sil_preset_count(); i++) {
        char path[SIL_PATH_CAPACITY];
        snprintf(path, sizeof path, "%s/presets/%s.json", SOURCE_DIR, sil_preset_name(i));
        sil_effect_file file;
        sil_error error;
        if (!sil_load_effect(path, &file, &error)) {
            fail_msg("%s", error.message);
        }
        assert_string_equal(file.name, sil_preset_name(i));
        sil_desc built_in;
        assert_true(sil_find_preset(sil_preset_name(i), &built_in));
        for (size_t f = 0; f < sil_desc_field_count(); f++) {
            if (sil_desc_field_differs(sil_desc_field_at(f), &file.desc, &built_in)) {
                fail_msg("%s: %s has changed: " STALE, path, sil_desc_field_at(f)->name);
            }
        }
    }
}

static void sprites_equal_their_files(NO_STATE) {
    assert_int_equal(count_files(SOURCE_DIR "/assets", ".png"), sil_sprite_count());
    for (size_t i = 0; i < sil_sprite_count(); i++) {
        char path[SIL_PATH_CAPACITY];
        snprintf(path, sizeof path, "%s/assets/%s.png", SOURCE_DIR, sil_sprite_name(i));
        sil_image file;
        assert_true(sil_load_image(path, &file, NULL));
        const sil_image *built_in = sil_find_sprite(sil_sprite_name(i));
        const size_t size = (size_t)file.width * (size_t)file.height * sizeof(sil_rgba8);
        if (file.width != built_in->width || file.height != built_in->height ||
            memcmp(file.pixels, built_in->pixels, size) != 0) {
            fail_msg("%s has changed: " STALE, path);
        }
        sil_free_image(&file);
    }
}

static void example_scenes_load(NO_STATE) {
    const char *const paths[] = {SOURCE_DIR "/presets/scenes/bonfire.json",
                                 SOURCE_DIR "/presets/scenes/plume.json",
                                 SOURCE_DIR "/presets/scenes/stress.json"};
    assert_int_equal(count_files(SOURCE_DIR "/presets/scenes", ".json"), SIL_COUNT_OF(paths));
    for (size_t i = 0; i < SIL_COUNT_OF(paths); i++) {
        sil_scene_file scene;
        sil_error error;
        if (!sil_load_scene(paths[i], &scene, &error)) {
            fail_msg("%s", error.message);
        }
        assert_false(scene.is_single_effect);
        sil_free_scene_file(&scene);
    }
}

TEST_MAIN(TEST(presets_equal_their_files), TEST(sprites_equal_their_files),
          TEST(example_scenes_load))
