#include <math.h>
#include <stdlib.h>

#include "draw/picture.h"

static double linear(uint8_t value) {
    const double x = value / 255.0;
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

// CIE L*, from 0 to 100.
static double lightness(sil_rgba8 color) {
    const double y = 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b);
    return y > 216.0 / 24389 ? 116 * cbrt(y) - 16 : y * 24389 / 27;
}

static sil_view view_filling(const test_picture *picture, const sil_field *field) {
    const sil_bounds pixels = {{0, 0},
                               {(float)picture->target.width, (float)picture->target.height}};
    return sil_fit_view(sil_field_get_bounds(field), pixels);
}

static void draw_field(test_picture *picture, const sil_field *field, sil_heatmap_style style) {
    begin_picture(picture, white);
    sil_canvas_draw_heatmap(picture->canvas, field, view_filling(picture, field), style);
    finish_picture(picture);
}

static void assert_shows(const test_picture *picture, int x, int y, double concentration) {
    const sil_rgba8 color = sil_heatmap_color(sil_heatmap_level(concentration));
    assert_pixel(pixel_at(picture, x, y), 0, color.r, color.g, color.b, 255);
}

static void the_scale_is_logarithmic_and_saturates(NO_STATE) {
    float before = 0;
    for (int i = 0; i < 1500; i++) {
        const double concentration = 1e-6 * pow(1.01, i);
        const float level = sil_heatmap_level(concentration);
        assert_near(level, log1p(concentration / 0.001) / log1p(5 / 0.001), 1e-4);
        assert_true(level >= before);
        before = level;
    }
    const double lows[] = {0, -1, 1e-310, NAN};
    const double highs[] = {5, 5.01, 1e300, INFINITY};
    for (int i = 0; i < 4; i++) {
        assert_near(sil_heatmap_level(lows[i]), 0, 0);
        assert_near(sil_heatmap_level(highs[i]), 1, 0);
    }
}

static void lightness_rises_from_near_black(NO_STATE) {
    assert_true(lightness(sil_heatmap_color(0)) < 4);
    assert_true(lightness(sil_heatmap_color(1)) > 70);
    for (int i = 0; i < 64; i++) {
        assert_true(lightness(sil_heatmap_color((float)(i + 1) / 64)) >
                    lightness(sil_heatmap_color((float)i / 64)));
    }
    // Closer than that, rounding to bytes may cost a little.
    for (int i = 0; i < 1000; i++) {
        assert_near(lightness(sil_heatmap_color((float)(i + 1) / 1000)) -
                        lightness(sil_heatmap_color((float)i / 1000)),
                    0.25, 0.45);
    }
}

static void even_fields_have_the_end_colours_exactly(NO_STATE) {
    test_picture picture = create_picture(NULL, 75, 50);
    for (int hot = 0; hot <= 9; hot += 9) {
        const double cells[6] = {hot, hot, hot, hot, hot, hot};
        sil_field *field = create_field(3, 2, cells);
        draw_field(&picture, field, SIL_HEATMAP_SMOOTH);
        for (int i = 0; i < 75 * 50; i++) {
            assert_shows(&picture, i % 75, i / 75, hot);
        }
        sil_destroy_field(field);
    }
    destroy_picture(&picture);
}

static void cells_are_true_with_row_zero_at_the_bottom(NO_STATE) {
    const double cells[6] = {0, 0.002, 0.03, 0.4, 5, 1e200};
    sil_field *field = create_field(3, 2, cells);
    test_picture picture = create_picture(NULL, 75, 60);
    draw_field(&picture, field, SIL_HEATMAP_CELLS);
    for (int y = 0; y < 60; y++) {
        for (int x = 0; x < 75; x++) {
            if (y < 5 || y >= 55) {
                assert_pixel(pixel_at(&picture, x, y), 0, 255, 255, 255, 255);
            } else {
                assert_shows(&picture, x, y, fmin(cells[(y < 30 ? 3 : 0) + x / 25], 5));
            }
        }
    }
    destroy_picture(&picture);
    sil_destroy_field(field);
}

// Straight-line interpolation would make this a diamond.
static void a_smooth_spot_is_round(NO_STATE) {
    double cells[9 * 9] = {0};
    cells[4 * 9 + 4] = 5;
    sil_field *field = create_field(9, 9, cells);
    test_picture picture = create_picture(NULL, 9 * 31, 9 * 31);
    draw_field(&picture, field, SIL_HEATMAP_SMOOTH);
    const int middle = 9 * 31 / 2;
    assert_true(lightness(pixel_at(&picture, middle, middle)) > 20);
    for (int k = -12; k <= 12; k++) {
        assert_near(lightness(pixel_at(&picture, middle + 3 * k, middle - 4 * k)),
                    lightness(pixel_at(&picture, middle + 5 * k, middle)), 1);
    }
    destroy_picture(&picture);
    sil_destroy_field(field);
}

static void cells_smaller_than_pixels_are_averaged(NO_STATE) {
    static double cells[200 * 120];
    cells[5 * 200 + 198] = 16;
    sil_field *field = create_field(200, 120, cells);
    test_picture picture = create_picture(NULL, 50, 30);
    draw_field(&picture, field, SIL_HEATMAP_CELLS);
    for (int i = 0; i < 50 * 30; i++) {
        assert_shows(&picture, i % 50, i / 50, i == 28 * 50 + 49 ? 1 : 0);
    }
    destroy_picture(&picture);
    sil_destroy_field(field);
}

static void two_heatmaps_keep_to_their_clips(NO_STATE) {
    const double values[2] = {0.1, 2};
    test_picture picture = create_picture(NULL, 80, 20);
    sil_field *fields[2];
    begin_picture(&picture, black);
    for (int i = 0; i < 2; i++) {
        fields[i] = create_field(1, 1, &values[i]);
        const float left = 41.0F * (float)i;
        sil_canvas_set_clip(picture.canvas, (sil_bounds){{left, -5}, {left + 39, 1e9F}});
        sil_canvas_draw_heatmap(picture.canvas, fields[i],
                                (sil_view){.origin = {0, 0}, .scale = {1e6F, -1e6F}},
                                SIL_HEATMAP_CELLS);
    }
    finish_picture(&picture);
    for (int i = 0; i < 80 * 20; i++) {
        const int x = i % 80;
        if (x == 39 || x == 40) {
            assert_pixel(pixel_at(&picture, x, i / 80), 0, 0, 0, 0, 255);
        } else {
            assert_shows(&picture, x, i / 80, values[x / 40]);
        }
    }
    destroy_picture(&picture);
    sil_destroy_field(fields[0]);
    sil_destroy_field(fields[1]);
}

static void every_width_and_thread_count_gives_the_same_bytes(NO_STATE) {
    const int grids[][2] = {{40, 26}, {1, 90}, {333, 301}};
    static double cells[333 * 301];
    test_random random = {11};
    for (size_t i = 0; i < SIL_COUNT_OF(cells); i++) {
        cells[i] = exp(random_between(&random, -12, 2));
    }
    for (size_t i = 0; i < 2 * SIL_COUNT_OF(grids); i++) {
        const sil_heatmap_style style = i % 2 == 0 ? SIL_HEATMAP_SMOOTH : SIL_HEATMAP_CELLS;
        sil_field *field = create_field(grids[i / 2][0], grids[i / 2][1], cells);
        test_picture expected = create_picture(NULL, 171, 139);
        draw_field(&expected, field, style);
        FOR_EACH_SIMD(simd) {
            const sil_host host = scrambling_host(simd, 3);
            test_picture picture = create_picture(&host, 171, 139);
            draw_field(&picture, field, style);
            assert_same_picture(&picture, &expected);
            picture.target.order = SIL_PIXELS_BGRA;
            draw_field(&picture, field, style);
            assert_same_picture(&picture, &expected);
            destroy_picture(&picture);
        }
        destroy_picture(&expected);
        sil_destroy_field(field);
    }
}

static void views_that_show_nothing_leave_the_background(NO_STATE) {
    const sil_view views[] = {{.origin = {4, 4}, .scale = {0, 0}},
                              {.origin = {NAN, 4}, .scale = {1, 1}},
                              {.origin = {4, 4}, .scale = {INFINITY, 1}},
                              {.origin = {1e9F, 4}, .scale = {1, 1}}};
    sil_field *field = create_field(4, 4, NULL);
    test_picture picture = create_picture(NULL, 8, 8);
    begin_picture(&picture, white);
    for (size_t i = 0; i < SIL_COUNT_OF(views); i++) {
        sil_canvas_draw_heatmap(picture.canvas, field, views[i], SIL_HEATMAP_SMOOTH);
    }
    finish_picture(&picture);
    for (int i = 0; i < 8 * 8; i++) {
        assert_pixel(pixel_at(&picture, i % 8, i / 8), 0, 255, 255, 255, 255);
    }
    destroy_picture(&picture);
    sil_destroy_field(field);
}

static sil_field *create_walled_field(int width, int height) {
    double *cells = calloc((size_t)width * height, sizeof *cells);
    uint8_t *solid = calloc((size_t)width * height, 1);
    test_random random = {5};
    for (int i = 0; i < width * height; i++) {
        solid[i] = i % width == 4 && i / width > 2;
        cells[i] = solid[i] ? 0 : pow(10, random_between(&random, -3, 0.5));
    }
    sil_field_def def = sil_default_field_def();
    def.width = width;
    def.height = height;
    def.spacing = 0.5;
    def.initial = cells;
    def.solid = solid;
    sil_field *field = sil_create_field(&def, NULL);
    assert_non_null(field);
    free(cells);
    free(solid);
    return field;
}

// Each view takes whole pixels to whole pixels: a quarter turn, and a shear of one pixel a row.
static void a_turned_or_sheared_field_has_the_pixels_of_an_upright_one(NO_STATE) {
    enum { SIDE = 100 };
    sil_field *field = create_walled_field(12, 8);
    test_picture upright = create_picture(NULL, SIDE, SIDE);
    test_picture other = create_picture(NULL, SIDE, SIDE);
    const sil_view plain = {.origin = {50, 50}, .scale = {10, -10}};
    const sil_view turned = {.origin = {50, 50}, .shear = {10, 10}};
    const sil_view sheared = {.origin = {50.5F, 50}, .scale = {10, -10}, .shear = {10, 0}};
    for (int i = 0; i < 4; i++) {
        const sil_heatmap_style style = i < 2 ? SIL_HEATMAP_CELLS : SIL_HEATMAP_SMOOTH;
        begin_picture(&upright, white);
        sil_canvas_draw_heatmap(upright.canvas, field, plain, style);
        finish_picture(&upright);
        begin_picture(&other, white);
        sil_canvas_draw_heatmap(other.canvas, field, i % 2 == 0 ? turned : sheared, style);
        finish_picture(&other);
        for (int at = 0; at < SIDE * SIDE; at++) {
            const int x = at % SIDE;
            const int y = at / SIDE;
            const int from_x = i % 2 == 0 ? y : x + y - 50;
            const sil_rgba8 want = from_x < 0 || from_x >= SIDE
                                       ? (sil_rgba8){255, 255, 255, 255}
                                       : pixel_at(&upright, from_x, i % 2 == 0 ? SIDE - 1 - x : y);
            // The dither stays with the picture's pixels.
            assert_pixel(pixel_at(&other, x, y), i < 2 ? 0 : 1, want.r, want.g, want.b, 255);
        }
    }
    destroy_picture(&upright);
    destroy_picture(&other);
    sil_destroy_field(field);
}

// From cells far smaller than pixels to a picture inside one cell.
static void an_even_field_fills_its_outline_at_any_angle_and_size(NO_STATE) {
    enum { COLUMNS = 90, ROWS = 50, SIDE = 70 };
    static double cells[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        cells[i] = 5;
    }
    sil_field *field = create_field(COLUMNS, ROWS, cells);
    test_picture picture = create_picture(NULL, SIDE, SIDE);
    const sil_rgba8 full = sil_heatmap_color(1);
    for (int i = 0; i < 24; i++) {
        const float scale = 0.05F * powf(1.5F, (float)i);
        const sil_view view = sil_camera_view((sil_vec2){44.99F, -24.99F}, 7 + 47.0F * (float)i,
                                              scale, (sil_bounds){{0, 0}, {SIDE, SIDE}});
        begin_picture(&picture, black);
        sil_canvas_draw_heatmap(picture.canvas, field, view,
                                i % 2 == 0 ? SIL_HEATMAP_CELLS : SIL_HEATMAP_SMOOTH);
        finish_picture(&picture);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const sil_vec2 at =
                    sil_view_to_world(view, (sil_vec2){(float)x + 0.5F, (float)y + 0.5F});
                const float inside = fminf(45 - fabsf(at.x), 25 - fabsf(at.y)) * scale;
                if (fabsf(inside) > 0.02F) {
                    assert_near(pixel_at(&picture, x, y).g, inside > 0 ? full.g : 0, 1);
                }
            }
        }
    }
    destroy_picture(&picture);
    sil_destroy_field(field);
}

TEST_MAIN(TEST(a_turned_or_sheared_field_has_the_pixels_of_an_upright_one),
          TEST(an_even_field_fills_its_outline_at_any_angle_and_size),
          TEST(the_scale_is_logarithmic_and_saturates), TEST(lightness_rises_from_near_black),
          TEST(even_fields_have_the_end_colours_exactly),
          TEST(cells_are_true_with_row_zero_at_the_bottom), TEST(a_smooth_spot_is_round),
          TEST(cells_smaller_than_pixels_are_averaged), TEST(two_heatmaps_keep_to_their_clips),
          TEST(every_width_and_thread_count_gives_the_same_bytes),
          TEST(views_that_show_nothing_leave_the_background))
