// Whole pictures: blending, the clip, systems, memory and mistakes.
#include "draw/picture.h"

static void draw_layers(test_picture *picture, sil_color color, sil_blend blend, int count) {
    sil_texture *texture = create_texture(solid_white, 1, 1);
    for (int i = 0; i < count; i++) {
        draw_quad(picture, (test_quad){2, 2, 4, 4, 0, color, blend}, texture);
    }
    finish_picture(picture);
    sil_destroy_texture(texture);
}

static void exports_keep_straight_alpha(NO_STATE) {
    test_picture picture = create_picture(NULL, 8, 8);
    begin_picture(&picture, clear);
    draw_layers(&picture, (sil_color){1, 1, 1, 0.5F}, SIL_BLEND_ALPHA, 1);
    assert_pixel(pixel_at(&picture, 1, 1), 0, 255, 255, 255, 128);
    assert_pixel(pixel_at(&picture, 6, 6), 0, 0, 0, 0, 0);
    begin_picture(&picture, clear);
    draw_layers(&picture, (sil_color){0.8F, 0.2F, 0, 0.5F}, SIL_BLEND_ADDITIVE, 1);
    assert_pixel(pixel_at(&picture, 1, 1), 0, 255, 64, 0, 102);
    destroy_picture(&picture);
}

static void faint_light_accumulates(NO_STATE) {
    test_picture picture = create_picture(NULL, 8, 8);
    begin_picture(&picture, black);
    draw_layers(&picture, (sil_color){1, 1, 1, 0.39F / 255}, SIL_BLEND_ADDITIVE, 100);
    assert_pixel(pixel_at(&picture, 1, 1), 0, 39, 39, 39, 255);
    begin_picture(&picture, white);
    draw_layers(&picture, (sil_color){0, 0, 0, 0.001F}, SIL_BLEND_ALPHA, 1000);
    assert_pixel(pixel_at(&picture, 1, 1), 0, 94, 94, 94, 255); // 255 * 0.999^1000
    destroy_picture(&picture);
}

static void the_clip_cuts_quads_and_changes_nothing_else(NO_STATE) {
    sil_texture *texture = create_texture(soft_disc, 32, 32);
    const test_quad quad = {50, 50, 120, 110, 0.4, white, SIL_BLEND_ALPHA};
    test_picture picture = create_picture(NULL, 100, 100);
    test_picture whole = create_picture(NULL, 100, 100);
    begin_picture(&picture, black);
    sil_canvas_set_clip(picture.canvas, (sil_bounds){{90, 90}, {10, 10}});
    draw_quad(&picture, quad, texture);
    sil_canvas_set_clip(picture.canvas, (sil_bounds){{21.4F, 33}, {70.4F, 67}});
    draw_quad(&picture, quad, texture);
    finish_picture(&picture);
    begin_picture(&whole, black);
    sil_canvas_set_clip(whole.canvas, (sil_bounds){{0, 0}, {1, 1}});
    begin_picture(&whole, black);
    draw_quad(&whole, quad, texture);
    finish_picture(&whole);
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 100; x++) {
            const bool inside = x >= 21 && x < 70 && y >= 33 && y < 67;
            const uint8_t grey = inside ? pixel_at(&whole, x, y).r : 0;
            assert_pixel(pixel_at(&picture, x, y), inside, grey, grey, grey, 255);
        }
    }
    destroy_picture(&picture);
    destroy_picture(&whole);
    sil_destroy_texture(texture);
}

static sil_system *create_system(const sil_desc *desc, double age) {
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play(system, desc, 0, (sil_vec2){0, 0}));
    assert_true(sil_update(system, age, (sil_vec2){0, 0}));
    return system;
}

static void a_system_draws_as_its_quads_do(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(3000);
    desc.lifetime = sil_range_float(0.5F, 2);
    desc.spawn_rect_size = (sil_vec2){160, 160};
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){9, 5}, (sil_vec2){1, 3});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 0, 0, 1}, (sil_color){0, 1, 1, 0.5F});
    sil_system *system = create_system(&desc, 3);
    sil_texture *texture = create_texture(soft_disc, 16, 16);
    const sil_view view = {.origin = {70, 70}, .scale = {1, -1}};
    test_picture expected = create_picture(NULL, 140, 140);
    begin_picture(&expected, black);
    for (int block = 0; block < sil_get_block_count(system); block++) {
        static sil_quads quads;
        sil_build_quads(system, block, 1, view, &quads);
        sil_canvas_draw_quads(expected.canvas, &quads, texture);
    }
    finish_picture(&expected);
    assert_true(pixel_at(&expected, 70, 70).r > 0);
    FOR_EACH_SIMD(simd) {
        const sil_host host = scrambling_host(simd, 3);
        test_picture picture = create_picture(&host, 140, 140);
        begin_picture(&picture, black);
        sil_canvas_draw_system(picture.canvas, system, 1, view, texture);
        finish_picture(&picture);
        assert_same_picture(&picture, &expected);
        destroy_picture(&picture);
    }
    destroy_picture(&expected);
    sil_destroy_texture(texture);
    sil_destroy_system(system);
}

// A heatmap, one early quad, a crowd of faint lights on pixel (70, 1), and a heatmap beside them.
static bool draw_crowd(test_picture *picture, int count, float alpha, sil_error *error) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(count);
    desc.lifetime = sil_range_float(1, 1);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 1}, (sil_vec2){1, 1});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 1, 1, alpha}, (sil_color){1, 1, 1, alpha});
    desc.blend = SIL_BLEND_ADDITIVE;
    sil_system *system = create_system(&desc, 0.5);
    sil_texture *texture = create_texture(solid_white, 1, 1);
    sil_field *field = create_field(2, 2, NULL);
    begin_picture(picture, black);
    sil_canvas_draw_heatmap(picture->canvas, field, (sil_view){.origin = {9, 1}, .scale = {4, -4}},
                            SIL_HEATMAP_SMOOTH);
    draw_quad(picture, (test_quad){1, 1, 2, 2, 0, {1, 0, 0, 1}, SIL_BLEND_ALPHA}, texture);
    sil_canvas_draw_system(picture->canvas, system, 1,
                           (sil_view){.origin = {134.5F, 1.5F}, .scale = {1, -1}}, texture);
    sil_canvas_draw_heatmap(picture->canvas, field,
                            (sil_view){.origin = {142, 1}, .scale = {4, -4}}, SIL_HEATMAP_CELLS);
    const bool finished = sil_canvas_finish(picture->canvas, error);
    sil_destroy_field(field);
    sil_destroy_texture(texture);
    sil_destroy_system(system);
    return finished;
}

static void a_million_quads_need_no_more_memory_than_a_quarter(NO_STATE) {
    test_heap heap = {0};
    sil_host host = scrambling_host(SIL_SIMD_AVX512, 2);
    host.allocator = test_allocator(&heap);
    test_picture picture = create_picture(&host, 144, 4);
    assert_true(draw_crowd(&picture, 250000, 0x1p-20F, NULL));
    assert_pixel(pixel_at(&picture, 134, 1), 0, 61, 61, 61, 255);
    const size_t calls_when_warm = heap.calls;
    assert_true(draw_crowd(&picture, 1000000, 0x1p-20F, NULL));
    assert_pixel(pixel_at(&picture, 134, 1), 0, 243, 243, 243, 255);
    assert_pixel(pixel_at(&picture, 1, 1), 0, 255, 0, 0, 255);
    const sil_rgba8 empty = sil_heatmap_color(0);
    assert_pixel(pixel_at(&picture, 142, 1), 0, empty.r, empty.g, empty.b, 255);
    assert_int_equal(heap.calls, calls_when_warm);
    destroy_picture(&picture);
    assert_int_equal(heap.live_bytes, 0);
}

static void each_failed_allocation_is_reported_and_the_next_picture_works(NO_STATE) {
    test_heap heap = {.fail_from = 1};
    sil_host host = sil_default_host();
    host.allocator = test_allocator(&heap);
    assert_null(sil_create_canvas(&host));
    bool finished = false;
    for (size_t fail_from = 2; !finished; fail_from++) {
        heap = (test_heap){.fail_from = fail_from};
        test_picture picture = create_picture(&host, 144, 4);
        sil_error error = {0};
        finished = draw_crowd(&picture, 200000, 0, &error);
        assert_contains(error.message, finished ? "" : "out of memory");
        assert_int_equal(finished, heap.calls < fail_from);
        heap.fail_from = 0;
        assert_true(draw_crowd(&picture, 1, 1, NULL));
        assert_pixel(pixel_at(&picture, 134, 1), 0, 255, 255, 255, 255);
        destroy_picture(&picture);
        assert_int_equal(heap.live_bytes, 0);
    }
}

static void the_longest_sides_reach_their_far_ends(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 1, 1);
    for (int width = 2; width <= 16384; width *= 8192) {
        const int height = 32768 / width;
        test_picture picture = create_picture(NULL, width, height);
        begin_picture(&picture, black);
        draw_quad(&picture, (test_quad){width, height, 2, 2, 0, white, SIL_BLEND_ALPHA}, texture);
        finish_picture(&picture);
        assert_pixel(pixel_at(&picture, width - 1, height - 1), 0, 255, 255, 255, 255);
        assert_pixel(pixel_at(&picture, width - 2, height - 2), 0, 0, 0, 0, 255);
        destroy_picture(&picture);
    }
    sil_destroy_texture(texture);
}

static void count_report(const char *message, void *user) {
    (void)message;
    ++*(int *)user;
}

static void mistakes_are_named(NO_STATE) {
    int reports = 0;
    sil_host host = sil_default_host();
    host.assert_handler = (sil_assert_handler){count_report, &reports};
    test_picture picture = create_picture(&host, 4, 4);
    uint8_t *pixels = picture.target.pixels;
    const struct {
        sil_target target;
        const char *message;
    } cases[] = {
        {{pixels, 0, 4, 16, SIL_PIXELS_RGBA}, "0 x 4"},
        {{pixels, 4, 16385, 16, SIL_PIXELS_RGBA}, "from 1 to 16384"},
        {{pixels, 4, 4, 15, SIL_PIXELS_RGBA}, "at least 16"},
        {{NULL, 4, 4, 16, SIL_PIXELS_RGBA}, "no pixels"},
        {{pixels, 4, 4, 16, (sil_pixel_order)2}, "RGBA or BGRA"},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_error error;
        assert_false(sil_canvas_begin(picture.canvas, &cases[i].target, black, &error));
        assert_contains(error.message, cases[i].message);
    }
    assert_false(sil_canvas_finish(picture.canvas, NULL));
    assert_int_equal(reports, 1);
    begin_picture(&picture, black);
    draw_quad(&picture, (test_quad){0}, NULL);
    finish_picture(&picture);
    assert_int_equal(reports, 2);
    destroy_picture(&picture);
}

TEST_MAIN(TEST(exports_keep_straight_alpha), TEST(faint_light_accumulates),
          TEST(the_clip_cuts_quads_and_changes_nothing_else), TEST(a_system_draws_as_its_quads_do),
          TEST(a_million_quads_need_no_more_memory_than_a_quarter),
          TEST(each_failed_allocation_is_reported_and_the_next_picture_works),
          TEST(the_longest_sides_reach_their_far_ends), TEST(mistakes_are_named))
