// Painting a field on a target.
#ifndef SIL_DRAW_HEATMAP_H
#define SIL_DRAW_HEATMAP_H

#include "core/dispatch.h"
#include "draw/pixels.h"
#include "draw/scratch.h"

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

#endif
