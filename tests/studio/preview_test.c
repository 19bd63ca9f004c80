#include <string.h>

#include "studio/editor/trace.h"
#include "support/effects.h"

static sil_effect_file file;

static sil_preview *show(void) {
    const sil_host host = sil_default_host();
    sil_preview *const preview = sil_create_preview(&host, NULL);
    assert_true(sil_show_effect(preview, &file, NULL, NULL));
    return preview;
}

static void scrubbing_a_drag_equals_running_along_it(NO_STATE) {
    for (size_t index = 0; index < sil_effect_count(); index++) {
        assert_true(sil_load_effect(sil_effect_name(index), &file, NULL));
        sil_preview *const preview = show();
        sil_lay_figure_of_eight(&preview->route, 2);
        sil_system *const runner = start_effect(&file.effect, 0);
        for (int tick = 1; tick <= 64; tick++) {
            const sil_path_point point = preview->route.points[tick];
            sil_update(runner, tick * (1.0 / 60), (sil_vec2){(float)point.x, (float)point.y});
        }
        sil_seek_preview(preview, 5);
        sil_seek_preview(preview, 64 * (1.0 / 60));
        assert_int_equal(hash_of_quads(preview->system, 1), hash_of_quads(runner, 1));
        sil_destroy_system(runner);
        sil_destroy_preview(preview);
    }
}

static void a_traced_particle_falls_on_its_parabola_and_outlasts_a_bad_edit(NO_STATE) {
    file = (sil_effect_file){.effect = {1, {burst_of(1, 2)}}};
    file.effect.emitters[0].gravity = (sil_vec2){0, -4};
    sil_preview *const preview = show();
    sil_seek_preview(preview, 1);
    file.effect.emitters[0].friction = -1;
    assert_false(sil_show_effect(preview, &file, NULL, NULL));
    sil_trace trace = {0};
    assert_false(sil_pick_particle(&trace, preview, 1, (sil_vec2){0, -2}, 0.1F));
    assert_true(sil_pick_particle(&trace, preview, 0, (sil_vec2){0, -2}, 0.1F));
    while (sil_advance_trace(&trace, preview)) {
    }
    for (int i = 0; i < SIL_TRACE_POINTS; i++) {
        const double age = 2.0 * i / (SIL_TRACE_POINTS - 1);
        assert_true(trace.is_alive[i]);
        assert_near(trace.points[i].y, -2 * age * age, 0.01);
    }
    sil_free_trace(&trace);
    sil_destroy_preview(preview);
}

static void trying_many_grids_renews_the_sprites(NO_STATE) {
    file = (sil_effect_file){.effect = {1, {sil_default_desc()}}};
    sil_preview *const preview = show();
    for (uint32_t grid = 0; grid < 64; grid++) {
        file.effect.emitters[0].flipbook.columns = 1 + grid % 8;
        file.effect.emitters[0].flipbook.rows = 1 + grid / 8;
        assert_true(sil_show_effect(preview, &file, NULL, NULL));
    }
    assert_true(preview->sprites_version >= 3);
    sil_destroy_preview(preview);
}

static void a_glow_without_alpha_is_measured(NO_STATE) {
    for (int glows = 0; glows < 2; glows++) {
        file = (sil_effect_file){.effect = {1, {burst_of(1, 2)}}};
        sil_desc *const desc = &file.effect.emitters[0];
        const sil_color clear_red = {1, 0, 0, 0};
        desc->color_over_lifetime = sil_over_lifetime_v4(clear_red, clear_red);
        desc->size_over_lifetime = sil_over_lifetime_v2((sil_vec2){6, 6}, (sil_vec2){6, 6});
        desc->blend = glows ? SIL_BLEND_PREMULTIPLIED : SIL_BLEND_ADDITIVE;
        sil_preview *const preview = show();
        const sil_bounds bounds = sil_measure_preview(preview, 2);
        assert_near(bounds.max.y - bounds.min.y, glows ? 6 : 1, 1e-5);
        sil_destroy_preview(preview);
    }
}

static void an_image_shape_plays_and_outlasts_a_missing_image(NO_STATE) {
    file = (sil_effect_file){.effect = {1, {sil_default_desc()}}};
    sil_shape *const shape = &file.effect.emitters[0].shape;
    *shape = (sil_shape){.type = SIL_SHAPE_IMAGE, .image = "square", .every_pixel = true};
    sil_preview *const preview = show();
    const sil_image *const square = sil_find_sprite("square");
    strcpy(shape->image, "absent.png");
    sil_error error;
    assert_false(sil_show_effect(preview, &file, NULL, &error));
    assert_string_equal(error.field, "shape.image");
    assert_contains(error.message, "absent.png");
    assert_int_equal(sil_get_living_count(preview->system), square->width * square->height);
    assert_null(shape->pixels);
    sil_destroy_preview(preview);
}

TEST_MAIN(TEST(an_image_shape_plays_and_outlasts_a_missing_image),
          TEST(a_glow_without_alpha_is_measured), TEST(scrubbing_a_drag_equals_running_along_it),
          TEST(a_traced_particle_falls_on_its_parabola_and_outlasts_a_bad_edit),
          TEST(trying_many_grids_renews_the_sprites))
