// The job as the editor drives it.
#include <SDL.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/export.h"
#include "io/json/json.h"
#include "sillage/image.h"
#include "support/support.h"

typedef struct fixture {
    char folder[32];
    sil_effect_file effect;
    sil_export_source source;
    sil_export_options options;
    sil_error error;
} fixture;

// Two still discs, 10 units apart, for 4 frames.
static void set_up(fixture *at) {
    *at =
        (fixture){.folder = "/tmp/sillage-export-XXXXXX", .options = sil_default_export_options()};
    assert_non_null(mkdtemp(at->folder));
    assert_int_equal(chdir(at->folder), 0);
    for (int i = 0; i < 2; i++) {
        sil_desc *const desc = sil_add_emitter(&at->effect.effect, i == 0 ? "left" : "right", NULL);
        desc->emission = sil_burst(1);
        desc->spawn_offset.x = 10.0F * (float)i;
    }
    at->source.effect = &at->effect;
    at->options.width = at->options.height = 16;
    at->options.fps = 4;
}

static sil_export *start(fixture *at, const char *output) {
    const sil_host host = sil_default_host();
    at->options.output = output;
    at->options.format = sil_export_format_of(output);
    sil_export *const job = sil_start_export(&host, &at->source, &at->options, &at->error);
    assert_non_null(job);
    return job;
}

static void run(fixture *at, sil_export *job) {
    double progress = 0;
    while (!sil_is_export_ready(job)) {
        assert_true(sil_step_export(job, &at->error));
        assert_true(sil_get_export_progress(job) >= progress);
        progress = sil_get_export_progress(job);
    }
    assert_true(progress > 0.999 && progress <= 1);
}

// Fails unless the folder is empty.
static void tear_down(const fixture *at) {
    assert_int_equal(chdir("/"), 0);
    assert_int_equal(rmdir(at->folder), 0);
}

static void cancelling_at_any_step_leaves_nothing(NO_STATE) {
    static const char *const outputs[] = {"a.png", "a%d.png", "a.gif", "a.webp"};
    fixture at;
    set_up(&at);
    for (int format = 0; format < 4; format++) {
        for (int steps = 0; steps < 16; steps++) {
            sil_export *const job = start(&at, outputs[format]);
            for (int i = 0; i < steps; i++) {
                assert_true(sil_step_export(job, &at.error));
            }
            sil_cancel_export(job);
        }
    }
    tear_down(&at);
}

static double number_at(const cJSON *object, const char *group, const char *key) {
    const cJSON *const number = cJSON_GetObjectItem(cJSON_GetObjectItem(object, group), key);
    assert_true(cJSON_IsNumber(number));
    return cJSON_GetNumberValue(number);
}

static void hidden_emitters_are_not_fitted_and_the_effect_is_copied(NO_STATE) {
    fixture at;
    set_up(&at);
    at.source.hidden_emitters = 1;
    sil_export *const job = start(&at, "a.png");
    at.effect.effect.count = 0;
    run(&at, job);
    assert_true(sil_finish_export(job, &at.error));

    size_t size = 0;
    char *const text = SDL_LoadFile("a.json", &size);
    assert_non_null(text);
    cJSON *const sheet = sil_parse_json(text, size, &at.error);
    SDL_free(text);
    const cJSON *const meta = cJSON_GetObjectItem(sheet, "meta");
    const int two_frames = 2 * 16 + at.options.padding;
    assert_true(number_at(meta, "size", "w") == two_frames);
    assert_true(number_at(meta, "size", "h") == two_frames);
    // The pivot is the origin, as a share of the frame.
    const cJSON *const frame = cJSON_GetArrayItem(cJSON_GetObjectItem(sheet, "frames"), 0);
    const double width = 16 / number_at(sheet, "meta", "pixelsPerUnit");
    const double left = -number_at(frame, "pivot", "x") * width;
    assert_true(left > 8 && left + width < 12);
    cJSON_Delete(sheet);
    assert_true(unlink("a.png") == 0 && unlink("a.json") == 0);
    tear_down(&at);
}

static bool mark_corner(const sil_picture *picture, sil_rgba8 *pixels, void *user,
                        sil_error *error) {
    (void)user;
    (void)error;
    pixels[0] = (sil_rgba8){(uint8_t)picture->width, 0, 0, 255};
    return true;
}

static void an_overlay_draws_at_the_frames_own_size(NO_STATE) {
    fixture at;
    set_up(&at);
    at.source.overlay = mark_corner;
    at.options.supersample = 2;
    assert_true(sil_finish_export(start(&at, "a.png"), &at.error));
    sil_image image;
    assert_true(sil_sdl_load_image("a.png", &image, NULL));
    assert_true(image.pixels[0].r == 16 && image.pixels[0].a == 255);
    sil_sdl_free_image(&image);
    assert_true(unlink("a.png") == 0 && unlink("a.json") == 0);
    tear_down(&at);
}

static void a_sequence_that_cannot_place_a_frame_takes_the_others_back(NO_STATE) {
    fixture at;
    set_up(&at);
    assert_true(sil_write_file("1.png", (const uint8_t *)"old", 3, NULL));
    sil_export *const job = start(&at, "%d.png");
    run(&at, job);
    assert_int_equal(mkdir("3.png", 0700), 0);
    assert_false(sil_finish_export(job, &at.error));
    assert_contains(at.error.message, "3.png");
    assert_int_equal(at.error.code, SIL_ERROR_SYSTEM);
    struct stat old;
    assert_true(stat("1.png", &old) == 0 && old.st_size == 3);
    assert_true(unlink("1.png") == 0 && rmdir("3.png") == 0);
    tear_down(&at);
}

static void a_sheet_past_the_limit_is_too_large(NO_STATE) {
    fixture at;
    set_up(&at);
    const sil_host host = sil_default_host();
    at.options.output = "a.png";
    at.options.columns = SIL_MAX_CANVAS_SIDE;
    at.options.rows = 1;
    assert_null(sil_start_export(&host, &at.source, &at.options, &at.error));
    assert_int_equal(at.error.code, SIL_ERROR_TOO_LARGE);
    tear_down(&at);
}

static sil_export *run_preview(fixture *at, sil_export_layout *layout) {
    const sil_host host = sil_default_host();
    sil_export *const job = sil_start_export_preview(&host, &at->source, &at->options, &at->error);
    assert_non_null(job);
    assert_false(sil_get_export_layout(job, layout));
    assert_null(sil_get_preview_frame(job, 0));
    run(at, job);
    assert_true(sil_get_export_layout(job, layout));
    return job;
}

static void a_preview_equals_the_export_and_writes_nothing(NO_STATE) {
    fixture at;
    set_up(&at);
    at.options.width = at.options.height = 0;
    for (int is_pixel_art = 0; is_pixel_art < 2; is_pixel_art++) {
        at.options.pixel_art =
            (sil_pixel_art){.enabled = is_pixel_art, .dithers = true, .colors = 3};
        sil_export_layout layout;
        sil_export *const preview = run_preview(&at, &layout);
        assert_int_equal(layout.frames, 4);
        assert_null(sil_get_preview_frame(preview, 4));
        assert_true(sil_finish_export(start(&at, "%d.png"), &at.error));
        for (int i = 0; i < layout.frames; i++) {
            const char name[] = {(char)('0' + i), '.', 'p', 'n', 'g', '\0'};
            sil_image file;
            assert_true(sil_sdl_load_image(name, &file, &at.error));
            assert_true(file.width == layout.width && file.height == layout.height);
            assert_memory_equal(file.pixels, sil_get_preview_frame(preview, i),
                                sizeof *file.pixels * (size_t)(file.width * file.height));
            sil_sdl_free_image(&file);
            assert_int_equal(remove(name), 0);
        }
        sil_cancel_export(preview);
    }
    tear_down(&at);
}

static void a_chosen_grid_has_the_fewest_empty_cells(NO_STATE) {
    static const int cells_for[][2] = {{3, 3}, {7, 8}, {10, 10}, {14, 15}, {21, 21}, {32, 32}};
    fixture at;
    set_up(&at);
    for (int i = 0; i < 6; i++) {
        sil_export_layout layout;
        at.options.fps = cells_for[i][0];
        sil_cancel_export(run_preview(&at, &layout));
        assert_int_equal(layout.frames, cells_for[i][0]);
        assert_int_equal(layout.columns * layout.rows, cells_for[i][1]);
    }
    tear_down(&at);
}

TEST_MAIN(TEST(a_preview_equals_the_export_and_writes_nothing),
          TEST(a_chosen_grid_has_the_fewest_empty_cells), TEST(a_sheet_past_the_limit_is_too_large),
          TEST(cancelling_at_any_step_leaves_nothing),
          TEST(hidden_emitters_are_not_fitted_and_the_effect_is_copied),
          TEST(an_overlay_draws_at_the_frames_own_size),
          TEST(a_sequence_that_cannot_place_a_frame_takes_the_others_back))
