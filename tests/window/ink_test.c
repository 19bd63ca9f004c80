#include <math.h>
#include <string.h>

#include "support/support.h"
#include "window/hud/ink.h"

enum { SIDE = 70, TILES = 3 };

static sil_rgba8 pixels[SIDE * SIDE];
static bool touched[TILES * TILES];
static const sil_rgba8 white = {255, 255, 255, 255};

static sil_ink clear_ink(void) {
    memset(pixels, 0, sizeof pixels);
    memset(touched, 0, sizeof touched);
    return (sil_ink){{(uint8_t *)pixels, SIDE, SIDE, SIDE * sizeof *pixels, SIL_PIXELS_RGBA},
                     touched};
}

static double painted_area(void) {
    double area = 0;
    for (int index = 0; index < SIDE * SIDE; index++) {
        area += pixels[index].a / 255.0;
    }
    return area;
}

static void shapes_cover_their_true_area(NO_STATE) {
    sil_ink ink = clear_ink();
    sil_box box = {.bounds = {{10.3F, 12.6F}, {50.3F, 52.6F}}, .radius = 20};
    sil_ink_box(&ink, box, white);
    assert_near(painted_area(), M_PI * 400, 2);

    ink = clear_ink();
    box.outline = 2;
    sil_ink_box(&ink, box, white);
    assert_near(painted_area(), M_PI * (400 - 324), 2);

    ink = clear_ink();
    sil_ink_box(&ink, (sil_box){.bounds = {{5, 5}, {45, 25}}, .outline = 1}, white);
    assert_near(painted_area(), 40 * 20 - 38 * 18, 0);

    ink = clear_ink();
    sil_ink_lines(&ink, &(sil_ink_line){{10, 10}, {40, 50}}, 1, 4, white);
    assert_near(painted_area(), 50 * 4 + M_PI * 4, 2);
}

static sil_vec2 anywhere(test_random *random) {
    return (sil_vec2){(float)random_between(random, -60, 130),
                      (float)random_between(random, -60, 130)};
}

static void every_painted_pixel_lies_in_a_touched_tile(NO_STATE) {
    test_random random = {3};
    uint8_t coverage[20 * 20];
    memset(coverage, 200, sizeof coverage);
    double area = 0;
    for (int round = 0; round < 300; round++) {
        const sil_ink ink = clear_ink();
        const sil_vec2 from = anywhere(&random);
        const sil_vec2 to = anywhere(&random);
        if (round % 3 == 0) {
            sil_ink_box(&ink, (sil_box){{from, to}, 6, 0, (float)(round % 20)}, white);
        } else if (round % 3 == 1) {
            sil_ink_lines(&ink, &(sil_ink_line){from, to}, 1, 3, white);
        } else {
            sil_ink_mask(&ink, &(sil_mask){coverage, 20, 20}, (int)from.x, (int)from.y, white);
        }
        for (int index = 0; index < SIDE * SIDE; index++) {
            const int tile = index / SIDE / SIL_INK_TILE * TILES + index % SIDE / SIL_INK_TILE;
            assert_true(pixels[index].a == 0 || touched[tile]);
        }
        area += painted_area();
    }
    assert_true(area > 10000);
}

TEST_MAIN(TEST(shapes_cover_their_true_area), TEST(every_painted_pixel_lies_in_a_touched_tile))
