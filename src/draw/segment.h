// A segment is one quad of a ribbon made ready for the rasteriser.
#ifndef SIL_DRAW_SEGMENT_H
#define SIL_DRAW_SEGMENT_H

#include "draw/tile.h"

// A thinner ribbon would fall between pixel centres, so it is widened and fades to match.
#define SIL_LEAST_HALF_WIDTH 0.5F

// A cut across a ribbon. The segments on both sides hold the same bits, so they agree on which of
// them each pixel belongs to.
typedef struct sil_rib {
    sil_vec2 centre;
    sil_vec2 normal; // A unit along the cut, within a right angle of its neighbours'.
    float half_width;
    float u; // From 0 to 1 within the frame.
    sil_color color;
    float from_head, from_tail; // In pixels.
    const sil_mip *mip;
} sil_rib;

// Relative to the centre of rib 0, the points where y - slope * x is from `low` to `high`.
typedef struct sil_band {
    float slope, low, high;
} sil_band;

// Its stamp has a box and a blend mode, and a NULL `mip`.
typedef struct sil_segment {
    sil_rib ribs[2];
    sil_band bands[2]; // Each holds all that it may change.
    float down;        // 1 where the normals point to the sprite's bottom, else -1.
} sil_segment;

// Where a run of segments goes. Each array needs room for every quad.
typedef struct sil_segment_list {
    sil_segment *segments;
    sil_stamp *stamps;
    uint32_t *row_ranges, *column_ranges;
} sil_segment_list;

// Writes the quads of the strips that can show, in order, and returns how many.
int sil_make_segments(const sil_quads *quads, const sil_stamp_source *brush, sil_segment_list list);

typedef struct sil_segment_kernels {
    // The stamp's box meets the tile.
    void (*draw)(sil_tile *tile, const sil_stamp *stamp, const sil_segment *segment);
} sil_segment_kernels;

SIL_DECLARE_KERNELS(sil_segment_kernels, sil_segment)

#endif
