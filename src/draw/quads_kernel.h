// The kernel that turns blended particles into vertices.
#ifndef SIL_DRAW_QUADS_KERNEL_H
#define SIL_DRAW_QUADS_KERNEL_H

#include "core/dispatch.h"
#include "draw/vertices.h"

// How a particle's sample becomes its four corners.
typedef struct sil_placement {
    const sil_view *view;
    sil_vec2 factors; // The style's scale and mirrors. The particles' centres already have them.
    sil_vec2 pivot;
    bool is_turned;
} sil_placement;

typedef struct sil_quad_kernels {
    void (*recolor)(sil_color recolor, sil_block *particles);
    void (*tint)(sil_color factors, sil_block *particles);
    // Multiplies red, green and blue by the ramps that have already faded the alpha.
    void (*fade_light)(float inverse_fade_in, float inverse_fade_out, sil_block *particles);
    // Fills the positions and colours.
    void (*make_vertices)(const sil_placement *placement, const sil_block *particles,
                          const sil_vertices *to);
    void (*make_uvs)(const sil_flipbook *flipbook, const sil_block *particles, sil_vec2 *uvs);
} sil_quad_kernels;

SIL_DECLARE_KERNELS(sil_quad_kernels, sil_quad)

#endif
