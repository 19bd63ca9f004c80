// The frame_ figures: milliseconds to update the fountain, clear a picture and draw it there.
#include "bench/bench.h"
#include "bench/fountain.h"
#include "core/error.h"
#include "core/host.h"
#include "sillage/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPRITE_SIDE = 32,
    PITCH = FOUNTAIN_WIDTH * sizeof(sil_rgba8),
    PICTURE_BYTES = PITCH * FOUNTAIN_HEIGHT,
    // The blue of a pixel in the middle of the jet.
    WATCHED_BYTE = FOUNTAIN_HEIGHT * 3 / 4 * PITCH + PITCH / 2 + 2,
};

typedef struct frame_workload {
    const char *key;
    double living;
    float size;
    bool on_one_thread;
} frame_workload;

static const frame_workload workloads[] = {
    {"frame_ms_100k_8px", 1e5, 8, false},
    {"frame_ms_5k_64px", 5e3, 64, false},
    {"frame_one_thread_ms_100k_8px", 1e5, 8, true},
    {"frame_one_thread_ms_5k_64px", 5e3, 64, true},
};

static sil_texture *create_soft_disc(const sil_host *host, sil_error *error) {
    sil_rgba8 texels[SPRITE_SIDE * SPRITE_SIDE];
    for (int y = 0; y < SPRITE_SIDE; y++) {
        for (int x = 0; x < SPRITE_SIDE; x++) {
            const double u = (2 * x + 1.0) / SPRITE_SIDE - 1;
            const double v = (2 * y + 1.0) / SPRITE_SIDE - 1;
            const double inside = fmax(0, 1 - u * u - v * v);
            texels[y * SPRITE_SIDE + x] = (sil_rgba8){UINT8_MAX, UINT8_MAX, UINT8_MAX,
                                                      (uint8_t)lround(UINT8_MAX * inside * inside)};
        }
    }
    const sil_image image = {SPRITE_SIDE, SPRITE_SIDE, texels};
    return sil_create_texture(host, &image, error);
}

typedef struct picture {
    sil_canvas *canvas;
    uint8_t *pixels;
    bool has_failed; // For want of memory, at any time.
} picture;

static picture create_picture(const sil_host *host) {
    picture made = {.canvas = sil_create_canvas(host), .pixels = calloc(PICTURE_BYTES, 1)};
    made.has_failed = made.canvas == NULL || made.pixels == NULL;
    return made;
}

static void destroy_picture(picture *old) {
    sil_destroy_canvas(old->canvas);
    free(old->pixels);
}

typedef struct simulation {
    fountain flow;
    const sil_texture *texture;
    picture timed, plain;
} simulation;

// Returns one byte of the result.
static uint8_t draw(const simulation *scene, picture *on) {
    const sil_target target = {on->pixels, FOUNTAIN_WIDTH, FOUNTAIN_HEIGHT, PITCH, SIL_PIXELS_RGBA};
    if (on->has_failed || !sil_canvas_begin(on->canvas, &target, (sil_color){0, 0, 0, 1}, NULL)) {
        on->has_failed = true;
        return 0;
    }
    sil_canvas_draw_system(on->canvas, scene->flow.system, FOUNTAIN_ALPHA, fountain_view(),
                           scene->texture);
    on->has_failed = !sil_canvas_finish(on->canvas, NULL);
    return on->pixels[WATCHED_BYTE];
}

static double draw_next_frame(void *context) {
    simulation *const scene = context;
    fountain_step(&scene->flow);
    return draw(scene, &scene->timed);
}

static bool check_last_frame(simulation *scene, const char *key, sil_error *error) {
    const bool shows_the_jet = draw(scene, &scene->plain) > 0;
    if (scene->timed.has_failed || scene->plain.has_failed) {
        return SIL_FAIL_MEMORY(error, "out of memory for the picture of %s", key);
    }
    if (!shows_the_jet) {
        return SIL_FAIL(error, "the picture of %s does not show the fountain", key);
    }
    if (memcmp(scene->timed.pixels, scene->plain.pixels, PICTURE_BYTES) != 0) {
        return SIL_FAIL(error, "the picture of %s differs from that of plain C", key);
    }
    return fountain_check(&scene->flow, key, error);
}

static bool measure(bench_run *run, const frame_workload *load, const sil_texture *texture) {
    const sil_host *host = load->on_one_thread ? &run->single_host : &run->host;
    const sil_desc desc = fountain_desc(load->living, load->size);
    simulation scene = {.texture = texture};
    if (!fountain_start(&scene.flow, host, &desc, &run->error)) {
        return false;
    }
    sil_host plain_host = run->single_host;
    plain_host.simd_cap = SIL_SIMD_SCALAR;
    scene.timed = create_picture(host);
    scene.plain = create_picture(&plain_host);
    const double seconds = bench_time(draw_next_frame, &scene, 0.7);
    const bool is_right = check_last_frame(&scene, load->key, &run->error);
    if (is_right) {
        bench_print(run, load->key, seconds * 1e3);
    }
    destroy_picture(&scene.timed);
    destroy_picture(&scene.plain);
    sil_destroy_system(scene.flow.system);
    return is_right;
}

bool bench_frame(bench_run *run) {
    sil_texture *const texture = create_soft_disc(&run->single_host, &run->error);
    bool is_right = texture != NULL;
    for (size_t i = 0; is_right && i < SIL_COUNT_OF(workloads); i++) {
        is_right = !bench_wants(run, workloads[i].key) || measure(run, &workloads[i], texture);
    }
    sil_destroy_texture(texture);
    return is_right;
}
