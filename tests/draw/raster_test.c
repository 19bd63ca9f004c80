// The rasteriser against a plain one in doubles.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "draw/picture.h"
#include "draw/raster.h"

enum { WIDTH = SIL_TILE_WIDTH + 75, HEIGHT = SIL_TILE_HEIGHT + 45 };
enum { SPRITES = 5, SPRITE_SIZE = 32, FIRST_SOLID = 3 };

static sprite_pattern *const patterns[SPRITES] = {soft_disc, grey_disc, rainbow_disc, solid_white,
                                                  solid_rainbow};

// Premultiplied.
static double reference[HEIGHT][WIDTH][4];

static double confine(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static void sample_reference(const sil_image *image, double u, double v, double out[4]) {
    const double x = u * image->width - 0.5;
    const double y = v * image->height - 0.5;
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            const double column = floor(x) + across;
            const double row = floor(y) + down;
            const sil_rgba8 texel =
                image->pixels[(int)confine(row, 0, image->height - 1) * image->width +
                              (int)confine(column, 0, image->width - 1)];
            const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row)) * texel.a / 255;
            out[0] += weight * texel.r / 255;
            out[1] += weight * texel.g / 255;
            out[2] += weight * texel.b / 255;
            out[3] += weight;
        }
    }
}

static void draw_reference(test_quad quad, const sil_image *image) {
    const double tint[4] = {quad.color.r, quad.color.g, quad.color.b, 1};
    const double cosine = cos(quad.radians);
    const double sine = sin(quad.radians);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const double along = (x + 0.5 - quad.x) * cosine + (y + 0.5 - quad.y) * sine;
        const double down = (y + 0.5 - quad.y) * cosine - (x + 0.5 - quad.x) * sine;
        const double inside_x = fabs(quad.width) / 2 + 0.5 - fabs(along);
        const double inside_y = fabs(quad.height) / 2 + 0.5 - fabs(down);
        if (inside_x <= 0 || inside_y <= 0) {
            continue;
        }
        const double opacity = quad.color.a * fmin(inside_x, 1) * fmin(inside_y, 1);
        double texel[4] = {0};
        sample_reference(image, along / quad.width + 0.5, down / quad.height + 0.5, texel);
        const bool adds = quad.blend == SIL_BLEND_ADDITIVE;
        for (int c = 0; c < (adds ? 3 : 4); c++) {
            const double kept = reference[y][x][c] * (adds ? 1 : 1 - texel[3] * opacity);
            reference[y][x][c] = fmin(1, kept + texel[c] * tint[c] * opacity);
        }
    }
}

static test_quad random_quad(test_random *random, double smallest, double largest) {
    test_quad quad = {.x = random_between(random, -10, WIDTH + 10)};
    quad.y = random_between(random, -10, HEIGHT + 10);
    quad.width = random_between(random, smallest, largest);
    quad.width *= random_int(random, 0, 3) == 0 ? -1 : 1;
    quad.height = random_between(random, smallest, largest);
    quad.radians = random_int(random, 0, 3) == 0 ? 0 : random_between(random, 0, 7);
    quad.color.r = (float)random_between(random, 0, 1);
    quad.color.g = (float)random_between(random, 0, 1);
    quad.color.b = (float)random_between(random, 0, 1);
    quad.color.a = (float)random_between(random, 0, 1);
    quad.blend = random_int(random, 0, 2) == 0 ? SIL_BLEND_ADDITIVE : SIL_BLEND_ALPHA;
    return quad;
}

typedef struct quad_mix {
    int count;
    double smallest, largest;
    sil_color background;
} quad_mix;

static void draw_mix(test_picture *picture, quad_mix mix, bool with_reference) {
    sil_image images[SPRITES];
    sil_texture *textures[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        images[i] = create_image(patterns[i], SPRITE_SIZE, SPRITE_SIZE);
        textures[i] = create_texture(patterns[i], SPRITE_SIZE, SPRITE_SIZE);
    }
    const sil_color back = mix.background;
    const double start[4] = {back.r * back.a, back.g * back.a, back.b * back.a, back.a};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        memcpy(reference[i / WIDTH][i % WIDTH], start, sizeof start);
    }
    test_random random = {7};
    begin_picture(picture, back);
    for (int i = 0; i < mix.count; i++) {
        const test_quad quad = random_quad(&random, mix.smallest, mix.largest);
        draw_quad(picture, quad, textures[i % SPRITES]);
        if (with_reference) {
            draw_reference(quad, &images[i % SPRITES]);
        }
    }
    finish_picture(picture);
    for (int i = 0; i < SPRITES; i++) {
        destroy_image(&images[i]);
        sil_destroy_texture(textures[i]);
    }
}

// Differences are of premultiplied values, in 255ths.
static void assert_like_reference(quad_mix mix, double mean_limit, double worst_limit) {
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    draw_mix(&picture, mix, true);
    double sum = 0;
    double worst = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const sil_rgba8 pixel = pixel_at(&picture, i % WIDTH, i / WIDTH);
        double *want = reference[i / WIDTH][i % WIDTH];
        want[3] = fmax(fmax(want[0], want[1]), fmax(want[2], want[3]));
        const double got[4] = {pixel.r, pixel.g, pixel.b, 255};
        for (int c = 0; c < 4; c++) {
            const double difference = fabs(got[c] * pixel.a / 255 - 255 * want[c]);
            sum += c < 3 ? difference : 0;
            worst = fmax(worst, difference);
        }
    }
    assert_near(sum / (3 * WIDTH * HEIGHT), 0, mean_limit);
    assert_near(worst, 0, worst_limit);
    destroy_picture(&picture);
}

// A seam between tiles, or a trimmed pixel, would break the limit on the worst difference.
static void large_quads_match_at_every_pixel(NO_STATE) {
    assert_like_reference((quad_mix){40, 25, 150, {0.2F, 0.4F, 0.6F, 1}}, 0.35, 2);
}

static void large_quads_match_on_clear_backgrounds(NO_STATE) {
    assert_like_reference((quad_mix){25, 25, 150, clear}, 0.35, 2);
    assert_like_reference((quad_mix){25, 25, 150, {1, 0.2F, 0, 0.4F}}, 0.35, 2);
}

// These use smaller copies of the sprite, which are a little softer.
static void small_quads_match_in_the_mean(NO_STATE) {
    assert_like_reference((quad_mix){400, 5, 24, black}, 1, 48);
}

static void every_width_and_thread_count_gives_the_same_bytes(NO_STATE) {
    const quad_mix mixes[] = {{600, 0.2, 40, black}, {60, 0.2, 200, clear}};
    for (size_t i = 0; i < SIL_COUNT_OF(mixes); i++) {
        test_picture expected = create_picture(NULL, WIDTH, HEIGHT);
        draw_mix(&expected, mixes[i], false);
        FOR_EACH_SIMD(simd) {
            for (int workers = 1; workers <= 3; workers++) {
                const sil_host host = scrambling_host(simd, workers);
                test_picture picture = create_picture(&host, WIDTH, HEIGHT);
                picture.target.order = workers == 2 ? SIL_PIXELS_BGRA : SIL_PIXELS_RGBA;
                draw_mix(&picture, mixes[i], false);
                assert_same_picture(&picture, &expected);
                destroy_picture(&picture);
            }
        }
        destroy_picture(&expected);
    }
}

// The same quad inside one tile, and moved by whole pixels to where four tiles meet.
static void quads_look_the_same_across_tiles(NO_STATE) {
    enum {
        REACH = 36,
        SHIFT_X = SIL_TILE_WIDTH - REACH + 1,
        SHIFT_Y = SIL_TILE_HEIGHT - REACH - 1
    };
    test_picture whole = create_picture(NULL, WIDTH, HEIGHT);
    test_picture cut = create_picture(NULL, WIDTH, HEIGHT);
    test_random random = {11};
    for (int i = 0; i < 8 * SPRITES; i++) {
        sil_texture *texture = create_texture(patterns[i % SPRITES], SPRITE_SIZE, SPRITE_SIZE);
        test_quad quad = random_quad(&random, 2, i % 2 == 0 ? 10 : 45);
        quad.x = quad.y = REACH + i / 64.0;
        quad.color = white;
        begin_picture(&whole, black);
        draw_quad(&whole, quad, texture);
        finish_picture(&whole);
        quad.x += SHIFT_X;
        quad.y += SHIFT_Y;
        begin_picture(&cut, black);
        draw_quad(&cut, quad, texture);
        finish_picture(&cut);
        assert_true(pixel_at(&whole, REACH, REACH).g > 0);
        for (int y = 0; y < 2 * REACH; y++) {
            for (int x = 0; x < 2 * REACH; x++) {
                const sil_rgba8 want = pixel_at(&whole, x, y);
                assert_pixel(pixel_at(&cut, x + SHIFT_X, y + SHIFT_Y), 1, want.r, want.g, want.b,
                             255);
            }
        }
        sil_destroy_texture(texture);
    }
    destroy_picture(&whole);
    destroy_picture(&cut);
}

// Each opaque bar starts a column after the last, so a column shows its own bar only if no earlier
// one was drawn over it.
static void later_quads_cover_earlier_ones(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 4, 4);
    FOR_EACH_SIMD(simd) {
        const sil_host host = scrambling_host(simd, 3);
        test_picture picture = create_picture(&host, WIDTH, HEIGHT);
        begin_picture(&picture, black);
        for (int x = 0; x < WIDTH; x++) {
            const sil_color color = {(float)x / 255, (float)(x % 2), 0, 1};
            const test_quad bar = {x + 20, SIL_TILE_HEIGHT, 40, 8, 0, color, SIL_BLEND_ALPHA};
            draw_quad(&picture, bar, texture);
        }
        finish_picture(&picture);
        for (int x = 0; x < WIDTH; x++) {
            assert_pixel(pixel_at(&picture, x, SIL_TILE_HEIGHT - 1), 0, x, x % 2 * 255, 0, 255);
            assert_pixel(pixel_at(&picture, x, SIL_TILE_HEIGHT), 0, x, x % 2 * 255, 0, 255);
        }
        destroy_picture(&picture);
    }
    sil_destroy_texture(texture);
}

// Values of every kind in each corner: the sanitizers watch, and all widths must agree.
static void draw_wild_quads(test_picture *picture, const sil_texture *texture) {
    const float values[] = {0,
                            0.5F,
                            1e-30F,
                            SIL_TILE_WIDTH,
                            SIL_TILE_WIDTH - 0.001F,
                            -3,
                            140,
                            70.001F,
                            70,
                            1e5F,
                            -1e5F,
                            1e9F,
                            1e14F,
                            -1e14F,
                            3e38F,
                            INFINITY,
                            -INFINITY,
                            NAN};
    static sil_quads quads = {.count = SIL_BLOCK_SIZE};
    test_random random = {3};
    begin_picture(picture, black);
    for (int block = 0; block < 8; block++) {
        quads.blend = (sil_blend)(block % 4);
        quads.filter = (sil_filter)(block / 4);
        for (int i = 0; i < 4 * SIL_BLOCK_SIZE; i++) {
            quads.positions[i].x = values[random_int(&random, 0, SIL_COUNT_OF(values) - 1)];
            quads.positions[i].y = values[random_int(&random, 0, SIL_COUNT_OF(values) - 1)];
            quads.particles.samples.r[i / 4] = quads.positions[i].x;
            quads.particles.samples.g[i / 4] = 1;
            quads.particles.samples.a[i / 4] = 0.1F;
        }
        sil_canvas_draw_quads(picture->canvas, &quads, texture);
    }
    finish_picture(picture);
}

static void wild_corners_do_no_harm(NO_STATE) {
    for (int sprite = 0; sprite <= FIRST_SOLID; sprite += FIRST_SOLID) {
        sil_texture *texture = create_texture(patterns[sprite], 19, 33);
        test_picture expected = create_picture(NULL, SIL_TILE_WIDTH + 26, SIL_TILE_HEIGHT + 11);
        draw_wild_quads(&expected, texture);
        FOR_EACH_SIMD(simd) {
            const sil_host host = scrambling_host(simd, 2);
            test_picture picture = create_picture(&host, SIL_TILE_WIDTH + 26, SIL_TILE_HEIGHT + 11);
            draw_wild_quads(&picture, texture);
            assert_same_picture(&picture, &expected);
            destroy_picture(&picture);
        }
        destroy_picture(&expected);
        sil_destroy_texture(texture);
    }
}

TEST_MAIN(TEST(large_quads_match_at_every_pixel), TEST(large_quads_match_on_clear_backgrounds),
          TEST(small_quads_match_in_the_mean),
          TEST(every_width_and_thread_count_gives_the_same_bytes),
          TEST(quads_look_the_same_across_tiles), TEST(later_quads_cover_earlier_ones),
          TEST(wild_corners_do_no_harm))
