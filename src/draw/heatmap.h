// Painting a field on a target.
//
// Each cell's concentration becomes a shade: a number from 0 to 1023 on a logarithmic scale. A
// pixel mixes the shades of the 4 by 4 cells around it, first across and then down, and looks its
// colour up in a palette. The four cells along one axis are the filter's taps.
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
};

typedef struct sil_heatmap_palette {
    uint32_t words[SIL_UNDITHERED + 1][SIL_HEATMAP_SHADES];
    uint32_t wall;
} sil_heatmap_palette;

void sil_fill_palette(sil_heatmap_palette *palette, sil_pixel_order order);

// The cubic B-spline's weights for four values, at `t` from the second to the third.
void sil_spline_weights(float t, float weights[SIL_SPLINE_TAPS]);

// Starts as zeros.
typedef struct sil_heatmap_painter {
    sil_heatmap_palette palette;
    bool has_palette;
    sil_pixel_order palette_order;
    sil_scratch shades, firsts, rows, walls;
} sil_heatmap_painter;

// The pixels of `clip` that the field covers.
sil_pixel_box sil_heatmap_box(const sil_field *field, sil_view view, sil_pixel_box clip);

typedef struct sil_heatmap {
    const sil_field *field;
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

// Counts are rounded up to whole vectors, except for the pixels that `paint` writes.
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
} sil_heatmap_kernels;

SIL_DECLARE_KERNELS(sil_heatmap_kernels, sil_heatmap)

// One row of pixels, with the taps that `stretch` and `paint` were given for it.
typedef struct sil_walled_row {
    const float *shades;  // The first of its four rows of shades.
    const uint8_t *solid; // For each of those shades, whether a wall is there.
    size_t stride;        // Between rows of both.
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

#endif
