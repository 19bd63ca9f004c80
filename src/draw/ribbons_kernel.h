// The kernel that turns the points of ribbons into strips of quads.
#ifndef SIL_DRAW_RIBBONS_KERNEL_H
#define SIL_DRAW_RIBBONS_KERNEL_H

#include "draw/vertices.h"
#include "particles/sample/sample.h"

typedef struct sil_ribbon_kernels {
    // `widen` multiplies each width; below 0 it also turns the sprite over.
    void (*make_ribbons)(const sil_desc *desc, const sil_ribbon_points *points,
                         const sil_view *view, const sil_block *heads, float widen,
                         const sil_vertices *to);
} sil_ribbon_kernels;

SIL_DECLARE_KERNELS(sil_ribbon_kernels, sil_ribbon)

#endif
