// What the editor sets by itself when a sprite, an image or a text is chosen, or an emitter moved.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/files.h"
#include "sillage/image.h"
#include "studio/editor/field_search.h"
#include "studio/editor/sprite_choice.h"
#include "studio/editor/text_image.h"
#include "studio/paths.h"
#include "studio/widgets/folder.h"
#include "studio/widgets/starters.h"
#include "support/effects.h"

static sil_draft draft, before;
static sil_desc *const first = &draft.file.effect.emitters[0];
static sil_sprites *sprites;
static char folder[32];

static void start(const char *starter) {
    snprintf(folder, sizeof folder, "/tmp/sillage-XXXXXX");
    assert_non_null(mkdtemp(folder));
    assert_true(chdir(folder) == 0 && setenv("XDG_STATE_HOME", folder, 1) == 0);
    sil_effect_file file;
    assert_true(sil_load_starter(starter, &file, NULL) && sil_make_draft(&file, &draft, NULL));
    const sil_host host = sil_default_host();
    sprites = sil_create_sprites(&host, NULL);
}

static bool remove_entry(const char *name, void *parent) {
    char path[SIL_PATH_CAPACITY];
    assert_true(sil_join_path(parent, name, path, NULL));
    sil_visit_folder(path, remove_entry, path);
    return remove(path) == 0;
}

static void finish(void) {
    sil_destroy_sprites(sprites);
    sil_visit_folder(folder, remove_entry, folder);
    assert_true(chdir("/") == 0 && rmdir(folder) == 0);
}

static void write_text(const char *path, const char *text) {
    assert_true(sil_write_file(path, (const uint8_t *)text, strlen(text), NULL));
}

// Its alphas run from 255 down through this many values.
static void write_picture(const char *path, int width, int height, int alphas) {
    sil_rgba8 *const pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    for (int i = 0; alphas > 0 && i < width * height; i++) {
        pixels[i] = (sil_rgba8){200, 40, 0, (uint8_t)(255 - i % alphas)};
    }
    sil_sdl_png png;
    assert_true(sil_sdl_encode_png(&(sil_image){width, height, pixels}, &png, NULL));
    assert_true(sil_write_file(path, png.bytes, png.size, NULL));
    sil_sdl_free_png(&png);
    free(pixels);
}

static void assert_size(float width, float height) {
    assert_float_equal(first->size_over_lifetime.keys[0].value.x, width, 1e-6F);
    assert_float_equal(first->size_over_lifetime.keys[0].value.y, height, 1e-6F);
}

static void a_built_in_sprite_gets_the_grid_that_the_gallery_gives_it(NO_STATE) {
    start("blank");
    for (size_t i = 0; i < sil_effect_count(); i++) {
        sil_effect effect;
        assert_true(sil_find_effect(sil_effect_name(i), &effect));
        for (const sil_desc *used = effect.emitters; used < effect.emitters + effect.count;
             used++) {
            assert_true(sil_choose_built_in_sprite(&draft, 0, used->sprite, sprites, NULL));
            assert_int_equal(first->flipbook.columns, used->flipbook.columns);
            assert_int_equal(first->flipbook.rows, used->flipbook.rows);
            assert_int_equal(first->filter, SIL_FILTER_LINEAR);
        }
    }
    // 144 by 72 pixels in 4 by 2 frames, and 128 by 32 in one.
    assert_true(sil_choose_built_in_sprite(&draft, 0, "coin", sprites, NULL));
    assert_size(0.4F, 0.4F);
    assert_true(sil_choose_built_in_sprite(&draft, 0, "comet", sprites, NULL));
    assert_size(0.4F, 0.1F);
    finish();
}

static void a_picture_a_rectangle_and_a_frame_keep_their_aspect(NO_STATE) {
    start("blank");
    write_picture("hero.png", 16, 24, 1);
    write_picture("haze.png", 32, 16, 100);
    assert_true(sil_choose_sprite_file(&draft, 0, "haze.png", sprites, NULL));
    assert_size(0.4F, 0.2F);
    assert_int_equal(first->filter, SIL_FILTER_LINEAR);
    assert_true(sil_choose_sprite_file(&draft, 0, "hero.png", sprites, NULL));
    assert_size(0.4F * 16 / 24, 0.4F);
    assert_int_equal(first->filter, SIL_FILTER_NEAREST);

    sil_desc old = *first;
    first->sprite_rect = (sil_rect){0, 0, 16, 4};
    sil_follow_sprite_aspect(&draft, 0, &old, sprites);
    assert_size(0.4F, 0.1F);
    old = *first;
    first->flipbook.columns = 0;
    sil_follow_sprite_aspect(&draft, 0, &old, sprites);
    assert_size(0.4F, 0.1F);
    first->flipbook.columns = 2;
    sil_follow_sprite_aspect(&draft, 0, &old, sprites);
    assert_size(0.4F, 0.2F);

    write_text("fx.json", "{\"meta\": {\"image\": \"hero.png\"}, \"frames\": {"
                          "\"pole\": {\"frame\": {\"x\":0, \"y\":0, \"w\":3, \"h\":24}}}}");
    assert_true(sil_choose_sprite_file(&draft, 0, "fx.json", sprites, NULL));
    assert_size(0.05F, 0.4F);
    finish();
}

static void a_bad_image_is_named_and_changes_nothing(NO_STATE) {
    start("blank");
    write_text("empty.png", "");
    write_text("words.png", "not a picture");
    write_picture("clear.png", 8, 8, 0);
    write_picture("wide.png", SIL_SDL_MAX_IMAGE_SIDE + 1, 1, 1);
    write_picture("photo.png", 1025, 1024, 1);
    memcpy(&before, &draft, sizeof draft);
    const char *const names[] = {"clear.png", "photo.png", "empty.png",
                                 "words.png", "wide.png",  "missing.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        sil_error error;
        assert_false(sil_choose_shape_image_file(&draft, 0, names[i], &error));
        assert_non_null(strstr(error.message, names[i]));
        if (i > 1) {
            assert_false(sil_choose_sprite_file(&draft, 0, names[i], sprites, &error));
            assert_non_null(strstr(error.message, names[i]));
        }
        assert_memory_equal(&draft, &before, sizeof draft);
    }
    finish();
}

static void choose_text(const char *words) {
    sil_text_image text = {.size = 20};
    snprintf(text.text, sizeof text.text, "%s", words);
    char path[SIL_PATH_CAPACITY];
    assert_true(sil_make_text_image(&text, path, NULL));
    assert_true(sil_choose_shape_image_file(&draft, 0, path, NULL));
}

static void assert_saves_image_as(const char *name, const char *words) {
    sil_effect_file saved;
    sil_text_image text;
    char path[SIL_PATH_CAPACITY];
    assert_true(sil_absolute_path("a.json", path, NULL));
    assert_true(sil_draft_kind.write((sil_bytes){&draft, sizeof draft}, path, NULL));
    assert_true(sil_load_effect("a.json", &saved, NULL));
    for (int i = 0; i < saved.effect.count; i++) {
        assert_string_equal(saved.effect.emitters[i].shape.image, name);
    }
    assert_true(sil_read_text_image(name, &text));
    assert_string_equal(text.text, words);
    assert_true(text.size == 20 && !text.is_smooth);
}

static void a_text_is_saved_beside_the_effect_and_over_nothing(NO_STATE) {
    start("blank");
    write_text("a-text.png", "mine");
    choose_text("Été 1");
    assert_true(first->shape.every_pixel && first->shape.takes_color);
    assert_true(sil_draft_duplicate(&draft, 0, NULL));
    assert_saves_image_as("a-text-2.png", "Été 1");
    assert_saves_image_as("a-text-2.png", "Été 1");
    choose_text("Two");
    assert_saves_image_as("a-text-3.png", "Two");
    assert_int_equal(sil_inspect_file("a-text.png").size, 4);
    finish();
}

static void a_text_that_cannot_be_drawn_says_why(NO_STATE) {
    start("blank");
    const struct {
        sil_text_image text;
        const char *cause;
    } cases[] = {{{"", 48, true}, "empty"},
                 {{"  ", 48, true}, "empty"},
                 {{"a\tb", 48, true}, "control character"},
                 {{"a", 5, true}, "cannot be 5"},
                 {{"a", 401, true}, "cannot be 401"},
                 {{"a\xF0\xA0\x80\x80", 48, true}, "U+20000"},
                 {{"WWWWWWWWWWWWWWWWWWWW", 400, true}, "pixels wide"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char path[SIL_PATH_CAPACITY];
        sil_error error;
        assert_false(sil_make_text_image(&cases[i].text, path, &error));
        assert_non_null(strstr(error.message, cases[i].cause));
    }
    finish();
}

// Each cut has a block of its own, so that the sanitizer sees a read past its end.
static void a_damaged_png_gives_a_valid_text_or_none(NO_STATE) {
    static const char whole[] = "123456789012345678901234567890123\0\0\0\x1c"
                                "iTXtSillage text\0\0\0\0\0"
                                "48 pixel Hi";
    sil_text_image text;
    assert_true(sil_parse_text_image(whole, sizeof whole - 1, &text));
    assert_true(strcmp(text.text, "Hi") == 0 && text.size == 48 && !text.is_smooth);
    for (size_t size = 1; size < sizeof whole; size++) {
        char *const cut = malloc(size);
        memcpy(cut, whole, size);
        assert_int_equal(sil_parse_text_image(cut, size, &text), size == sizeof whole - 1);
        for (size_t change = 0; change < 256 * size; change++) {
            memcpy(cut, whole, size);
            cut[change / 256] = (char)(change % 256);
            sil_parse_text_image(cut, size, &text);
            assert_in_range(text.size, SIL_SMALLEST_TEXT, SIL_LARGEST_TEXT);
            assert_in_range(strlen(text.text), 1, 2);
        }
        free(cut);
    }
}

// The sum of the places of an emitter's particles.
static double pattern_of(const char *name) {
    const sil_effect *const effect = &draft.file.effect;
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    assert_true(sil_play_effect(system, effect, 0, (sil_vec2){0}));
    sil_seek(system, 0.2, NULL);
    double sum = 0;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_block block;
        const int count = sil_sample(system, index, &block);
        for (int i = 0; i < count && strcmp(effect->emitters[block.emitter].name, name) == 0; i++) {
            sum += (double)block.samples.x[i] + 3 * (double)block.samples.y[i];
        }
    }
    sil_destroy_system(system);
    return sum;
}

static void moving_and_deleting_keep_the_random_patterns(NO_STATE) {
    start("slash");
    const double sparks = pattern_of("sparks");
    assert_true(sparks != 0);
    memcpy(&before, &draft, sizeof draft);
    sil_draft_move(&draft, 6, 1);
    assert_true(pattern_of("sparks") == sparks);
    sil_draft_move(&draft, 1, 6);
    assert_true(sil_draft_kind.saves_alike((sil_bytes){&draft, sizeof draft},
                                           (sil_bytes){&before, sizeof before}));
    assert_true(sil_draft_delete(&draft, 7, NULL) && sil_draft_delete(&draft, 0, NULL));
    assert_true(pattern_of("sparks") == sparks);
    // The copy takes the place that the original had.
    assert_true(sil_draft_duplicate(&draft, 5, NULL));
    assert_true(pattern_of("sparks") == sparks && pattern_of("sparks_2") != sparks);
    finish();
}

static void search_knows_common_words(NO_STATE) {
    const char *const pairs[][2] = {{"trail", "ribbon.seconds"},
                                    {"Trail", "trail"},
                                    {"colour", "color_over_lifetime"},
                                    {"color", "palette"},
                                    {"opacity", "color_over_lifetime"},
                                    {"drag", "friction"},
                                    {"bounce", "ground.restitution"},
                                    {"glow", "blend"},
                                    {"spin", "angular_velocity_degrees"},
                                    {"turb", "noise.strength"},
                                    {"text", "shape.image"},
                                    {" fade  in ", "fade_in_seconds"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        assert_true(sil_matches_search(sil_find_desc_field(pairs[i][1]), "", pairs[i][0]));
        assert_false(sil_matches_search(sil_find_desc_field("gravity"), "Gravity", pairs[i][0]));
    }
}

static void open_lists_no_sheet_and_no_workspace(NO_STATE) {
    start("blank");
    write_text("effect.json", "// A comment.\n{\"flipbook\": {\"frames\": 2}}");
    write_text("effect.json.workspace", "{}");
    write_text("sheet.json", "{\"frames\": {}}");
    write_text("atlas.JSON", "\xEF\xBB\xBF{\r\n \"meta\": {}}");
    static const char wide[] = "\xFF\xFE{\0\"\0m\0e\0t\0a\0\"\0:\0";
    assert_true(sil_write_file("wide.json", (const uint8_t *)wide, sizeof wide - 1, NULL));
    sil_folder listed = {0};
    assert_true(sil_list_folder(".", ".json", &listed, NULL));
    sil_filter_folder(&listed, sil_may_be_document);
    assert_int_equal(listed.count, 1);
    assert_string_equal(listed.entries[0].name, "effect.json");
    assert_true(sil_list_folder(".", ".json", &listed, NULL));
    sil_filter_folder(&listed, sil_may_be_sprite);
    assert_int_equal(listed.count, 3);
    sil_free_folder(&listed);
    finish();
}

TEST_MAIN(TEST(a_built_in_sprite_gets_the_grid_that_the_gallery_gives_it),
          TEST(a_picture_a_rectangle_and_a_frame_keep_their_aspect),
          TEST(a_bad_image_is_named_and_changes_nothing),
          TEST(a_text_is_saved_beside_the_effect_and_over_nothing),
          TEST(a_text_that_cannot_be_drawn_says_why),
          TEST(a_damaged_png_gives_a_valid_text_or_none),
          TEST(moving_and_deleting_keep_the_random_patterns), TEST(search_knows_common_words),
          TEST(open_lists_no_sheet_and_no_workspace))
