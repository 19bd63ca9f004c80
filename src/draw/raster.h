// The CPU rasteriser, which draws quads in three stages:
//
// 1. Each quad becomes a stamp: its position, colour and copy of the sprite, in the form that the
//    inner loop wants (stamp_kernel.c). A quad of a ribbon becomes a segment instead (segment.c).
// 2. The picture is cut into tiles, and each tile finds the stamps that meet it (stamp_queue.c).
// 3. A tile is loaded as floats, has its stamps drawn on it in order, and is stored again
//    (tile_kernel.c, blend_kernel.c, nearest_kernel.c and segment_kernel.c). Tiles are independent,
//    so threads share them out.
#ifndef SIL_DRAW_RASTER_H
#define SIL_DRAW_RASTER_H

#include "core/dispatch.h"
#include "draw/pixels.h"
#include "draw/texture.h"
#include "particles/desc/desc.h"

// Black is this dark, so that layers of it never lead to subnormal numbers, which are slow.
#define SIL_DARKEST 1e-9F

typedef struct sil_stamp {
    // Point p is at (dot(across, p - centre), dot(down, p - centre)) in the sprite, which runs
    // from -1 to 1 both ways.
    sil_vec2 centre, across, down;
    sil_color color;
    sil_pixel_box box; // The pixels that it may change.
    const sil_mip *mip;
    uint8_t blend; // A `sil_blend`.
    bool nearest;
    bool clipped; // It would show outside its box.
} sil_stamp;

// What all stamps of these quads have in common. A blend that has no name is drawn as alpha.
SIL_INLINE sil_stamp sil_stamp_style(const sil_quads *quads) {
    const bool is_named = (unsigned)quads->blend <= SIL_BLEND_PREMULTIPLIED;
    return (sil_stamp){.blend = (uint8_t)(is_named ? quads->blend : SIL_BLEND_ALPHA),
                       .nearest = quads->filter == SIL_FILTER_NEAREST};
}

// What a run of quads is drawn with.
typedef struct sil_stamp_source {
    const sil_texture *texture;
    sil_pixel_box clip, picture;
} sil_stamp_source;

typedef struct sil_stamp_kernels {
    // For each quad that can show, in order, writes a stamp and the ranges of tiles that it meets.
    // Returns how many. The arrays need room for every quad.
    int (*make)(const sil_quads *quads, const sil_stamp_source *source, sil_stamp *stamps,
                uint32_t *row_ranges, uint32_t *column_ranges);
} sil_stamp_kernels;

SIL_DECLARE_KERNELS(sil_stamp_kernels, sil_stamp)

// A tile is small enough to stay in the cache. It is stored as upright strips, 4 pixels wide, each
// row by row. One vector then holds a compact patch of pixels, such as 4 by 2 with AVX2's 8 lanes,
// so that few lanes are wasted on a small quad.
enum {
    SIL_TILE_WIDTH = 128,
    SIL_TILE_HEIGHT = 128,
    SIL_TILE_PIXELS = SIL_TILE_WIDTH * SIL_TILE_HEIGHT,
    SIL_STRIP_WIDTH = 4,
    SIL_STRIP_PIXELS = SIL_STRIP_WIDTH * SIL_TILE_HEIGHT,
    SIL_TILE_STRIPS = SIL_TILE_WIDTH / SIL_STRIP_WIDTH,
    // The extra floats take a vector that runs past the end, and keep the planes in different cache
    // sets.
    SIL_PLANE_SIZE = SIL_TILE_PIXELS + 80,
};

typedef struct sil_tile {
    _Alignas(64) float planes[4][SIL_PLANE_SIZE]; // Premultiplied red, green and blue; alpha.
    sil_pixel_box box;
    bool keeps_alpha; // Otherwise the picture is opaque and the alpha plane is unused.
} sil_tile;

// Packs a range of tile rows or columns, both ends included, into a word. The word 0 is an empty
// range.
SIL_INLINE wi sil_tile_range(wi first, wi last) {
    return wi_or(wi_sub(wi_set(0x7fff), first), wi_shl(wi_add(last, wi_set(1)), 16));
}

typedef struct sil_tile_kernels {
    void (*load)(sil_tile *tile, const sil_target *target);
    void (*store)(const sil_tile *tile, const sil_target *target);
    // Copies to `chosen`, in order, each of `values` whose range holds row or column `place`, and
    // returns how many. NULL values count from 0. Each array needs WF_MAX_LANES entries of slack.
    int (*choose)(const uint32_t *ranges, const uint32_t *values, int count, int place,
                  uint32_t *chosen);
} sil_tile_kernels;

SIL_DECLARE_KERNELS(sil_tile_kernels, sil_tile)

typedef struct sil_blend_kernels {
    // Draws the listed stamps, whose boxes all meet the tile.
    void (*draw)(sil_tile *tile, const sil_stamp *stamps, const uint32_t *list, int count);
} sil_blend_kernels;

SIL_DECLARE_KERNELS(sil_blend_kernels, sil_blend)

typedef struct sil_nearest_kernels {
    // The stamp's box meets the tile.
    void (*draw)(sil_tile *tile, const sil_stamp *stamp);
} sil_nearest_kernels;

SIL_DECLARE_KERNELS(sil_nearest_kernels, sil_nearest)

// A thinner ribbon would fall between pixel centres, so it is widened and fades to match.
#define SIL_LEAST_HALF_WIDTH 0.5F

// A rib is a cut across a ribbon, and a segment is the quad between two ribs. Neighbouring segments
// hold exact copies of the rib between them, so they agree on which of them each pixel belongs to.
typedef struct sil_rib {
    sil_vec2 centre;
    sil_vec2 normal; // A unit vector along the cut, within a right angle of its neighbours'.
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

// A segment also has a stamp, to keep its place in the order. That holds only a box, a blend
// mode and a filter, and is told from others by its NULL `mip`.
typedef struct sil_segment {
    sil_rib ribs[2];
    sil_band bands[2]; // Each contains every pixel that the segment may change.
    float down;        // 1 where the normals point to the sprite's bottom, else -1.
} sil_segment;

// Where a run of segments goes. Each array needs room for every quad.
typedef struct sil_segment_list {
    sil_segment *segments;
    sil_stamp *stamps;
    uint32_t *row_ranges, *column_ranges;
} sil_segment_list;

// Writes a segment for each quad of the ribbons that can show, in order, and returns how many.
int sil_make_segments(const sil_quads *quads, const sil_stamp_source *source,
                      sil_segment_list list);

typedef struct sil_segment_kernels {
    // The stamp's box meets the tile.
    void (*draw)(sil_tile *tile, const sil_stamp *stamp, const sil_segment *segment);
} sil_segment_kernels;

SIL_DECLARE_KERNELS(sil_segment_kernels, sil_segment)

#endif
