// How sprites look: edges, halos and small sizes.
#include <math.h>

#include "draw/picture.h"

enum { SIDE = 96 };

static void draw_alone(test_picture *picture, sil_color background, test_quad quad,
                       const sil_texture *texture) {
    begin_picture(picture, background);
    draw_quad(picture, quad, texture);
    finish_picture(picture);
}

// In fully white pixels.
static double total_light(const test_picture *picture) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const sil_rgba8 pixel = pixel_at(picture, i % SIDE, i / SIDE);
        sum += pixel.g / 255.0;
    }
    return sum;
}

static void clear_texels_leave_no_dark_halo(NO_STATE) {
    sil_texture *texture = create_texture(soft_disc, 8, 8);
    test_picture picture = create_picture(NULL, SIDE, SIDE);
    const test_quad quad = {48.3, 47.6, 80, 80, 0.5, white, SIL_BLEND_ALPHA};
    draw_alone(&picture, white, quad, texture);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_pixel(pixel_at(&picture, i % SIDE, i / SIDE), 0, 255, 255, 255, 255);
    }
    draw_alone(&picture, clear, quad, texture);
    assert_in_range(pixel_at(&picture, 48, 48).a, 200, 255);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const sil_rgba8 pixel = pixel_at(&picture, i % SIDE, i / SIDE);
        assert_int_equal(pixel.r, pixel.a > 0 ? 255 : 0);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void an_opaque_sprite_fills_its_rectangle_exactly(NO_STATE) {
    const int sizes[][2] = {{1, 1}, {2, 3}, {64, 64}, {700, 300}, {1, 4096}};
    test_picture picture = create_picture(NULL, SIDE, SIDE);
    for (size_t size = 0; size < SIL_COUNT_OF(sizes); size++) {
        sil_texture *texture = create_texture(solid_white, sizes[size][0], sizes[size][1]);
        draw_alone(&picture, black, (test_quad){44, 50, 70, 42, 0, white, SIL_BLEND_ALPHA},
                   texture);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const uint8_t grey = x >= 9 && x < 79 && y >= 29 && y < 71 ? 255 : 0;
                assert_pixel(pixel_at(&picture, x, y), 0, grey, grey, grey, 255);
            }
        }
        sil_destroy_texture(texture);
    }
    destroy_picture(&picture);
}

static void a_sprite_at_its_own_size_is_copied_or_mirrored(NO_STATE) {
    sil_image image = create_image(solid_rainbow, 37, 21);
    sil_texture *texture = create_texture(solid_rainbow, 37, 21);
    test_picture picture = create_picture(NULL, 37, 21);
    for (int sign = -1; sign <= 1; sign += 2) {
        const test_quad quad = {18.5, 10.5, sign * 37, 21, 0, white, SIL_BLEND_ALPHA};
        draw_alone(&picture, black, quad, texture);
        for (int i = 0; i < 37 * 21; i++) {
            const sil_rgba8 texel = image.pixels[i];
            assert_pixel(pixel_at(&picture, sign > 0 ? i % 37 : 36 - i % 37, i / 37), 0, texel.r,
                         texel.g, texel.b, 255);
        }
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
    destroy_image(&image);
}

// The mean of (1 - r^2)^2 over the square around its disc is pi / 12.
static void small_and_thin_quads_keep_their_light_as_they_move(NO_STATE) {
    const double sizes[][2] = {{0.7, 0.7}, {1.3, 1.3}, {2, 2},    {3.4, 3.4}, {7, 7},
                               {0.3, 60},  {1, 60},    {1.6, 60}, {60, 2.5}};
    sil_texture *const textures[] = {create_texture(soft_disc, 100, 100),
                                     create_texture(solid_white, 100, 100)};
    const double means[] = {acos(-1) / 12, 1};
    test_picture picture = create_picture(NULL, SIDE, SIDE);
    for (size_t i = 0; i < 2 * SIL_COUNT_OF(sizes); i++) {
        const double *size = sizes[i / 2];
        const double expected = size[0] * size[1] * means[i % 2];
        for (int step = 0; step < 16; step++) {
            const test_quad quad = {48 + step / 8.0,    48 + step / 8.0, size[0],        size[1],
                                    step < 8 ? 0 : 0.3, white,           SIL_BLEND_ALPHA};
            draw_alone(&picture, black, quad, textures[i % 2]);
            assert_near(total_light(&picture) / expected, 1, 0.2);
        }
    }
    destroy_picture(&picture);
    sil_destroy_texture(textures[0]);
    sil_destroy_texture(textures[1]);
}

static sil_rgba8 fine_checks(double u, double v) {
    const uint8_t grey = ((int)((u + 1) * 300) + (int)((v + 1) * 300)) % 2 == 0 ? 255 : 0;
    return (sil_rgba8){grey, grey, grey, 255};
}

static void detail_finer_than_a_pixel_becomes_its_mean(NO_STATE) {
    sil_texture *texture = create_texture(fine_checks, 600, 600);
    test_picture picture = create_picture(NULL, SIDE, SIDE);
    draw_alone(&picture, black, (test_quad){48, 48, 90, 41, 0, white, SIL_BLEND_ALPHA}, texture);
    for (int i = 0; i < 80 * 30; i++) {
        assert_pixel(pixel_at(&picture, 8 + i % 80, 33 + i / 80), 3, 128, 128, 128, 255);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void huge_quads_cover_and_lost_ones_do_not(NO_STATE) {
    const struct {
        test_quad quad;
        double light;
    } cases[] = {
        {{48, 48, 1e12, 1e12, 1, white, SIL_BLEND_ALPHA}, SIDE * SIDE},
        {{48, 48, 1e6, 4, 0, white, SIL_BLEND_ALPHA}, SIDE * 4},
        {{48 - 1e5, 48, 2e5, 2e5, 0, white, SIL_BLEND_ALPHA}, SIDE * 48},
        {{1e9, -1e9, 1e3, 1e3, 1, white, SIL_BLEND_ALPHA}, 0},
        {{48, 48, 0, 50, 1, white, SIL_BLEND_ALPHA}, 0},
        {{48, 48, 0, 0, 0, white, SIL_BLEND_ALPHA}, 0},
        {{NAN, 48, 50, 50, 0, white, SIL_BLEND_ALPHA}, 0},
        {{48, 48, INFINITY, 50, 0, white, SIL_BLEND_ALPHA}, 0},
    };
    sil_texture *texture = create_texture(solid_white, 16, 16);
    test_picture picture = create_picture(NULL, SIDE, SIDE);
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        draw_alone(&picture, black, cases[i].quad, texture);
        assert_near(total_light(&picture), cases[i].light, 1);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void bad_images_are_refused(NO_STATE) {
    const sil_host host = sil_default_host();
    const sil_rgba8 texel = {0};
    sil_error error;
    assert_null(sil_create_texture(&host, &(sil_image){0, 1, &texel}, &error));
    assert_contains(error.message, "0 x 1");
    assert_null(sil_create_texture(&host, &(sil_image){1, 16385, &texel}, &error));
    assert_contains(error.message, "from 1 to 16384");
    assert_null(sil_create_texture(&host, &(sil_image){1, 1, NULL}, &error));
    assert_contains(error.message, "no pixels");
}

static void each_failed_allocation_is_reported_and_leaks_nothing(NO_STATE) {
    sil_image image = create_image(rainbow_disc, 5, 4);
    sil_texture *texture = NULL;
    test_heap heap;
    for (size_t fail_from = 1; texture == NULL; fail_from++) {
        heap = (test_heap){.fail_from = fail_from};
        sil_host host = sil_default_host();
        host.allocator = test_allocator(&heap);
        sil_error error = {0};
        texture = sil_create_texture(&host, &image, &error);
        assert_contains(error.message, texture == NULL ? "out of memory" : "");
        sil_destroy_texture(texture);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(heap.calls > 1);
    destroy_image(&image);
}

TEST_MAIN(TEST(clear_texels_leave_no_dark_halo), TEST(an_opaque_sprite_fills_its_rectangle_exactly),
          TEST(a_sprite_at_its_own_size_is_copied_or_mirrored),
          TEST(small_and_thin_quads_keep_their_light_as_they_move),
          TEST(detail_finer_than_a_pixel_becomes_its_mean),
          TEST(huge_quads_cover_and_lost_ones_do_not), TEST(bad_images_are_refused),
          TEST(each_failed_allocation_is_reported_and_leaks_nothing))
