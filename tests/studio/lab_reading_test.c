// What the lab shows of a field: scales, axes, series, the line and the picture.
#include <math.h>
#include <stdlib.h>

#include "studio/lab/field_image.h"
#include "studio/lab/series.h"
#include "support/support.h"

static void scales_put_round_numbers_on_their_bands(NO_STATE) {
    const sil_scale log = {SIL_SCALE_LOGARITHMIC, 5};
    const sil_scale fixed = {SIL_SCALE_FIXED, 2};
    const double decades[] = {0.0005, 0.005, 0.05, 0.5, 5};
    for (int band = 0; band <= 4; band++) {
        assert_near((double)sil_scale_level(log, decades[band]), band / 4.0, 1e-6);
        assert_near(sil_scale_value(log, band / 4.0), decades[band], 1e-15);
    }
    assert_near((double)sil_scale_level(fixed, 0.5), 0.25, 0);
    assert_true(sil_scale_level(log, 0) < 0 && isfinite(sil_scale_level(log, 0)));
    assert_true(sil_scale_level(fixed, 1e308) > 1 && isfinite(sil_scale_level(fixed, 1e308)));
}

static void an_automatic_top_covers_the_peak_and_does_not_flicker(NO_STATE) {
    assert_near(sil_follow_peak(1, 1.01), 1.5, 1e-12);
    assert_near(sil_follow_peak(1.5, 0.99), 1.5, 0);
    assert_near(sil_follow_peak(1.5, 0.0031), 0.004, 1e-15);
    assert_near(sil_follow_peak(3, 0), 3, 0);
}

static void axes_reach_their_value_in_few_round_steps(NO_STATE) {
    assert_near(sil_axis_to(0.73, 4).step, 0.2, 1e-15);
    assert_near(sil_axis_to(0.73, 4).end, 0.8, 1e-15);
    assert_near(sil_axis_to(200, 5).end, 200, 0);
    assert_near(sil_axis_to(0, 5).end, 1, 1e-15);
    test_random random = {7};
    for (int i = 0; i < 2000; i++) {
        const double value = pow(10, random_between(&random, -190, 300));
        const sil_axis axis = sil_axis_to(value, 4);
        assert_true(axis.end >= value * (1 - 1e-8) && axis.end - axis.step < value);
        assert_true(axis.end / axis.step < 4.001 && axis.end / axis.step > 1.999);
    }
}

static void a_long_series_keeps_its_start_and_each_probe_its_past(NO_STATE) {
    const double cells[] = {1, 3};
    const sil_probe probes[] = {{"a", -0.25, 0}, {"b", 0.25, 0}};
    sil_scene_def def = sil_default_scene_def();
    def.field.width = 2;
    def.field.height = 1;
    def.field.initial = cells;
    def.field.keeps_ledger = true;
    def.field.climate = (sil_climate){.decay = 0.001};
    def.probes = probes;
    def.probe_count = 2;
    sil_scene *const scene = sil_create_scene(&def, NULL);
    sil_series *const series = calloc(1, sizeof *series);
    sil_start_series(series, scene);
    for (int tick = 1; tick <= 1501; tick++) {
        sil_scene_step(scene);
        if (tick == 800) {
            sil_scene_apply(scene, &(sil_command){.type = SIL_COMMAND_REMOVE_PROBE}, NULL);
            sil_scene_apply(scene, &(sil_command){.type = SIL_COMMAND_ADD_PROBE, .probe = probes},
                            NULL);
        }
        sil_sample_series(series, scene);
    }
    assert_int_equal(series->count, 1501 / 8 + 2);
    for (int i = 0; i < series->count; i++) {
        const double tick = fmin(8 * i, 1501);
        const double left = exp(-0.001 * tick);
        assert_near(series->ticks[i], tick, 0);
        assert_near(series->species[0].terms[SIL_TERM_MASS][i], 4 * left, 1e-11);
        assert_near(series->species[0].terms[SIL_TERM_DECAYED][i], 4 - 4 * left, 1e-11);
        assert_near(series->species[0].readings[0][i], 3 * left, 1e-11);
        assert_true(tick < 800 ? isnan(series->species[0].readings[1][i])
                               : fabs(series->species[0].readings[1][i] - left) < 1e-11);
    }
    free(series);
    sil_destroy_scene(scene);
}

// 10 by 2 cells of 1 unit, rising by 1 a cell from 0.5, with a wall at the top right.
static sil_field *create_ramp(void) {
    double cells[20];
    const uint8_t solid[20] = {[19] = 1};
    for (int i = 0; i < 20; i++) {
        cells[i] = i % 10 + 0.5;
    }
    sil_field_def def = sil_default_field_def();
    def.width = 10;
    def.height = 2;
    def.spacing = 1;
    def.initial = cells;
    def.solid = solid;
    return sil_create_field(&def, NULL);
}

static void the_line_reads_cells_and_skips_walls(NO_STATE) {
    sil_field *const field = create_ramp();
    double values[4];
    sil_sample_line(field, 0, (sil_spot){4.5, 0.5}, (sil_spot){-4.5, 0.5}, 4, values);
    assert_true(isnan(values[0]));
    assert_memory_equal(values + 1, ((double[]){6.5, 3.5, 0.5}), 3 * sizeof *values);
    sil_destroy_field(field);
}

static void the_picture_has_the_legends_colours_walls_and_contours(NO_STATE) {
    enum { WIDTH = 200, HEIGHT = 40, BOTTOM = WIDTH * (HEIGHT - 1) };
    sil_field *const field = create_ramp();
    sil_field_image plain = {0};
    sil_field_image lined = {0};
    sil_field_image_style style = {.scale = {SIL_SCALE_AUTOMATIC, 1}};
    assert_true(sil_paint_field_image(&plain, field, &style, WIDTH, HEIGHT, NULL));
    assert_near(style.scale.top, 10, 0);
    style.shows_contours = true;
    assert_true(sil_paint_field_image(&lined, field, &style, WIDTH, HEIGHT, NULL));
    for (int x = 10; x < WIDTH - 10; x++) {
        const sil_rgba8 pixel = plain.image.pixels[BOTTOM + x];
        assert_near(pixel.g, sil_heatmap_color(((float)x + 0.5F) / WIDTH).g, 1);
        // Contours at 2, 4, 6 and 8, each between two pixels.
        assert_int_equal(lined.image.pixels[BOTTOM + x].b != pixel.b, (x + 1) % 40 < 2);
    }
    const sil_rgba8 wall = SIL_WALL_COLOR;
    assert_memory_equal(&plain.image.pixels[WIDTH - 1], &wall, sizeof wall);
    assert_memory_not_equal(&plain.image.pixels[BOTTOM + WIDTH - 1], &wall, sizeof wall);
    // One pixel shows the mean of all, of which the freed cell is empty.
    style.scale.type = SIL_SCALE_FIXED;
    style.shows_contours = false;
    sil_field_set_wall(field, &(sil_region){SIL_REGION_RECT, -5, -1, 5, 1, 0}, false, NULL);
    assert_true(sil_paint_field_image(&plain, field, &style, 1, 1, NULL));
    assert_near(plain.image.pixels[0].g, sil_heatmap_color(90.5F / 20 / 10).g, 1);
    sil_free_field_image(&plain);
    sil_free_field_image(&lined);
    sil_destroy_field(field);
}

TEST_MAIN(TEST(scales_put_round_numbers_on_their_bands),
          TEST(an_automatic_top_covers_the_peak_and_does_not_flicker),
          TEST(axes_reach_their_value_in_few_round_steps),
          TEST(a_long_series_keeps_its_start_and_each_probe_its_past),
          TEST(the_line_reads_cells_and_skips_walls),
          TEST(the_picture_has_the_legends_colours_walls_and_contours))
