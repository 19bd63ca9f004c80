// Painting a field on a target.
//
// Each cell's concentration becomes a shade: a number from 0 to 1023 on a logarithmic scale. A
// pixel mixes the shades of the 4 by 4 cells around it, first across and then down, and looks its
// colour up in a palette. The four cells along one axis are the filter's taps. Under an upright
// view the pixels of a row or a column share their taps; under any other, each pixel finds its own.
//
// With named species, each cell's shades are first mixed into its red, green and blue. The same
// filter then runs on those three channels, so a pixel costs the same however many species there
// are.
#ifndef SIL_DRAW_HEATMAP_H
#define SIL_DRAW_HEATMAP_H

#include "core/dispatch.h"
#include "draw/pixels.h"
#include "draw/wide_pixel.h"

enum {
    SIL_HEATMAP_SHADES = 1024,
    SIL_SPLINE_TAPS = 4,
    // A table for each pixel of a 2 by 2 dither pattern, and a last one without dither.
    SIL_UNDITHERED = 4,
    SIL_MIXED_CHANNELS = 3,
};

// What a table adds to a channel before it is rounded down.
SIL_INLINE float sil_dither_threshold(int table) {
    static const float thresholds[SIL_UNDITHERED + 1] = {0.125F, 0.625F, 0.875F, 0.375F, 0.5F};
    return thresholds[table];
}

typedef struct sil_heatmap_palette {
    uint32_t words[SIL_UNDITHERED + 1][SIL_HEATMAP_SHADES];
    uint32_t wall;
    sil_pixel_order order;
} sil_heatmap_palette;

void sil_fill_palette(sil_heatmap_palette *palette, sil_pixel_order order);

// How species make one channel. A channel's light is the square of its value, and its darkness is 1
// less that. At level t a species has risen to t * (slope + (1 - slope) * t), and takes away the
// square of that, times `strength`, of the darkness that is left.
typedef struct sil_channel_mix {
    float darkness; // Of an empty cell.
    float slope[SIL_MAX_SPECIES], strength[SIL_MAX_SPECIES];
} sil_channel_mix;

typedef struct sil_species_mix {
    sil_channel_mix channels[SIL_MIXED_CHANNELS];
    size_t count;
} sil_species_mix;

sil_species_mix sil_make_species_mix(const sil_species *species, size_t count);

// Starts as zeros.
typedef struct sil_heatmap_painter {
    sil_heatmap_palette palette;
    bool has_palette;
    sil_scratch shades, firsts, rows, walls, species_rows;
} sil_heatmap_painter;

// The pixels of `clip` that the field covers, or under a view that is not upright, the box of them.
sil_pixel_box sil_heatmap_box(const sil_field *field, sil_view view, sil_pixel_box clip);

typedef struct sil_heatmap {
    const sil_field *field;
    size_t species; // Or SIL_ALL_SPECIES.
    sil_view view;
    sil_heatmap_style style;
    sil_pixel_box box; // From sil_heatmap_box, and not empty.
} sil_heatmap;

// Fails when out of memory.
bool sil_paint_heatmap(sil_heatmap_painter *painter, const sil_host *host,
                       const sil_heatmap *heatmap, const sil_target *target);

void sil_release_heatmap_painter(sil_heatmap_painter *painter, const sil_host *host);

// log2(1 + concentration / faintest), to within 2e-4. The polynomial is exact at both ends of an
// octave, so the result has no steps.
SIL_INLINE wf sil_heatmap_octaves(wf concentration) {
    const wf ratio = wf_mul(concentration, wf_set((float)(1 / SIL_HEATMAP_FAINTEST)));
    const wi bits = wf_to_bits(wf_add(ratio, wf_set(1)));
    const wf whole = wf_from_int(wi_sub(wi_shr(bits, 23), wi_set(127)));
    const wf t = wf_mul(wf_from_int(wi_and(bits, wi_set(0x7fffff))), wf_set(0x1p-23F));
    wf bulge = wf_add(wf_mul(t, wf_set(0.0821F)), wf_set(-0.2397F));
    bulge = wf_add(wf_mul(t, bulge), wf_set(0.4387F));
    return wf_add(whole, wf_add(t, wf_mul(wf_mul(t, wf_sub(wf_set(1), t)), bulge)));
}

SIL_INLINE wf sil_heatmap_levels(wf concentration) {
    const float top = (float)SIL_HEATMAP_TOP;
    return wf_div(sil_heatmap_octaves(wf_confine(concentration, 0, top)),
                  sil_heatmap_octaves(wf_set(top)));
}

// The cubic B-spline's weights for four values, at `t` from the second to the third.
SIL_INLINE void sil_spline_weights(wf t, wf weights[SIL_SPLINE_TAPS]) {
    const wf one = wf_set(1);
    const wf ways[2] = {t, wf_sub(one, t)};
    for (int i = 0; i < 2; i++) {
        const wf square = wf_mul(ways[i], ways[i]);
        weights[3 - 3 * i] = wf_div(wf_mul(square, ways[i]), wf_set(6));
        weights[1 + i] =
            wf_sub(wf_set(2.0F / 3), wf_mul(square, wf_sub(one, wf_mul(ways[i], wf_set(0.5F)))));
    }
}

// One axis of the grid, along a row of pixels under a view that is not upright.
typedef struct sil_turned_axis {
    float start, step; // Pixel i is at `start` + i * `step`, whose whole part is its first tap.
    float last;        // The last tap that can be a first.
} sil_turned_axis;

// The first tap of each of `pixels`, and the weights of all four.
SIL_INLINE wi sil_turned_taps(sil_turned_axis axis, bool smooth, wf pixels,
                              wf weights[SIL_SPLINE_TAPS]) {
    const wf position = wf_add(wf_set(axis.start), wf_mul(pixels, wf_set(axis.step)));
    const wi first = wf_truncate(wf_confine(position, 0, axis.last));
    if (smooth) {
        sil_spline_weights(wf_confine(wf_sub(position, wf_from_int(first)), 0, 1), weights);
    } else {
        weights[0] = wf_set(1);
        weights[1] = weights[2] = weights[3] = wf_set(0);
    }
    return first;
}

// The pixels of such a row that lie in the field.
typedef struct sil_turned_row {
    sil_turned_axis across, down;
    bool smooth;
    const float *shades;
    const uint8_t *solid;  // For each shade, whether a wall is there; NULL without walls.
    size_t stride;         // Between rows of both.
    size_t channel_stride; // From red to green to blue, or 0 for shades.
    const sil_heatmap_palette *palette;
    int tables[2]; // For even and odd pixels.
    int count;
    uint8_t *pixels;
} sil_turned_row;

// Counts are rounded up to whole vectors, except for the pixels that are painted.
typedef struct sil_heatmap_kernels {
    // Concentrations become shades, in place.
    void (*shade)(float *values, int count);
    // Pixel i mixes the four shades from `firsts[i]` on, by entry i of four rows of `weights`.
    void (*stretch)(const float *shades, const uint32_t *firsts, const float *weights, int count,
                    float *row);
    // Mixes four rows and looks the colours up, for even and odd pixels in the given tables.
    void (*paint)(const float *const rows[SIL_SPLINE_TAPS], const float weights[SIL_SPLINE_TAPS],
                  const sil_heatmap_palette *palette, const int tables[2], int count,
                  uint8_t *pixels);
    void (*paint_turned)(const sil_turned_row *row);
    // A row of shades from 0 to `top` for each species, `stride` apart, becomes three channels from
    // 0 to 255.
    void (*mix)(const sil_species_mix *mix, const float *shades, size_t stride, float top,
                int count, float *channels, size_t channel_stride);
    // As `paint`, for rows of red that have their green and blue `channel_stride` further on.
    void (*paint_mixed)(const float *const rows[SIL_SPLINE_TAPS], size_t channel_stride,
                        const float weights[SIL_SPLINE_TAPS], sil_pixel_order order,
                        const int tables[2], int count, uint8_t *pixels);
} sil_heatmap_kernels;

SIL_DECLARE_KERNELS(sil_heatmap_kernels, sil_heatmap)

// One row of pixels, with the taps that `stretch` and `paint` were given for it.
typedef struct sil_walled_row {
    const float *shades;   // The first of its four rows of shades.
    const uint8_t *solid;  // For each of those shades, whether a wall is there.
    size_t stride;         // Between rows of both.
    size_t channel_stride; // From red to green to blue, or 0 for shades.
    const uint32_t *firsts;
    const float *across, *down; // Weights.
    size_t across_stride;
    const sil_heatmap_palette *palette;
    const int *tables;
    int count;
    uint8_t *pixels;
} sil_walled_row;

// Repaints the pixels that lie in a wall or next to one.
void sil_paint_walls(const sil_walled_row *row);
void sil_paint_turned_walls(const sil_turned_row *row);

#endif
