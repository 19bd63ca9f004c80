// The kernel that turns the points of ribbons into strips of quads.
#ifndef SIL_DRAW_RIBBONS_KERNEL_H
#define SIL_DRAW_RIBBONS_KERNEL_H

#include "particles/sample/sample.h"
#include "sillage/quads.h"

typedef struct sil_ribbon_kernels {
    // Fills the vertices and the count, from `quads->particles` and `points`. `widen` multiplies
    // each width; below 0 it also turns the sprite over.
    void (*make_ribbons)(const sil_desc *desc, const sil_ribbon_points *points,
                         const sil_view *view, float widen, sil_quads *quads);
} sil_ribbon_kernels;

SIL_DECLARE_KERNELS(sil_ribbon_kernels, sil_ribbon)

#endif
