// What the editor sets by itself when a sprite, an image or a text is chosen, or an emitter moved.
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "export/export.h"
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

static void an_export_spares_the_text_that_was_just_saved(NO_STATE) {
    start("blank");
    choose_text("Hi");
    assert_saves_image_as("a-text.png", "Hi");
    const sil_host host = sil_default_host();
    const sil_export_source source = {.effect = &draft.file};
    sil_export_options options = sil_default_export_options();
    options.format = SIL_EXPORT_SHEET;
    options.output = "a-text.png";
    options.document = "a.json";
    sil_error error;
    assert_null(sil_start_export(&host, &source, &options, &error));
    assert_non_null(strstr(error.message, "would replace the input"));
    finish();
}

// A PNG with a gamma and then a tEXt chunk, as another program may save it, up to its pixels.
static size_t make_png_head(const char *note, char *to) {
    static const char header[] = "IHDR\0\0\0\1\0\0\0\1\x08\6\0\0\0";
    static const char gamma[] = "gAMA\0\0\xb1\x8f";
    char text[512] = "tEXtSillage text";
    const size_t text_size = 17 + (size_t)snprintf(text + 17, sizeof text - 17, "%s", note);
    const sil_bytes chunks[] = {
        {header, sizeof header - 1}, {gamma, sizeof gamma - 1}, {text, text_size}, {"IDAT", 4}};
    size_t size = (size_t)snprintf(to, 9, "\x89PNG\r\n\x1a\n");
    for (size_t i = 0; i < sizeof chunks / sizeof *chunks; i++) {
        const uint32_t length = SDL_SwapBE32((uint32_t)chunks[i].size - 4);
        const uint32_t check = SDL_SwapBE32(SDL_crc32(0, chunks[i].data, chunks[i].size));
        memcpy(to + size, &length, 4);
        memcpy(to + size + 4, chunks[i].data, chunks[i].size);
        memcpy(to + size + 4 + chunks[i].size, &check, 4);
        size += chunks[i].size + 8;
    }
    return size - 4;
}

static bool reads_text(const char *bytes, size_t size, sil_text_image *text) {
    FILE *const file = fopen("a.png", "wb");
    assert_true(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return sil_read_text_image("a.png", text);
}

static void a_damaged_png_gives_its_own_text_or_none(NO_STATE) {
    start("blank");
    char png[1024];
    const size_t size = make_png_head("48 pixel Hi", png);
    sil_text_image text;
    assert_true(reads_text(png, size, &text));
    for (size_t i = 0; i < size; i++) {
        assert_false(reads_text(png, i, &text));
        png[i] ^= 1;
        reads_text(png, size, &text);
        png[i] ^= 1;
        assert_true(strcmp(text.text, "Hi") == 0 && text.size == 48 && !text.is_smooth);
    }
    char longest[300];
    snprintf(longest, sizeof longest, "6 smooth %0*d", SIL_TEXT_IMAGE_CAPACITY, 0);
    const char *const notes[] = {"",
                                 "48",
                                 "48 pixel",
                                 "48 pixel ",
                                 "5 pixel a",
                                 "401 smooth a",
                                 "4294967344 pixel a",
                                 "48 bold a",
                                 "9 pixel \n",
                                 "9 pixel \xff",
                                 longest};
    for (size_t i = 0; i < sizeof notes / sizeof *notes; i++) {
        assert_false(reads_text(png, make_png_head(notes[i], png), &text));
    }
    longest[strlen(longest) - 1] = '\0';
    assert_true(reads_text(png, make_png_head(longest, png), &text));
    assert_true(strlen(text.text) == 255 && text.size == 6 && text.is_smooth);
    finish();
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
          TEST(an_export_spares_the_text_that_was_just_saved),
          TEST(a_damaged_png_gives_its_own_text_or_none),
          TEST(moving_and_deleting_keep_the_random_patterns), TEST(search_knows_common_words),
          TEST(open_lists_no_sheet_and_no_workspace))
