// Repainting the pixels of a heatmap that lie in a wall or next to one.
#ifndef SIL_DRAW_HEATMAP_WALLS_H
#define SIL_DRAW_HEATMAP_WALLS_H

#include "draw/heatmap.h"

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

void sil_paint_walls(const sil_walled_row *row);

#endif
