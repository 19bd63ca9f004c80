// Grids and masks from pictures, through a decoder that the caller lends.
#include <string.h>

#include "core/error.h"
#include "scratch.h"

// What the decoder gives for any file: a column of two pixels, the top one first.
static sil_rgba8 column[2];
static int images_held;

static bool decode(const char *path, sil_image *image, sil_error *error) {
    if (strstr(path, "damaged") != NULL) {
        return SIL_FAIL(error, "%s: the decoder gave up", path);
    }
    *image = (sil_image){1, 2, column};
    images_held++;
    return true;
}

static void release(sil_image *image) {
    assert_ptr_equal(image->pixels, column);
    images_held--;
}

static sil_load_options with_decoder(void) {
    sil_load_options options = sil_default_load_options();
    options.load_image = decode;
    options.free_image = release;
    return options;
}

// Of a field of one column of two cells, after one more setting.
static bool load(sil_load_options options, const char *setting, sil_scene_file *scene,
                 sil_error *error) {
    enter_scratch();
    put_file("a.png", "\x89PNG");
    put_file("a.jpg", "\xff\xd8\xff");
    put_file("damaged.png", "\x89PNG");
    options.overrides =
        (const char *[]){"field.width=1", "field.height=2", "field.initial=a.jpg", setting};
    options.override_count = 4;
    const bool ok = sil_load_scene_with(NULL, &options, scene, error);
    assert_int_equal(images_held, 0);
    return ok;
}

static void assert_refused(sil_load_options options, const char *setting, const char *message) {
    sil_scene_file scene;
    sil_error error;
    assert_false(load(options, setting, &scene, &error));
    assert_contains(error.message, message);
}

static void a_cell_is_grey_times_alpha_and_a_wall_is_dark_and_opaque(NO_STATE) {
    column[0] = (sil_rgba8){51, 51, 51, 255};
    column[1] = (sil_rgba8){0, 9, 99, 0};
    sil_scene_file scene;
    assert_true(load(with_decoder(), "field.walls=[{\"mask\": \"a.png\"}]", &scene, NULL));
    assert_near(scene.initial[0], 0, 0);
    assert_near(scene.initial[1], 0.2, 1e-16);
    assert_true(scene.solid[0] == 0 && scene.solid[1] == 1);
    sil_free_scene_file(&scene);
}

static void a_picture_that_cannot_serve_is_refused_with_the_cause(NO_STATE) {
    column[0] = column[1] = (sil_rgba8){9, 9, 9, 255};
    assert_refused(with_decoder(), "field.width=2", "1 by 2 pixels; expected 2 by 2");
    assert_refused(with_decoder(), "field.height=3", "1 by 2 pixels; expected 1 by 3");
    assert_refused(with_decoder(), "field.initial=damaged.png", "gave up");
    assert_refused(with_decoder(), "field.walls=[{\"mask\": \"damaged.png\"}]", "gave up");
    assert_refused(with_decoder(), "field.flow={\"type\": \"faces\", \"faces_x\": \"a.png\"}",
                   "no negative values");
    column[1].b = 10;
    assert_refused(with_decoder(), "field.decay=0", "x 0, y 1 is #09090a; expected a grey");

    sil_load_options half = sil_default_load_options();
    assert_refused(half, "field.decay=0", "no load_image and free_image");
    half.load_image = decode;
    assert_refused(half, "field.decay=0", "no load_image and free_image");
}

TEST_MAIN(TEST(a_cell_is_grey_times_alpha_and_a_wall_is_dark_and_opaque),
          TEST(a_picture_that_cannot_serve_is_refused_with_the_cause))
