// The heatmap near walls. The filter reaches two cells each way, so it would mix in cells from
// behind a thin wall. Here its taps stop at a wall and repeat the last free cell, as they do at the
// grid's edge.
#include "draw/heatmap.h"

// The tap that the pixel lies in.
static size_t heaviest(const float *weights, size_t stride) {
    return weights[0] > weights[stride] ? 0 : weights[stride] > weights[2 * stride] ? 1 : 2;
}

typedef struct tap_range {
    size_t first, last;
} tap_range;

static tap_range free_around(size_t own, const uint8_t *solid, size_t stride) {
    tap_range range = {own, own};
    while (range.first > 0 && solid[(range.first - 1) * stride] == 0) {
        range.first--;
    }
    while (range.last + 1 < SIL_SPLINE_TAPS && solid[(range.last + 1) * stride] == 0) {
        range.last++;
    }
    return range;
}

static size_t within(tap_range range, size_t tap) {
    return tap < range.first ? range.first : tap > range.last ? range.last : tap;
}

// The whole part of `sum` plus the filtered `values`.
static int filter_beside_wall(const sil_walled_row *row, const float *values, float sum,
                              size_t pixel, size_t own_x, size_t own_y) {
    const size_t first = row->firsts[pixel];
    const tap_range rows = free_around(own_y, row->solid + first + own_x, row->stride);
    for (size_t y = 0; y < SIL_SPLINE_TAPS; y++) {
        const size_t start = within(rows, y) * row->stride + first;
        const tap_range columns = free_around(own_x, row->solid + start, 1);
        float mixed = 0;
        for (size_t x = 0; x < SIL_SPLINE_TAPS; x++) {
            mixed +=
                values[start + within(columns, x)] * row->across[x * row->across_stride + pixel];
        }
        sum += mixed * row->down[y];
    }
    return (int)sum;
}

static uint32_t color_beside_wall(const sil_walled_row *row, size_t pixel, size_t own_x,
                                  size_t own_y) {
    const int table = row->tables[pixel % 2];
    if (row->channel_stride == 0) {
        return row->palette
            ->words[table][filter_beside_wall(row, row->shades, 0.5F, pixel, own_x, own_y)];
    }
    uint8_t channels[SIL_MIXED_CHANNELS];
    for (size_t c = 0; c < SIL_MIXED_CHANNELS; c++) {
        channels[c] = (uint8_t)filter_beside_wall(row, row->shades + c * row->channel_stride,
                                                  sil_dither_threshold(table), pixel, own_x, own_y);
    }
    return sil_pixel_word((sil_rgba8){channels[0], channels[1], channels[2], UINT8_MAX},
                          row->palette->order);
}

static bool meets_wall(const uint8_t *solid, size_t stride) {
    uint32_t any = 0;
    for (size_t y = 0; y < SIL_SPLINE_TAPS; y++) {
        uint32_t four;
        memcpy(&four, solid + y * stride, sizeof four);
        any |= four;
    }
    return any != 0;
}

static void repaint(const sil_walled_row *row, size_t pixel, size_t own_y) {
    const size_t own_x = heaviest(row->across + pixel, row->across_stride);
    const uint32_t word = row->solid[own_y * row->stride + row->firsts[pixel] + own_x] != 0
                              ? row->palette->wall
                              : color_beside_wall(row, pixel, own_x, own_y);
    memcpy(row->pixels + pixel * sizeof word, &word, sizeof word);
}

void sil_paint_walls(const sil_walled_row *row) {
    if (memchr(row->solid, 1, SIL_SPLINE_TAPS * row->stride) == NULL) {
        return;
    }
    const size_t own_y = heaviest(row->down, 1);
    for (size_t i = 0; i < (size_t)row->count; i++) {
        if (meets_wall(row->solid + row->firsts[i], row->stride)) {
            repaint(row, i, own_y);
        }
    }
}

void sil_paint_turned_walls(const sil_turned_row *row) {
    for (size_t i = 0; i < (size_t)row->count; i++) {
        float across[SIL_SPLINE_TAPS];
        float down[SIL_SPLINE_TAPS];
        const uint32_t first =
            sil_turned_taps(row->across, row->smooth, (float)i, across) +
            sil_turned_taps(row->down, row->smooth, (float)i, down) * (uint32_t)row->stride;
        if (meets_wall(row->solid + first, row->stride)) {
            const sil_walled_row one = {.shades = row->shades,
                                        .solid = row->solid,
                                        .stride = row->stride,
                                        .channel_stride = row->channel_stride,
                                        .firsts = &first,
                                        .across = across,
                                        .down = down,
                                        .across_stride = 1,
                                        .palette = row->palette,
                                        .tables = &row->tables[i % 2],
                                        .count = 1,
                                        .pixels = row->pixels + i * sizeof(uint32_t)};
            repaint(&one, 0, heaviest(down, 1));
        }
    }
}
