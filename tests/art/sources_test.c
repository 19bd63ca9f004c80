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

static void compare_with_file(const char *folder, const char *name) {
    char path[SIL_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s.json", folder, name);
    sil_effect_file file;
    sil_error error;
    if (!sil_load_effect(path, &file, &error)) {
        fail_msg("%s", error.message);
    }
    assert_string_equal(file.name, name);
    sil_effect built_in;
    assert_true(sil_find_effect(name, &built_in));
    if (built_in.count != file.effect.count) {
        fail_msg("%s: the number of emitters has changed: " STALE, path);
    }
    for (int i = 0; i < built_in.count; i++) {
        for (size_t f = 0; f < sil_desc_field_count(); f++) {
            const sil_desc_field *field = sil_desc_field_at(f);
            if (sil_desc_field_differs(field, &file.effect.emitters[i], &built_in.emitters[i])) {
                fail_msg("%s: %s of emitter %d has changed: " STALE, path, field->name, i);
            }
        }
        const sil_image *sprite = sil_find_sprite(built_in.emitters[i].sprite);
        if (sprite == NULL || !sil_check_flipbook(&built_in.emitters[i], sprite, NULL)) {
            fail_msg("%s: emitter %d has no built-in sprite that fits it", path, i);
        }
    }
}

static void presets_equal_their_files(NO_STATE) {
    assert_int_equal(count_files(SOURCE_DIR "/presets", ".json"), sil_preset_count());
    for (size_t i = 0; i < sil_preset_count(); i++) {
        compare_with_file(SOURCE_DIR "/presets", sil_preset_name(i));
    }
}

static void the_gallery_equals_its_files(NO_STATE) {
    assert_int_equal(count_files(SOURCE_DIR "/presets/gallery", ".json"), sil_gallery_count());
    for (size_t i = 0; i < sil_gallery_count(); i++) {
        compare_with_file(SOURCE_DIR "/presets/gallery", sil_gallery_name(i));
    }
    assert_null(sil_gallery_name(sil_gallery_count()));
}

static void the_gallery_follows_the_presets_in_its_order(NO_STATE) {
    FILE *order = fopen(SOURCE_DIR "/presets/gallery/order.txt", "r");
    assert_non_null(order);
    size_t index = sil_preset_count();
    for (char line[256]; fgets(line, sizeof line, order);) {
        line[strcspn(line, " #\r\n")] = '\0';
        if (line[0] != '\0') {
            assert_in_range(index, 0, sil_effect_count() - 1);
            assert_string_equal(sil_effect_name(index++), line);
        }
    }
    fclose(order);
    assert_true(index > sil_preset_count());
}

static void sprites_equal_their_files(NO_STATE) {
    assert_int_equal(count_files(SOURCE_DIR "/assets", ".png"), sil_sprite_count());
    for (size_t i = 0; i < sil_sprite_count(); i++) {
        char path[SIL_PATH_CAPACITY];
        snprintf(path, sizeof path, "%s/assets/%s.png", SOURCE_DIR, sil_sprite_name(i));
        sil_image file;
        assert_true(sil_sdl_load_image(path, &file, NULL));
        const sil_image *built_in = sil_find_sprite(sil_sprite_name(i));
        const size_t size = (size_t)file.width * (size_t)file.height * sizeof(sil_rgba8);
        if (file.width != built_in->width || file.height != built_in->height ||
            memcmp(file.pixels, built_in->pixels, size) != 0) {
            fail_msg("%s has changed: " STALE, path);
        }
        sil_sdl_free_image(&file);
    }
}

static void example_scenes_load(NO_STATE) {
    assert_int_equal(count_files(SOURCE_DIR "/presets/scenes", ".json"), sil_scene_count());
    for (size_t i = 0; i < sil_scene_count(); i++) {
        sil_scene_file scene;
        sil_error error;
        if (!sil_load_scene(sil_scene_name(i), &scene, &error)) {
            fail_msg("%s", error.message);
        }
        assert_false(scene.is_single_effect);
        sil_free_scene_file(&scene);
    }
}

TEST_MAIN(TEST(presets_equal_their_files), TEST(the_gallery_equals_its_files),
          TEST(the_gallery_follows_the_presets_in_its_order), TEST(sprites_equal_their_files),
          TEST(example_scenes_load))
