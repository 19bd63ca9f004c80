#include "export/accumulator.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"

// Of the frame's shorter side.
#define RIM_SHARE 0.05

static size_t pixel_count(const sil_accumulator *accumulator) {
    return (size_t)accumulator->width * (size_t)accumulator->height;
}

bool sil_create_accumulator(const sil_export_options *options, sil_accumulator *accumulator,
                            sil_error *error) {
    *accumulator = (sil_accumulator){
        .width = options->width, .height = options->height, .supersample = options->supersample};
    const size_t samples = (size_t)options->supersample * (size_t)options->supersample;
    const bool needs_sums = samples > 1 || options->motion_blur > 1;
    accumulator->frame = calloc(pixel_count(accumulator), sizeof *accumulator->frame);
    accumulator->picture =
        samples > 1 ? calloc(pixel_count(accumulator) * samples, sizeof *accumulator->picture)
                    : accumulator->frame;
    accumulator->sums =
        needs_sums ? calloc(pixel_count(accumulator), sizeof *accumulator->sums) : NULL;
    return (accumulator->frame != NULL && accumulator->picture != NULL &&
            (!needs_sums || accumulator->sums != NULL)) ||
           SIL_FAIL_MEMORY(error, "not enough memory for a frame of %d x %d pixels",
                           accumulator->width, accumulator->height);
}

void sil_free_accumulator(sil_accumulator *accumulator) {
    if (accumulator->picture != accumulator->frame) {
        free(accumulator->picture);
    }
    free(accumulator->frame);
    free(accumulator->sums);
}

static void add_pixel(sil_color_sum *sum, sil_rgba8 pixel) {
    sum->r += (uint32_t)pixel.r * pixel.a;
    sum->g += (uint32_t)pixel.g * pixel.a;
    sum->b += (uint32_t)pixel.b * pixel.a;
    sum->a += pixel.a;
}

static uint8_t divide_rounded(uint32_t sum, uint32_t weight) {
    return (uint8_t)((sum + weight / 2) / weight);
}

static sil_rgba8 color_of(sil_color_sum sum, uint8_t alpha) {
    if (sum.a == 0) {
        return (sil_rgba8){0};
    }
    return (sil_rgba8){divide_rounded(sum.r, sum.a), divide_rounded(sum.g, sum.a),
                       divide_rounded(sum.b, sum.a), alpha};
}

void sil_accumulate(sil_accumulator *accumulator) {
    if (accumulator->sums == NULL) {
        return;
    }
    const int factor = accumulator->supersample;
    const sil_rgba8 *sample = accumulator->picture;
    for (int y = 0; y < accumulator->height * factor; y++) {
        sil_color_sum *const row =
            accumulator->sums + (size_t)(y / factor) * (size_t)accumulator->width;
        for (int x = 0; x < accumulator->width; x++) {
            sil_color_sum sum = row[x];
            for (int i = 0; i < factor; i++) {
                add_pixel(&sum, *sample++);
            }
            row[x] = sum;
        }
    }
    accumulator->samples += (uint32_t)(factor * factor);
}

void sil_average_accumulator(sil_accumulator *accumulator) {
    for (size_t i = 0; accumulator->samples > 0 && i < pixel_count(accumulator); i++) {
        accumulator->frame[i] = color_of(
            accumulator->sums[i], divide_rounded(accumulator->sums[i].a, accumulator->samples));
        accumulator->sums[i] = (sil_color_sum){0};
    }
    accumulator->samples = 0;
}

void sil_fade_rim(sil_accumulator *accumulator, sil_rgba8 background) {
    const int width = accumulator->width;
    const int height = accumulator->height;
    const int rim = (int)ceil(RIM_SHARE * fmin(width, height));
    for (int at = 0; at < width * height; at++) {
        const int x = at % width;
        const int y = at / width;
        if (x >= rim && y >= rim && x < width - rim && y < height - rim) {
            continue;
        }
        const int depth = (int)fmin(fmin(x, width - 1 - x), fmin(y, height - 1 - y));
        sil_color_sum sum = {0};
        for (int i = 0; i < rim; i++) {
            add_pixel(&sum, i < depth ? accumulator->frame[at] : background);
        }
        accumulator->frame[at] = color_of(sum, divide_rounded(sum.a, (uint32_t)rim));
    }
}

void sil_premultiply_frame(sil_accumulator *accumulator) {
    for (size_t i = 0; i < pixel_count(accumulator); i++) {
        sil_color_sum sum = {0};
        add_pixel(&sum, accumulator->frame[i]);
        accumulator->frame[i] = (sil_rgba8){divide_rounded(sum.r, 255), divide_rounded(sum.g, 255),
                                            divide_rounded(sum.b, 255), accumulator->frame[i].a};
    }
}

static void bleed_row(const sil_rgba8 *above, sil_rgba8 *row, const sil_rgba8 *below, int width) {
    for (int x = 0; x < width; x++) {
        if (row[x].a != 0) {
            continue;
        }
        sil_color_sum sum = {0};
        for (int i = x > 0 ? x - 1 : x; i <= x + 1 && i < width; i++) {
            if ((above[i].a | row[i].a | below[i].a) != 0) {
                add_pixel(&sum, above[i]);
                add_pixel(&sum, row[i]);
                add_pixel(&sum, below[i]);
            }
        }
        row[x] = color_of(sum, 0);
    }
}

void sil_bleed_frame(sil_accumulator *accumulator) {
    for (int y = 0; y < accumulator->height; y++) {
        sil_rgba8 *const row = accumulator->frame + (size_t)y * (size_t)accumulator->width;
        bleed_row(y > 0 ? row - accumulator->width : row, row,
                  y + 1 < accumulator->height ? row + accumulator->width : row, accumulator->width);
    }
}
