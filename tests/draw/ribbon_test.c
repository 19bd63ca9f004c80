// Ribbons on the canvas.
#include "draw/picture.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 270, HEIGHT = 150 };

static const sil_rgba8 half_white = {255, 255, 255, 128};

// A cut across a strip, with the sprite's bottom towards `radians`.
typedef struct cut {
    double x, y, radians, width;
    sil_rgba8 color;
} cut;

static sil_vec2 end_of(cut rib, double side) {
    return (sil_vec2){(float)(rib.x + side * rib.width / 2 * cos(rib.radians)),
                      (float)(rib.y + side * rib.width / 2 * sin(rib.radians))};
}

// `ribs` holds `segments + 1`, head first.
static void draw_strip(test_picture *picture, const cut *ribs, int segments, sil_blend blend,
                       const sil_texture *texture) {
    static sil_quads quads;
    for (int vertex = 0; vertex < 4 * segments; vertex++) {
        const int corner = vertex % 4;
        const int rib = vertex / 4 + (corner == 0 || corner == 3);
        quads.positions[vertex] = end_of(ribs[rib], corner < 2 ? -1 : 1);
        quads.frame_uvs[vertex] = (sil_vec2){1 - (float)rib / (float)segments, corner < 2 ? 0 : 1};
        quads.colors[vertex] = ribs[rib].color;
    }
    quads.uvs = quads.frame_uvs;
    quads.blend = blend;
    quads.count = quads.segments = segments;
    sil_canvas_draw_quads(picture->canvas, &quads, texture);
}

static double light_of(const test_picture *picture) {
    double sum = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const sil_rgba8 pixel = pixel_at(picture, at % WIDTH, at / WIDTH);
        sum += pixel.r;
    }
    return sum / 255;
}

static double share_in_ring(int x, int y) {
    int inside = 0;
    for (int row = -7; row <= 7; row++) {
        for (int column = -7; column <= 7; column++) {
            inside += fabs(hypot(x + column / 15.0, y + row / 15.0) - 55) < 12;
        }
    }
    return inside / 225.0;
}

// The ring's ribs pass through pixel centres at every eighth of a turn.
static void every_pixel_of_a_ring_is_blended_once(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 8, 8);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    cut ribs[57];
    for (int i = 0; i <= 56; i++) {
        const double angle = i * acos(-1) / 32;
        ribs[i] = (cut){128.5 + 55 * cos(angle), 75.5 + 55 * sin(angle), angle, 24, half_white};
    }
    begin_picture(&picture, clear);
    draw_strip(&picture, ribs, 56, SIL_BLEND_ALPHA, texture);
    finish_picture(&picture);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const int x = at % WIDTH - 128;
        const int y = at / WIDTH - 75;
        if (y > 0 || x < -y) {
            const double covered = share_in_ring(x, y);
            // A linear edge misses the area by up to an eighth, and the chords by as much again.
            const bool is_edge = fabs(fabs(hypot(x, y) - 55) - 12) < 0.8;
            assert_near(pixel_at(&picture, x + 128, y + 75).a, 128 * covered, is_edge ? 32 : 0);
        }
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

// Along a straight strip, u and the colour are linear, and v is the share of the local width.
static void a_taper_shows_the_sprite_and_the_colours_in_place(NO_STATE) {
    sil_texture *texture = create_texture(solid_rainbow, 64, 16);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    const double turn = 0.3;
    for (int segments = 1; segments <= 5; segments += 4) {
        cut ribs[6];
        for (int i = 0; i <= segments; i++) {
            const double u = 1 - (double)i / segments;
            ribs[i] =
                (cut){20 + 220 * u * cos(turn),
                      35 + 220 * u * sin(turn),
                      turn + acos(0),
                      20 + 50 * u,
                      {255, (uint8_t)lround(255 - 100 * u), 255, (uint8_t)lround(55 + 200 * u)}};
        }
        begin_picture(&picture, (sil_color){0, 0, 0.4F, 1});
        draw_strip(&picture, ribs, segments, SIL_BLEND_ALPHA, texture);
        finish_picture(&picture);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            const div_t pixel = div(at, WIDTH);
            const double x = pixel.rem + 0.5 - 20;
            const double y = pixel.quot + 0.5 - 35;
            const double u = (x * cos(turn) + y * sin(turn)) / 220;
            const double v = (y * cos(turn) - x * sin(turn)) / (10 + 25 * u);
            const sil_rgba8 actual = pixel_at(&picture, pixel.rem, pixel.quot);
            if (u > 0.01 && u < 0.99 && fabs(v) < 0.92) {
                const sil_rgba8 texel = solid_rainbow(2 * u - 1, v);
                const double alpha = (55 + 200 * u) / 255;
                assert_near(actual.r, texel.r * alpha, 2.5);
                assert_near(actual.g, texel.g * alpha * (255 - 100 * u) / 255, 2.5);
                assert_near(actual.b, texel.b * alpha + 102 * (1 - alpha), 2.5);
            } else if (u < -0.003 || u > 1.003 || fabs(v) > 1.06) {
                assert_pixel(actual, 0, 0, 0, 102, 255);
            }
        }
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void a_thin_ribbon_keeps_its_light_wherever_it_lies(NO_STATE) {
    // The disc's mean alpha over its square is pi / 12.
    sil_texture *textures[] = {create_texture(solid_white, 8, 8),
                               create_texture(soft_disc, 64, 64)};
    const double means[] = {1, acos(-1) / 12};
    const double widths[] = {0.3, 0.9, 1.3, 1.7, 2.6, 2.05, 3.4};
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    for (int round = 0; round < 168; round++) {
        const double width = widths[round % 7];
        const double turn = round % 3 * acos(0) / 2;
        const double shift = round * 0.137;
        cut ribs[9];
        for (int i = 0; i <= 8; i++) {
            ribs[i] = (cut){30 + shift + 12 * i * cos(turn),
                            20 + shift / 3 + 12 * i * sin(turn),
                            turn + acos(0),
                            width,
                            {255, 255, 255, 255}};
        }
        begin_picture(&picture, black);
        draw_strip(&picture, ribs, 8, SIL_BLEND_ADDITIVE, textures[round % 2]);
        finish_picture(&picture);
        assert_near(light_of(&picture) / (96 * width * means[round % 2]), 1,
                    round % 2 == 0 ? 0.02 : 0.06);
    }
    destroy_picture(&picture);
    sil_destroy_texture(textures[0]);
    sil_destroy_texture(textures[1]);
}

static void ribbons_and_quads_keep_their_order_within_the_clip(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 1, 1);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    const sil_rgba8 green = {0, 255, 0, 255};
    const cut ribs[] = {{250, 70, acos(0), 20, green}, {10, 70, acos(0), 20, green}};
    begin_picture(&picture, black);
    draw_quad(&picture, (test_quad){50, 70, 30, 30, 0, {1, 0, 0, 1}, SIL_BLEND_ALPHA}, texture);
    sil_canvas_set_clip(picture.canvas, (sil_bounds){{0, 0}, {201, 73}});
    draw_strip(&picture, ribs, 1, SIL_BLEND_ALPHA, texture);
    draw_quad(&picture, (test_quad){90, 70, 30, 30, 0, {0, 0, 1, 1}, SIL_BLEND_ALPHA}, texture);
    finish_picture(&picture);
    assert_pixel(pixel_at(&picture, 50, 72), 0, 0, 255, 0, 255);
    assert_pixel(pixel_at(&picture, 50, 73), 0, 255, 0, 0, 255);
    assert_pixel(pixel_at(&picture, 90, 70), 0, 0, 0, 255, 255);
    assert_pixel(pixel_at(&picture, 200, 70), 0, 0, 255, 0, 255);
    assert_pixel(pixel_at(&picture, 201, 70), 0, 0, 0, 0, 255);
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

static void a_huge_ribbon_covers_all_and_a_degenerate_one_nothing(NO_STATE) {
    sil_texture *texture = create_texture(solid_white, 8, 8);
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    const cut huge[] = {{1e14, 0, 1.5, 1e14, half_white}, {-1e14, 0, 1.6, 1e13, half_white}};
    const cut unseen[][2] = {{{50, 50, 0, 30, half_white}, {50, 50, 0, 30, half_white}},
                             {{50, 50, 1, 0, half_white}, {90, 50, 1, 0, half_white}},
                             {{50, 50, 1, 9, half_white}, {NAN, 50, 1, 9, half_white}},
                             {{50, 50, 1, 9, half_white}, {1e30, 50, 1, 9, half_white}}};
    begin_picture(&picture, black);
    draw_strip(&picture, huge, 1, SIL_BLEND_ADDITIVE, texture);
    for (size_t i = 0; i < SIL_COUNT_OF(unseen); i++) {
        draw_strip(&picture, unseen[i], 1, SIL_BLEND_ADDITIVE, texture);
    }
    finish_picture(&picture);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        assert_pixel(pixel_at(&picture, at % WIDTH, at / WIDTH), 0, 128, 128, 128, 255);
    }
    destroy_picture(&picture);
    sil_destroy_texture(texture);
}

// Twisted, repeated, thin and enormous ribs.
static void draw_tangle(test_picture *picture, sil_texture *const textures[4], sil_color under) {
    test_random random = {3};
    begin_picture(picture, under);
    for (int strip = 0; strip < 120; strip++) {
        cut ribs[7];
        for (int i = 0; i <= 6; i++) {
            const double reach = strip % 30 == 0 ? pow(10, random_between(&random, 0, 12)) : 1;
            const uint8_t shade = (uint8_t)random_between(&random, 0, 255);
            ribs[i].x = reach * random_between(&random, -20, WIDTH + 20);
            ribs[i].y = random_between(&random, -20, HEIGHT + 20);
            ribs[i].radians = random_between(&random, 0, 7);
            ribs[i].width = reach * pow(10, random_between(&random, -3, 1.7));
            ribs[i].color = (sil_rgba8){shade, 200, (uint8_t)(255 - shade), shade / 2};
            if (i > 0 && shade % 5 == 0) {
                ribs[i] = ribs[i - 1];
            }
        }
        draw_strip(picture, ribs, 6, strip % 3 == 0 ? SIL_BLEND_ADDITIVE : SIL_BLEND_ALPHA,
                   textures[strip % 4]);
    }
    finish_picture(picture);
}

static void a_tangle_is_the_same_at_every_width_and_thread_count(NO_STATE) {
    sil_texture *const textures[] = {
        create_texture(soft_disc, 32, 32), create_texture(grey_disc, 20, 9),
        create_texture(rainbow_disc, 16, 40), create_texture(solid_rainbow, 5, 5)};
    for (int round = 0; round < 2; round++) {
        const sil_host plain_host = scrambling_host(SIL_SIMD_SCALAR, 1);
        test_picture plain = create_picture(&plain_host, WIDTH, HEIGHT);
        draw_tangle(&plain, textures, round == 0 ? black : clear);
        assert_true(light_of(&plain) > 1000);
        FOR_EACH_SIMD(simd) {
            const sil_host host = scrambling_host(simd, 3);
            test_picture picture = create_picture(&host, WIDTH, HEIGHT);
            draw_tangle(&picture, textures, round == 0 ? black : clear);
            assert_same_picture(&picture, &plain);
            destroy_picture(&picture);
        }
        destroy_picture(&plain);
    }
    for (size_t i = 0; i < SIL_COUNT_OF(textures); i++) {
        sil_destroy_texture(textures[i]);
    }
}

TEST_MAIN(TEST(every_pixel_of_a_ring_is_blended_once),
          TEST(a_taper_shows_the_sprite_and_the_colours_in_place),
          TEST(a_thin_ribbon_keeps_its_light_wherever_it_lies),
          TEST(ribbons_and_quads_keep_their_order_within_the_clip),
          TEST(a_huge_ribbon_covers_all_and_a_degenerate_one_nothing),
          TEST(a_tangle_is_the_same_at_every_width_and_thread_count))
