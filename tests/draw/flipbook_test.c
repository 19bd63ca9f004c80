// Flipbooks and several emitters on the canvas.
#include "draw/picture.h"
#include "support/particles.h"

#include <stdlib.h>

enum { COLUMNS = 3, ROWS = 2, SHEET_WIDTH = 50, SHEET_HEIGHT = 33, SIDE = 140 };

// Where floor division cuts the sheet.
static const int lefts[COLUMNS + 1] = {0, 16, 33, 50};
static const int tops[ROWS + 1] = {0, 16, 33};

static sil_desc flipbook_desc(uint32_t columns, uint32_t rows) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.lifetime = sil_range_float(6, 6);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 1}, (sil_vec2){1, 1});
    desc.color_over_lifetime = sil_over_lifetime_v4(white, white);
    desc.flipbook.columns = columns;
    desc.flipbook.rows = rows;
    return desc;
}

static void draw_at(test_picture *picture, const sil_desc *desc, double time, sil_vec2 scale,
                    const sil_texture *texture) {
    sil_system *system = start_system(desc, 1, ORIGIN);
    sil_update(system, time, ORIGIN);
    begin_picture(picture, black);
    sil_canvas_draw_system(picture->canvas, system, 1,
                           (sil_view){.origin = {70.3F, 69.8F}, .scale = scale}, texture);
    finish_picture(picture);
    sil_destroy_system(system);
}

// Odd frames are opaque up to their edges, and even ones have a clear rim.
static sil_rgba8 *create_sheet(void) {
    sil_rgba8 *sheet = calloc((size_t)SHEET_WIDTH * SHEET_HEIGHT, sizeof *sheet);
    for (int frame = 0; frame < COLUMNS * ROWS; frame++) {
        const int *x = &lefts[frame % COLUMNS];
        const int *y = &tops[frame / COLUMNS];
        const int rim = 1 - frame % 2;
        for (int row = y[0] + rim; row < y[1] - rim; row++) {
            for (int column = x[0] + rim; column < x[1] - rim; column++) {
                sheet[row * SHEET_WIDTH + column] = (sil_rgba8){
                    (uint8_t)(50 * frame), (uint8_t)(7 * row), (uint8_t)(5 * column), 255};
            }
        }
    }
    return sheet;
}

static sil_texture *create_lone_frame(const sil_host *host, const sil_rgba8 *sheet, int frame) {
    const int *x = &lefts[frame % COLUMNS];
    const int *y = &tops[frame / COLUMNS];
    sil_rgba8 texels[17 * 17];
    int count = 0;
    for (int row = y[0]; row < y[1]; row++) {
        for (int column = x[0]; column < x[1]; column++) {
            texels[count++] = sheet[row * SHEET_WIDTH + column];
        }
    }
    return sil_create_texture(host, &(sil_image){x[1] - x[0], y[1] - y[0], texels}, NULL);
}

static void a_frame_looks_as_it_would_alone_at_any_size(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_rgba8 *sheet = create_sheet();
    sil_desc descs[] = {flipbook_desc(COLUMNS, ROWS), flipbook_desc(1, 1)};
    sil_texture *book = sil_create_emitter_texture(
        &host, &(sil_image){SHEET_WIDTH, SHEET_HEIGHT, sheet}, &descs[0], NULL);
    test_picture framed = create_picture(NULL, SIDE, SIDE);
    test_picture alone = create_picture(NULL, SIDE, SIDE);
    const sil_vec2 scales[] = {{0.8F, -0.8F}, {2.5F, -2.5F}, {9, -9}, {130, -130}, {90, -2}};
    for (int round = 0; round < 2 * COLUMNS * ROWS; round++) {
        const int frame = round / 2;
        const bool is_ribbon = round % 2 == 1;
        for (int i = 0; i < 2; i++) {
            descs[i].ribbon.seconds = is_ribbon ? 0.4F : 0;
            descs[i].speed = sil_range_float(is_ribbon ? 0.08F : 0, is_ribbon ? 0.08F : 0);
        }
        sil_texture *lone = create_lone_frame(&host, sheet, frame);
        for (size_t i = 0; i < SIL_COUNT_OF(scales); i++) {
            draw_at(&framed, &descs[0], frame + 0.5, scales[i], book);
            draw_at(&alone, &descs[1], frame + 0.5, scales[i], lone);
            int light = 0;
            for (int at = 0; at < SIDE * SIDE; at++) {
                const sil_rgba8 expected = pixel_at(&alone, at % SIDE, at / SIDE);
                check_pixel(pixel_at(&framed, at % SIDE, at / SIDE), expected, is_ribbon, __FILE__,
                            __LINE__);
                light += expected.g;
            }
            assert_true(light > 0 || (is_ribbon && i != 3));
        }
        sil_destroy_texture(lone);
    }
    destroy_picture(&framed);
    destroy_picture(&alone);
    sil_destroy_texture(book);
    free(sheet);
}

static void a_flipbook_that_cannot_be_made_says_why_and_leaks_nothing(NO_STATE) {
    const sil_rgba8 texels[8] = {{0}};
    const sil_image image = {4, 2, texels};
    sil_host host = sil_default_host();
    sil_error error;
    sil_desc desc = flipbook_desc(5, 1);
    assert_null(sil_create_emitter_texture(&host, &image, &desc, &error));
    assert_contains(error.message, "flipbook.columns is 5");
    desc.flipbook.columns = 0;
    assert_null(sil_create_emitter_texture(&host, &image, &desc, &error));
    assert_contains(error.message, "at least 1");
    desc.flipbook.columns = 2;
    sil_texture *texture = NULL;
    for (size_t fail_from = 1; texture == NULL; fail_from++) {
        test_heap heap = {.fail_from = fail_from};
        host.allocator = test_allocator(&heap);
        texture = sil_create_emitter_texture(&host, &image, &desc, &error);
        sil_destroy_texture(texture);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_contains(error.message, "out of memory");
}

static void each_emitter_is_drawn_alone_with_its_own_texture(NO_STATE) {
    static sil_effect effect = {.count = 2};
    effect.emitters[0] = effect.emitters[1] = flipbook_desc(1, 1);
    effect.emitters[0].size_over_lifetime =
        sil_over_lifetime_v2((sil_vec2){3, 3}, (sil_vec2){3, 3});
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play_effect(system, &effect, 0, ORIGIN));
    const sil_rgba8 colors[] = {{255, 0, 0, 255}, {0, 255, 0, 255}};
    sil_texture *red = sil_create_texture(&def.host, &(sil_image){1, 1, &colors[0]}, NULL);
    sil_texture *green = sil_create_texture(&def.host, &(sil_image){1, 1, &colors[1]}, NULL);
    test_picture picture = create_picture(NULL, 40, 40);
    const sil_view view = {.origin = {20, 20}, .scale = {10, -10}};
    begin_picture(&picture, black);
    sil_canvas_draw_emitter(picture.canvas, system, 0, 1, view, red);
    sil_canvas_draw_emitter(picture.canvas, system, 1, 1, view, green);
    sil_canvas_draw_emitter(picture.canvas, system, 2, 1, view, red);
    finish_picture(&picture);
    assert_pixel(pixel_at(&picture, 20, 20), 0, 0, 255, 0, 255);
    assert_pixel(pixel_at(&picture, 30, 20), 0, 255, 0, 0, 255);
    destroy_picture(&picture);
    sil_destroy_texture(red);
    sil_destroy_texture(green);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(a_frame_looks_as_it_would_alone_at_any_size),
          TEST(a_flipbook_that_cannot_be_made_says_why_and_leaks_nothing),
          TEST(each_emitter_is_drawn_alone_with_its_own_texture))
