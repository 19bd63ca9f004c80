// Each blend and filter against its formula, for quads and for ribbons.
#include <math.h>

#include "draw/picture.h"

enum { WIDTH = 150, HEIGHT = 40, SPRITE = 24 };

static const sil_blend blends[] = {SIL_BLEND_ALPHA, SIL_BLEND_ADDITIVE, SIL_BLEND_MULTIPLY,
                                   SIL_BLEND_PREMULTIPLIED};
static sprite_pattern *const patterns[] = {soft_disc, grey_disc, rainbow_disc, solid_white,
                                           solid_rainbow};

// One channel of an opaque picture. `texel` is straight.
static double formula(sil_blend blend, double under, double color, double alpha, double texel,
                      double texel_alpha) {
    const double a = alpha * texel_alpha;
    switch (blend) {
    case SIL_BLEND_ADDITIVE:
        return fmin(1, under + color * texel * a);
    case SIL_BLEND_MULTIPLY:
        return under * (1 - a + color * texel * a);
    case SIL_BLEND_PREMULTIPLIED:
        return fmin(1, color * texel * texel_alpha + under * (1 - a));
    case SIL_BLEND_ALPHA:
        break;
    }
    return color * texel * a + under * (1 - a);
}

static void assert_blended(sil_rgba8 actual, test_quad quad, sil_color under, sil_rgba8 texel) {
    const sil_color c = quad.color;
    const double a = texel.a / 255.0;
    assert_near(actual.r, 255 * formula(quad.blend, under.r, c.r, c.a, texel.r / 255.0, a), 2);
    assert_near(actual.g, 255 * formula(quad.blend, under.g, c.g, c.a, texel.g / 255.0, a), 2);
    assert_near(actual.b, 255 * formula(quad.blend, under.b, c.b, c.a, texel.b / 255.0, a), 2);
}

static uint8_t byte_of(float channel) {
    return (uint8_t)lroundf(255 * channel);
}

// The same rectangle as a ribbon of two segments.
static void draw_ribbon(test_picture *picture, test_quad quad, const sil_texture *texture) {
    static sil_quads quads = {.count = 2, .segments = 2};
    for (int vertex = 0; vertex < 8; vertex++) {
        const int corner = vertex % 4;
        const int rib = vertex / 4 + (corner == 0 || corner == 3);
        const sil_vec2 uv = {1 - (float)rib / 2, corner < 2 ? 0 : 1};
        const double x = (uv.x - 0.5) * quad.width;
        const double y = (uv.y - 0.5) * quad.height;
        quads.positions[vertex] =
            (sil_vec2){(float)(quad.x + x * cos(quad.radians) - y * sin(quad.radians)),
                       (float)(quad.y + x * sin(quad.radians) + y * cos(quad.radians))};
        quads.frame_uvs[vertex] = uv;
        quads.colors[vertex] = (sil_rgba8){byte_of(quad.color.r), byte_of(quad.color.g),
                                           byte_of(quad.color.b), byte_of(quad.color.a)};
    }
    quads.uvs = quads.frame_uvs;
    quads.blend = quad.blend;
    quads.filter = picture->filter;
    sil_canvas_draw_quads(picture->canvas, &quads, texture);
}

typedef void drawer(test_picture *picture, test_quad quad, const sil_texture *texture);
static drawer *const drawers[] = {draw_quad, draw_ribbon};

static void draw_alone(test_picture *picture, sil_color background, drawer *draw, test_quad quad,
                       const sil_texture *texture) {
    begin_picture(picture, background);
    draw(picture, quad, texture);
    finish_picture(picture);
}

// A texel a pixel, across two tiles. Pixels beside the sprite must keep the background.
static void each_blend_follows_its_formula(NO_STATE) {
    const sil_color under = {0.8F, 0.4F, 0.2F, 1};
    const float alphas[] = {0, 0.4F, 1};
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    for (size_t sprite = 0; sprite < SIL_COUNT_OF(patterns); sprite++) {
        sil_image image = create_image(patterns[sprite], SPRITE, SPRITE);
        sil_texture *texture = create_texture(patterns[sprite], SPRITE, SPRITE);
        for (int i = 0; i < 4 * 3 * 2 * 2; i++) {
            const test_quad quad = {
                126, 20, SPRITE, SPRITE, 0, {0.6F, 0.2F, 1, alphas[i / 4 % 3]}, blends[i % 4]};
            picture.filter = (sil_filter)(i / 12 % 2);
            draw_alone(&picture, under, drawers[i / 24], quad, texture);
            for (int y = -3; y < SPRITE + 3; y++) {
                for (int x = -3; x < SPRITE + 3; x++) {
                    const bool is_inside = x >= 0 && y >= 0 && x < SPRITE && y < SPRITE;
                    assert_blended(pixel_at(&picture, 114 + x, 8 + y), quad, under,
                                   is_inside ? image.pixels[y * SPRITE + x] : (sil_rgba8){0});
                }
            }
        }
        sil_destroy_texture(texture);
        destroy_image(&image);
    }
    destroy_picture(&picture);
}

// White in the middle, and clear green around it.
static sil_rgba8 white_on_hidden_green(double u, double v) {
    return u * u + v * v < 0.4 ? (sil_rgba8){255, 255, 255, 255} : (sil_rgba8){0, 255, 0, 0};
}

// On grey, white that multiplies changes nothing, and neither does grey that covers.
static void an_enlarged_sprite_has_no_halo(NO_STATE) {
    const sil_color grey = {0.6F, 0.6F, 0.6F, 1};
    sil_texture *texture = create_texture(white_on_hidden_green, 6, 6);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    for (int i = 0; i < 4; i++) {
        const test_quad quad = {70.3,
                                20.2,
                                50,
                                33,
                                0.3,
                                i < 2 ? white : grey,
                                i < 2 ? SIL_BLEND_MULTIPLY : SIL_BLEND_PREMULTIPLIED};
        draw_alone(&picture, grey, drawers[i % 2], quad, texture);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            assert_pixel(pixel_at(&picture, at % WIDTH, at / WIDTH), 0, 153, 153, 153, 255);
        }
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void a_thin_glow_gives_the_light_of_its_area(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 4, 4);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    for (int i = 0; i < 2; i++) {
        const test_quad quad = {70, 20.3, 60, 0.25, 0, {1, 1, 1, 0}, SIL_BLEND_PREMULTIPLIED};
        draw_alone(&picture, black, drawers[i], quad, texture);
        int sum = 0;
        for (int y = 0; y < HEIGHT; y++) {
            sum += pixel_at(&picture, 60, y).r;
        }
        assert_near(sum, 255 * 0.25, 2);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void a_glow_on_a_clear_background_gets_the_alpha_that_holds_it(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 4, 4);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    for (int i = 0; i < 2; i++) {
        test_quad quad = {70, 20, 20, 20, 0, {0.4F, 0.2F, 0, 0}, SIL_BLEND_PREMULTIPLIED};
        draw_alone(&picture, clear, drawers[i], quad, texture);
        assert_pixel(pixel_at(&picture, 70, 20), 1, 255, 128, 0, 102);
        quad.color.a = 0.8F;
        draw_alone(&picture, clear, drawers[i], quad, texture);
        assert_pixel(pixel_at(&picture, 70, 20), 1, 128, 64, 0, 204);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

// Quads and ribbons of every size, in one blend or else in all with both filters.
static void draw_crowd(test_picture *picture, sil_color background, const sil_blend *only) {
    test_random random = {9};
    sil_texture *textures[SIL_COUNT_OF(patterns)];
    for (size_t i = 0; i < SIL_COUNT_OF(patterns); i++) {
        textures[i] = create_texture(patterns[i], SPRITE, SPRITE);
    }
    begin_picture(picture, background);
    for (int i = 0; i < 160; i++) {
        test_quad quad = {.blend = only != NULL ? *only : blends[i % 4]};
        picture->filter = (sil_filter)(i / 4 % 2);
        quad.x = random_between(&random, 0, WIDTH);
        quad.y = random_between(&random, 0, HEIGHT);
        quad.width = random_between(&random, -30, 30);
        quad.height = random_between(&random, 0.1, 20);
        quad.radians = random_between(&random, 0, 7);
        quad.color = (sil_color){0.9F, (float)(i % 7) / 6, 0.3F, (float)(i % 11) / 10};
        drawers[i / 8 % 2](picture, quad, textures[i % SIL_COUNT_OF(patterns)]);
    }
    finish_picture(picture);
    for (size_t i = 0; i < SIL_COUNT_OF(patterns); i++) {
        sil_destroy_texture(textures[i]);
    }
}

static void a_sheet_of_stains_multiplies_as_the_stains_do(NO_STATE) {
    const sil_color ground = {0.8F, 1, 0.6F, 1};
    const test_quad whole = {.color = white, .blend = SIL_BLEND_MULTIPLY};
    test_picture sheet = create_picture(NULL, WIDTH, HEIGHT);
    test_picture direct = create_picture(NULL, WIDTH, HEIGHT);
    draw_crowd(&sheet, clear, &whole.blend);
    draw_crowd(&direct, ground, &whole.blend);
    int stained = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const sil_rgba8 texel = pixel_at(&sheet, at % WIDTH, at / WIDTH);
        assert_blended(pixel_at(&direct, at % WIDTH, at / WIDTH), whole, ground, texel);
        stained += texel.a > 100;
    }
    assert_true(stained > WIDTH * HEIGHT / 4);
    destroy_picture(&sheet);
    destroy_picture(&direct);
}

static void every_width_and_thread_count_gives_the_same_bytes(NO_STATE) {
    for (int i = 0; i < 2; i++) {
        const sil_color background = {0.5F, 0.6F, 0.7F, (float)i};
        test_picture expected = create_picture(NULL, WIDTH, HEIGHT);
        draw_crowd(&expected, background, NULL);
        FOR_EACH_SIMD(simd) {
            const sil_host host = scrambling_host(simd, 3);
            test_picture picture = create_picture(&host, WIDTH, HEIGHT);
            draw_crowd(&picture, background, NULL);
            assert_same_picture(&picture, &expected);
            destroy_picture(&picture);
        }
        destroy_picture(&expected);
    }
}

// OpenGL's rule: the texel is floor(u * width) at the pixel's centre, if that is in the quad. With
// `skips_ties`, centres within rounding of a texel's edge are left out.
static void assert_nearest(const test_picture *picture, test_quad quad, const sil_image *image,
                           bool skips_ties) {
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const int row = at / WIDTH;
        const double x = at % WIDTH + 0.5 - quad.x;
        const double y = row + 0.5 - quad.y;
        const double along = x * cos(quad.radians) + y * sin(quad.radians) + quad.width / 2;
        const double down = y * cos(quad.radians) - x * sin(quad.radians) + quad.height / 2;
        const double u = along * image->width / quad.width;
        const double v = down * image->height / quad.height;
        if (skips_ties && (fabs((u - round(u)) * quad.width) < 0.004 * image->width ||
                           fabs((v - round(v)) * quad.height) < 0.004 * image->height)) {
            continue;
        }
        const bool is_inside = u >= 0 && v >= 0 && u < image->width && v < image->height;
        const sil_rgba8 want =
            is_inside ? image->pixels[(int)v * image->width + (int)u] : (sil_rgba8){0};
        assert_pixel(pixel_at(picture, at % WIDTH, row), 0, want.r, want.g, want.b, want.a);
    }
}

static void the_nearest_filter_shows_the_texel_under_each_centre(NO_STATE) {
    sil_image image = create_image(solid_rainbow, 14, 6);
    sil_texture *texture = create_texture(solid_rainbow, 14, 6);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    picture.filter = SIL_FILTER_NEAREST;
    test_random random = {4};
    for (int i = 0; i < 60; i++) {
        test_quad quad = {.color = white};
        quad.x = random_between(&random, 100, WIDTH);
        quad.y = random_between(&random, 0, HEIGHT);
        quad.width = random_between(&random, 3, 90) * (i % 5 == 0 ? -1 : 1);
        quad.height = pow(2, random_between(&random, -2, 6));
        quad.radians = random_between(&random, 0, 7);
        draw_alone(&picture, clear, drawers[i % 2], quad, texture);
        assert_nearest(&picture, quad, &image, true);
    }
    // Here edges of texels lie exactly on the centres of pixels.
    const double scales[] = {0.5, 1, 3, 5};
    for (int i = 0; i < 16; i++) {
        const double scale = scales[i / 4];
        const test_quad quad = {110 + (i / 2 % 2) * 0.5, 20.5, 14 * scale, 6 * scale, 0, white,
                                SIL_BLEND_ALPHA};
        draw_alone(&picture, clear, drawers[i % 2], quad, texture);
        assert_nearest(&picture, quad, &image, false);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
    destroy_image(&image);
}

TEST_MAIN(TEST(each_blend_follows_its_formula), TEST(an_enlarged_sprite_has_no_halo),
          TEST(a_thin_glow_gives_the_light_of_its_area),
          TEST(a_glow_on_a_clear_background_gets_the_alpha_that_holds_it),
          TEST(a_sheet_of_stains_multiplies_as_the_stains_do),
          TEST(every_width_and_thread_count_gives_the_same_bytes),
          TEST(the_nearest_filter_shows_the_texel_under_each_centre))
