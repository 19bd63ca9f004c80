#include "draw/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAP_BYTES = 12, UNTOUCHED = 0xa5 };

test_picture create_picture(const sil_host *host, int width, int height) {
    const sil_host default_host = sil_default_host();
    test_picture picture = {
        .canvas = sil_create_canvas(host != NULL ? host : &default_host),
        .target = {.width = width, .height = height, .pitch = (size_t)width * 4 + GAP_BYTES}};
    assert_non_null(picture.canvas);
    picture.target.pixels = malloc(picture.target.pitch * height);
    memset(picture.target.pixels, UNTOUCHED, picture.target.pitch * height);
    return picture;
}

void destroy_picture(test_picture *picture) {
    sil_destroy_canvas(picture->canvas);
    free(picture->target.pixels);
}

void begin_picture(test_picture *picture, sil_color background) {
    assert_true(sil_canvas_begin(picture->canvas, &picture->target, background, NULL));
}

void finish_picture(test_picture *picture) {
    assert_true(sil_canvas_finish(picture->canvas, NULL));
    for (size_t y = 1; y <= (size_t)picture->target.height; y++) {
        for (size_t back = 1; back <= GAP_BYTES; back++) {
            assert_int_equal(picture->target.pixels[y * picture->target.pitch - back], UNTOUCHED);
        }
    }
}

sil_rgba8 pixel_at(const test_picture *picture, int x, int y) {
    const uint8_t *at = picture->target.pixels + y * picture->target.pitch + (size_t)x * 4;
    return picture->target.order == SIL_PIXELS_BGRA ? (sil_rgba8){at[2], at[1], at[0], at[3]}
                                                    : (sil_rgba8){at[0], at[1], at[2], at[3]};
}

void check_pixel(sil_rgba8 actual, sil_rgba8 expected, int tolerance, const char *file, int line) {
    check_near(actual.r, expected.r, tolerance, "red", file, line);
    check_near(actual.g, expected.g, tolerance, "green", file, line);
    check_near(actual.b, expected.b, tolerance, "blue", file, line);
    check_near(actual.a, expected.a, tolerance, "alpha", file, line);
}

void assert_same_picture(const test_picture *a, const test_picture *b) {
    for (int y = 0; y < a->target.height; y++) {
        for (int x = 0; x < a->target.width; x++) {
            check_pixel(pixel_at(a, x, y), pixel_at(b, x, y), 0, __FILE__, __LINE__);
        }
    }
}

static void run_scrambled(sil_task_fn *task, int task_count, void *context, void *user) {
    const int workers = *(const int *)user;
    const int64_t prime = 1000003;
    for (int i = 0; i < task_count; i++) {
        task((int)((i + 1) * prime % task_count), i % workers, context);
    }
}

sil_host scrambling_host(sil_simd simd, int workers) {
    static int counts[] = {0, 1, 2, 3};
    assert_in_range(workers, 1, 3);
    sil_host host = sil_default_host();
    host.simd_cap = simd;
    host.threads = (sil_threads){run_scrambled, workers, &counts[workers]};
    return host;
}

void draw_quad(test_picture *picture, test_quad quad, const sil_texture *texture) {
    static sil_quads quads;
    const double corners[4][2] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    const double cosine = cos(quad.radians);
    const double sine = sin(quad.radians);
    for (int i = 0; i < 4; i++) {
        const double x = corners[i][0] * quad.width;
        const double y = corners[i][1] * quad.height;
        quads.positions[i] = (sil_vec2){(float)(quad.x + x * cosine - y * sine),
                                        (float)(quad.y + x * sine + y * cosine)};
    }
    quads.particles.samples.r[0] = quad.color.r;
    quads.particles.samples.g[0] = quad.color.g;
    quads.particles.samples.b[0] = quad.color.b;
    quads.particles.samples.a[0] = quad.color.a;
    quads.blend = quad.blend;
    quads.filter = picture->filter;
    quads.count = 1;
    sil_canvas_draw_quads(picture->canvas, &quads, texture);
}

static uint8_t byte_of(double value) {
    return (uint8_t)lround(255 * value);
}

sil_rgba8 soft_disc(double u, double v) {
    const uint8_t alpha = byte_of(pow(fmax(0, 1 - u * u - v * v), 2));
    return alpha > 0 ? (sil_rgba8){255, 255, 255, alpha} : (sil_rgba8){0};
}

sil_rgba8 grey_disc(double u, double v) {
    const uint8_t grey = byte_of(0.6 + 0.4 * u);
    return (sil_rgba8){grey, grey, grey, soft_disc(u, v).a};
}

sil_rgba8 rainbow_disc(double u, double v) {
    sil_rgba8 texel = solid_rainbow(u, v);
    texel.a = soft_disc(u, v).a;
    return texel;
}

sil_rgba8 solid_white(double u, double v) {
    (void)u;
    (void)v;
    return (sil_rgba8){255, 255, 255, 255};
}

sil_rgba8 solid_rainbow(double u, double v) {
    return (sil_rgba8){byte_of((1 + u) / 2), byte_of((1 + v) / 2), byte_of((1 - u * v) / 2), 255};
}

sil_image create_image(sprite_pattern *pattern, int width, int height) {
    sil_rgba8 *pixels = calloc((size_t)width * height, sizeof *pixels);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixels[y * width + x] = pattern((2 * x + 1.0) / width - 1, (2 * y + 1.0) / height - 1);
        }
    }
    return (sil_image){width, height, pixels};
}

void destroy_image(sil_image *image) {
    free((void *)image->pixels);
}

sil_texture *create_texture(sprite_pattern *pattern, int width, int height) {
    const sil_host host = sil_default_host();
    sil_image image = create_image(pattern, width, height);
    sil_texture *texture = sil_create_texture(&host, &image, NULL);
    destroy_image(&image);
    assert_non_null(texture);
    return texture;
}

sil_field *create_field(int width, int height, const double *cells) {
    sil_field_def def = sil_default_field_def();
    def.width = width;
    def.height = height;
    def.spacing = 1;
    def.initial = cells;
    sil_field *field = sil_create_field(&def, NULL);
    assert_non_null(field);
    return field;
}
