// A stamp is a quad made ready for the rasteriser.
#ifndef SIL_DRAW_STAMP_H
#define SIL_DRAW_STAMP_H

#include "core/dispatch.h"
#include "draw/pixels.h"
#include "draw/texture.h"

// Black is this dark, so that layers of it never lead to subnormal numbers, which are slow.
#define SIL_DARKEST 1e-9F

typedef struct sil_stamp {
    // Point p is at (dot(across, p - centre), dot(down, p - centre)) in the sprite, which runs
    // from -1 to 1 both ways.
    sil_vec2 centre, across, down;
    sil_color color;
    sil_pixel_box box; // The pixels that it may change.
    const sil_mip *mip;
    bool additive;
    bool clipped; // It would show outside its box.
} sil_stamp;

// What a run of quads is drawn with.
typedef struct sil_stamp_source {
    const sil_texture *texture;
    sil_pixel_box clip, picture;
} sil_stamp_source;

typedef struct sil_stamp_kernels {
    // For each quad that can show, in order, writes a stamp and the ranges of tiles that it meets.
    // Returns how many. The arrays need room for every quad.
    int (*make)(const sil_quads *quads, const sil_stamp_source *brush, sil_stamp *stamps,
                uint32_t *row_ranges, uint32_t *column_ranges);
} sil_stamp_kernels;

SIL_DECLARE_KERNELS(sil_stamp_kernels, sil_stamp)

#endif
