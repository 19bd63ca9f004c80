#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/screenshot.h"
#include "app/sprites.h"
#include "support/support.h"

static const sil_sprite *get(sil_sprites *sprites, const char *directory, const char *name,
                             sil_error *error) {
    static sil_effect_file effect;
    snprintf(effect.directory, sizeof effect.directory, "%s", directory);
    assert_true(sil_set_sprite(&effect.desc, name, NULL));
    return sil_get_sprite(sprites, &effect, error);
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

TEST_MAIN(TEST(a_path_is_relative_to_the_effect_and_read_once),
          TEST(a_misspelt_name_gets_a_suggestion))
