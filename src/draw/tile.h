// A tile is a piece of the picture in floats, small enough to stay in cache while it is drawn on.
#ifndef SIL_DRAW_TILE_H
#define SIL_DRAW_TILE_H

#include "core/dispatch.h"
#include "draw/stamp.h"

// Pixels are stored in upright strips, each row by row. A vector is then a compact patch, which
// wastes few lanes on small quads.
enum {
    SIL_TILE_WIDTH = 128,
    SIL_TILE_HEIGHT = 128,
    SIL_TILE_PIXELS = SIL_TILE_WIDTH * SIL_TILE_HEIGHT,
    SIL_STRIP_WIDTH = 4,
    SIL_STRIP_PIXELS = SIL_STRIP_WIDTH * SIL_TILE_HEIGHT,
    SIL_TILE_STRIPS = SIL_TILE_WIDTH / SIL_STRIP_WIDTH,
    // Room for a vector that overhangs, and a shift of the planes against each other in the cache.
    SIL_PLANE_SIZE = SIL_TILE_PIXELS + 80,
};

typedef struct sil_tile {
    _Alignas(64) float planes[4][SIL_PLANE_SIZE]; // Premultiplied red, green and blue; alpha.
    sil_pixel_box box;
    bool keeps_alpha; // Otherwise the picture is opaque and the alpha plane is unused.
} sil_tile;

// A range of tile rows or columns, both ends included. Range 0 is empty.
SIL_INLINE wi sil_tile_range(wi first, wi last) {
    return wi_or(wi_sub(wi_set(0x7fff), first), wi_shl(wi_add(last, wi_set(1)), 16));
}

typedef struct sil_tile_kernels {
    void (*load)(sil_tile *tile, const sil_target *target);
    void (*store)(const sil_tile *tile, const sil_target *target);
    // Copies to `chosen`, in order, each of `values` whose range holds `place`, and returns how
    // many. NULL values count from 0. Each array needs WF_MAX_LANES entries of slack.
    int (*choose)(const uint32_t *ranges, const uint32_t *values, int count, int place,
                  uint32_t *chosen);
} sil_tile_kernels;

SIL_DECLARE_KERNELS(sil_tile_kernels, sil_tile)

typedef struct sil_blend_kernels {
    // Draws the listed stamps, whose boxes all meet the tile.
    void (*draw)(sil_tile *tile, const sil_stamp *stamps, const uint32_t *list, int count);
} sil_blend_kernels;

SIL_DECLARE_KERNELS(sil_blend_kernels, sil_blend)

#endif
