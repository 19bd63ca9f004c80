// How much of each pixel some outlines enclose, exactly by area, for a band of rows.
#ifndef SIL_DRAW_COVERAGE_H
#define SIL_DRAW_COVERAGE_H

#include "draw/pixels.h"
#include "world/thing.h"

enum { SIL_BAND_ROWS = 32 };

// Each cell holds the change of coverage from the pixel to its left. They are whole numbers, so the
// sides of a closed outline cancel exactly, and outlines that share a side leave no seam.
typedef struct sil_coverage {
    sil_pixel_box box; // At most `SIL_BAND_ROWS` high.
    int64_t *cells;    // `sil_coverage_stride` for each row, and all 0 between paintings.
    int first[SIL_BAND_ROWS], end[SIL_BAND_ROWS]; // The cells of each row that may not be 0.
} sil_coverage;

SIL_INLINE size_t sil_coverage_stride(sil_pixel_box box) {
    return (size_t)(box.right - box.left) + 2;
}

// One side of an outline, in pixels. The inside is to the right of sides that go down the picture.
void sil_add_side(sil_coverage *coverage, sil_point from, sil_point to);

// Lays `color` over what the outlines enclose, and forgets them.
void sil_paint_coverage(sil_coverage *coverage, const sil_target *target, sil_rgba8 color);

#endif
