// What the drawing tests share.
#ifndef TESTS_DRAW_PICTURE_H
#define TESTS_DRAW_PICTURE_H

#include "support/support.h"

static const sil_color black = {0, 0, 0, 1};
static const sil_color white = {1, 1, 1, 1};
static const sil_color clear = {0, 0, 0, 0};

typedef struct test_picture {
    sil_canvas *canvas;
    sil_target target;
    sil_filter filter; // For `draw_quad`.
} test_picture;

// RGBA, with a gap between rows that finish_picture checks. A NULL host is the default one.
test_picture create_picture(const sil_host *host, int width, int height);
void destroy_picture(test_picture *picture);
void begin_picture(test_picture *picture, sil_color background);
void finish_picture(test_picture *picture);
sil_rgba8 pixel_at(const test_picture *picture, int x, int y);
void assert_same_picture(const test_picture *a, const test_picture *b);

#define assert_pixel(actual, tolerance, ...)                                                       \
    check_pixel(actual, (sil_rgba8){__VA_ARGS__}, tolerance, __FILE__, __LINE__)
void check_pixel(sil_rgba8 actual, sil_rgba8 expected, int tolerance, const char *file, int line);

// Runs tasks in a scrambled order, spread over `workers`.
sil_host scrambling_host(sil_simd simd, int workers);

typedef struct test_quad {
    double x, y, width, height, radians;
    sil_color color;
    sil_blend blend;
} test_quad;

void draw_quad(test_picture *picture, test_quad quad, const sil_texture *texture);

// The texel at (u, v), each from -1 to 1.
typedef sil_rgba8 sprite_pattern(double u, double v);
sprite_pattern soft_disc, grey_disc, rainbow_disc, solid_white, solid_rainbow;

// Free its pixels with destroy_image.
sil_image create_image(sprite_pattern *pattern, int width, int height);
void destroy_image(sil_image *image);
sil_texture *create_texture(sprite_pattern *pattern, int width, int height);

// Cells one unit wide, which hold `cells`.
sil_field *create_field(int width, int height, const double *cells);

#endif
