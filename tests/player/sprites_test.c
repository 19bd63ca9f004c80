#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "player/sprites.h"
#include "support/support.h"
#include "window/screenshot.h"

static const sil_sprite *get(sil_sprites *sprites, const char *directory, const char *name,
                             sil_error *error) {
    sil_desc desc = sil_default_desc();
    assert_true(sil_set_sprite(&desc, name, NULL));
    return sil_get_sprite(sprites, directory, &desc, error);
}

static void a_path_is_relative_to_the_effect_and_read_once(NO_STATE) {
    char directory[] = "/tmp/sillage-sprites-XXXXXX";
    assert_non_null(mkdtemp(directory));
    char path[64];
    snprintf(path, sizeof path, "%s/dot.png", directory);
    const sil_rgba8 texels[] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    assert_true(sil_save_png(&(sil_image){2, 1, texels}, path, NULL));

    const sil_host host = sil_default_host();
    sil_sprites *sprites = sil_create_sprites(&host, NULL);
    const sil_sprite *sprite = get(sprites, directory, "dot.png", NULL);
    assert_int_equal(remove(path) | rmdir(directory), 0);
    assert_non_null(sprite);
    assert_memory_equal(sprite->image.pixels, texels, sizeof texels);
    assert_ptr_equal(get(sprites, "elsewhere", path, NULL), sprite);

    sil_error error;
    assert_null(get(sprites, "elsewhere", "dot.png", &error));
    assert_contains(error.message, "sprite: elsewhere/dot.png");
    sil_destroy_sprites(sprites);
}

static void a_misspelt_name_gets_a_suggestion(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_sprites *sprites = sil_create_sprites(&host, NULL);
    assert_ptr_equal(get(sprites, "anywhere", "soft_disc", NULL)->image.pixels,
                     sil_find_sprite("soft_disc")->pixels);
    sil_error error;
    assert_null(get(sprites, "", "soft_disk", &error));
    assert_contains(error.message, "\"soft_disk\"");
    assert_contains(error.message, "did you mean \"soft_disc\"?");
    sil_destroy_sprites(sprites);
}

static void each_flipbook_gets_its_own_texture_and_must_fit(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_sprites *sprites = sil_create_supplied_sprites(&host, NULL);
    const sil_rgba8 texels[6] = {{0}};
    assert_true(
        sil_supply_sprite(sprites, "", "sheet.png", &(sil_sprite){.image = {3, 2, texels}}, NULL));
    static sil_effect effect;
    sil_desc *desc = sil_add_emitter(&effect, "smoke", NULL);
    assert_true(sil_set_sprite(desc, "sheet.png", NULL));
    const sil_sprite *whole = sil_get_sprite(sprites, "", desc, NULL);
    desc->flipbook.columns = 3;
    const sil_sprite *cut = sil_get_sprite(sprites, "", desc, NULL);
    assert_ptr_not_equal(cut->texture, whole->texture);
    assert_ptr_equal(sil_get_sprite(sprites, "", desc, NULL), cut);

    sil_error error;
    desc->flipbook.rows = 3;
    assert_null(sil_get_sprite(sprites, "", desc, &error));
    assert_contains(error.message, "emitter \"smoke\": flipbook.rows is 3");
    assert_true(sil_set_sprite(desc, "other.png", NULL));
    assert_null(sil_get_sprite(sprites, "", desc, &error));
    assert_contains(error.message, "emitter \"smoke\": sprite: \"other.png\"");
    sil_destroy_sprites(sprites);
}

static void an_error_says_which_system_and_emitter_lack_their_sprite(NO_STATE) {
    static const struct {
        const char *effect, *start;
        int emitter;
    } cases[] = {
        {"{\"sprite\": \"gone.png\"}", "systems[1].effect.sprite: ", 0},
        {"{\"emitters\": [{\"name\": \"a\", \"sprite\": \"gone\"}]}",
         "systems[1].effect: emitter \"a\": sprite: ", 0},
        {"{\"emitters\": [{}, {\"sprite\": \"gone.png\"}]}",
         "systems[1].effect: emitter 1: sprite: ", 1},
    };
    const sil_host host = sil_default_host();
    sil_sprites *sprites = sil_create_supplied_sprites(&host, NULL);
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        char text[256];
        const int length =
            snprintf(text, sizeof text, "{\"systems\": [{}, {\"effect\": %s}]}", cases[i].effect);
        sil_scene_file scene;
        sil_error error;
        assert_true(sil_parse_scene(text, (size_t)length, "a.json", &scene, NULL));
        assert_false(sil_load_scene_sprites(sprites, &scene, &error));
        assert_contains(error.message, cases[i].start);
        assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
        assert_int_equal(error.system, 1);
        assert_int_equal(error.emitter, cases[i].emitter);
        assert_string_equal(error.field, "sprite");
        sil_free_scene_file(&scene);
    }
    sil_destroy_sprites(sprites);
}

TEST_MAIN(TEST(an_error_says_which_system_and_emitter_lack_their_sprite),
          TEST(each_flipbook_gets_its_own_texture_and_must_fit),
          TEST(a_path_is_relative_to_the_effect_and_read_once),
          TEST(a_misspelt_name_gets_a_suggestion))
