#include <stdio.h>
#include <string.h>

#include "sillage/io.h"
#include "support/support.h"

#define SAMPLES SOURCE_DIR "/tests/fuzz/seeds/atlas"

static sil_atlas *load(const char *path) {
    const sil_host host = sil_default_host();
    sil_error error = {0};
    sil_atlas *const atlas = sil_load_atlas(&host, path, &error);
    assert_string_equal(error.message, "");
    return atlas;
}

static void assert_frame(sil_atlas_frame frame, const char *expected) {
    char text[128];
    snprintf(text, sizeof text, "%s: %d,%d %dx%d%s at %d,%d of %dx%d", frame.name, frame.x, frame.y,
             frame.width, frame.height, frame.is_rotated ? " rotated" : "", frame.left, frame.top,
             frame.full_width, frame.full_height);
    assert_string_equal(text, expected);
}

static void assert_animation(sil_atlas_animation animation, const char *name, const char *frames) {
    assert_string_equal(animation.name, name);
    assert_int_equal(animation.count, strlen(frames));
    for (int i = 0; i < animation.count; i++) {
        assert_int_equal(animation.frames[i], frames[i] - '0');
    }
}

static void a_hash_of_texturepacker_has_frames_lists_and_numbered_runs(NO_STATE) {
    sil_atlas *const atlas = load(SAMPLES "/texturepacker.json");
    const sil_atlas_def *const def = sil_get_atlas_def(atlas);
    assert_string_equal(def->image, SAMPLES "/fx.png");
    assert_frame(def->frames[0], "boom_10.png: 1,1 6x4 rotated at 1,3 of 8x8");
    assert_frame(def->frames[1], "boom_9.png: 7,1 8x8 at 0,0 of 8x8");
    assert_animation(def->animations[0], "back", "01");
    const char *const names[] = {"back", "boom", "boom_10.png", "boom_9.png"};
    for (size_t i = 0; i < SIL_COUNT_OF(names); i++) {
        assert_string_equal(sil_get_atlas_name(atlas, i), names[i]);
    }
    assert_null(sil_get_atlas_name(atlas, SIL_COUNT_OF(names)));
    sil_destroy_atlas(atlas);
}

// It has an inner padding of 1, and the image's path on another machine.
static void an_array_of_aseprite_has_tags_and_durations(NO_STATE) {
    sil_atlas *const atlas = load(SAMPLES "/aseprite.json");
    const sil_atlas_def *const def = sil_get_atlas_def(atlas);
    assert_string_equal(def->image, SAMPLES "/coin.png");
    assert_frame(def->frames[0], "coin 0.aseprite: 1,1 4x4 at 0,0 of 4x4");
    assert_frame(def->frames[1], "coin 1.aseprite: 7,1 2x4 at 1,0 of 4x4");
    assert_near(def->frames[1].seconds, 0.3, 1e-7);
    assert_animation(def->animations[0], "spin", "0121");
    assert_animation(def->animations[1], "undo", "21");
    assert_animation(def->animations[2], "swing", "2101");
    sil_destroy_atlas(atlas);
}

static void the_form_for_phaser_has_its_frames_under_textures(NO_STATE) {
    sil_atlas *const atlas = load(SAMPLES "/phaser.json");
    assert_frame(sil_get_atlas_def(atlas)->frames[1], "a/2: 2,0 3x2 at 0,0 of 5x5");
    assert_contains(sil_get_atlas_def(atlas)->image, "/atlas/fx.png");
    assert_string_equal(sil_get_atlas_name(atlas, 0), "a");
    sil_destroy_atlas(atlas);
}

static void an_effect_names_a_frame_or_a_rectangle(NO_STATE) {
    static sil_effect_file file;
    assert_true(sil_load_effect(SOURCE_DIR "/tests/formats/effect-1-sprites.json", &file, NULL));
    assert_string_equal(file.effect.emitters[0].sprite_frame, "boom");
    const sil_rect rect = file.effect.emitters[1].sprite_rect;
    assert_true(rect.x == 2 && rect.y == 4 && rect.width == 16 && rect.height == 8);
}

#define BOX "\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}"
#define FRAMES "\"frames\": {\"a\": {" BOX "}}"

static void a_broken_atlas_is_refused_with_its_cause(NO_STATE) {
    const char *const cases[][2] = {
        {"[]", "no \"frames\""},
        {"{\"frames\": {}}", "0 frames"},
        {"{\"frames\": {\"a\": 3}}", "frames.a is 3; expected \"frame\""},
        {"{\"frames\": [{" BOX "}]}", "expected \"filename\""},
        {"{\"frames\": {\"a\": {\"frame\": {\"x\": -1}}}}", "frames.a.frame.x is -1"},
        {"{\"frames\": {\"a\": {" BOX ", \"sourceSize\": {\"w\": 1, \"h\": 2}}}}", "do not fit"},
        {"{\"frames\": {\"a\": {" BOX ", \"duration\": -5}}}", "lasts -0.005 seconds"},
        {"{" FRAMES ", \"animations\": {\"b\": [\"c\"]}}", "animations.b[0] is \"c\""},
        {"{" FRAMES ", \"animations\": {\"b\": []}}", "\"b\": it has no frames"},
        {"{" FRAMES ", \"meta\": {\"frameTags\": [{\"name\": \"t\", \"from\": 0, \"to\": 1}]}}",
         "meta.frameTags[0].to is 1"},
        {"{\"textures\": [{}, {}]}", "2 images"},
    };
    const sil_host host = sil_default_host();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_error error;
        assert_null(sil_parse_atlas(&host, cases[i][0], strlen(cases[i][0]), "fx.json", &error));
        assert_contains(error.message, "fx.json: ");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST_MAIN(TEST(a_hash_of_texturepacker_has_frames_lists_and_numbered_runs),
          TEST(an_array_of_aseprite_has_tags_and_durations),
          TEST(the_form_for_phaser_has_its_frames_under_textures),
          TEST(an_effect_names_a_frame_or_a_rectangle),
          TEST(a_broken_atlas_is_refused_with_its_cause))
