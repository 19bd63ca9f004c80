// The kernel that turns blended particles into vertices.
#ifndef SIL_DRAW_QUADS_KERNEL_H
#define SIL_DRAW_QUADS_KERNEL_H

#include "core/dispatch.h"
#include "sillage/quads.h"

typedef struct sil_quad_kernels {
    // Fills the positions and colours from `quads->particles`.
    void (*make_vertices)(sil_view view, bool is_turned, sil_quads *quads);
    // Fills `frame_uvs` from their frames.
    void (*make_uvs)(const sil_flipbook *flipbook, sil_quads *quads);
} sil_quad_kernels;

SIL_DECLARE_KERNELS(sil_quad_kernels, sil_quad)

#endif
