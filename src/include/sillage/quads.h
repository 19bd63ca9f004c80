// Particles as textured quads, for any renderer.
#ifndef SILLAGE_QUADS_H
#define SILLAGE_QUADS_H

#include "sillage/system.h"

#ifdef __cplusplus
extern "C" {
#endif

/// From the world to a renderer's coordinates: origin + scale * point, on each axis.
typedef struct sil_view {
    sil_vec2 origin;
    sil_vec2 scale; ///< y is negative for pixels that count from the top.
} sil_view;

/// The view that leaves coordinates in world units.
sil_view sil_default_view(void);

/// For a game that counts in pixels, with y down: pixel (0, 0) is the world's origin. Give the
/// library `sil_view_to_world` of your positions, and your clockwise angles negated.
sil_view sil_pixel_view(float pixels_per_unit);

/// The largest view, centred and of true aspect, that shows all of `world` inside `pixels`, which
/// count from the top left.
sil_view sil_fit_view(sil_bounds world, sil_bounds pixels);

sil_vec2 sil_world_to_view(sil_view view, sil_vec2 point);
sil_vec2 sil_view_to_world(sil_view view, sil_vec2 point);

/// One block of particles as quads. Quad i is vertices 4i to 4i + 3: the sprite's top left, top
/// right, bottom right and bottom left. Aligned to 64 bytes it fills fastest.
typedef struct sil_quads {
    sil_vec2 positions[4 * SIL_BLOCK_SIZE];
    sil_rgba8 colors[4 * SIL_BLOCK_SIZE];   ///< Straight alpha; they multiply the sprite.
    sil_vec2 frame_uvs[4 * SIL_BLOCK_SIZE]; ///< Where `uvs` may lead; read that instead.
    /// The blended particles behind the quads, with unrounded colours, without velocities, and with
    /// frames only for a flipbook.
    sil_block particles;
    const sil_vec2 *uvs; ///< One for each vertex; (0, 0) is the sprite's top left.
    const char *sprite;  ///< The descriptor's, valid until the system next plays.
    sil_blend blend;
    int count; ///< Quads.
    /// 0 where each particle is one parallelogram. For ribbons, the quads in each strip, head
    /// first.
    int segments;
} sil_quads;

/// Block `index` (below `sil_get_block_count`) as it is drawn `alpha` (0 to 1) of the way through
/// the last step. Returns `quads->count`.
int sil_build_quads(const sil_system *system, int index, float alpha, sil_view view,
                    sil_quads *quads);

/// The first of a sprite's `texels`, across or down, that belongs to cell `index` of a flipbook's
/// `count`: floor(index * texels / count). With `index` equal to `count`, it is `texels`.
int sil_flipbook_cell_start(uint32_t index, uint32_t count, int texels);

/// Writes `6 * quad_count` indices: two triangles for each quad.
void sil_fill_quad_indices(uint32_t *indices, size_t quad_count);

#ifdef __cplusplus
}
#endif

#endif
