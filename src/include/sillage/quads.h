// Particles as textured quads, for any renderer.
#ifndef SILLAGE_QUADS_H
#define SILLAGE_QUADS_H

#include "sillage/system.h"

#ifdef __cplusplus
extern "C" {
#endif

/// From the world to a renderer's coordinates, as any 2 × 3 matrix:
///     x' = scale.x * x + shear.x * y + origin.x
///     y' = shear.y * x + scale.y * y + origin.y
typedef struct sil_view {
    sil_vec2 origin;
    sil_vec2 scale; ///< y is negative for pixels that count from the top.
    sil_vec2 shear; ///< 0 for a camera that is upright.
} sil_view;

/// The view that leaves coordinates in world units.
sil_view sil_default_view(void);

/// For a game that counts in pixels, with y down: pixel (0, 0) is the world's origin. Give the
/// library `sil_view_to_world` of your positions, and your clockwise angles negated.
sil_view sil_pixel_view(float pixels_per_unit);

/// The largest view, centred and of true aspect, that shows all of `world` inside `pixels`, which
/// count from the top left.
sil_view sil_fit_view(sil_bounds world, sil_bounds pixels);

/// A camera that has `centre` of the world in the middle of `pixels`, which count from the top
/// left. It is turned counter-clockwise by `degrees`, so the world appears turned clockwise.
sil_view sil_camera_view(sil_vec2 centre, float degrees, float pixels_per_unit, sil_bounds pixels);

sil_vec2 sil_world_to_view(sil_view view, sil_vec2 point);
sil_vec2 sil_view_to_world(sil_view view, sil_vec2 point);

/// Whether any part of a rectangle of the world falls inside `pixels`.
bool sil_view_shows(sil_view view, sil_bounds pixels, sil_bounds world);

/// The same for `sil_get_bounds`. A system that is not visible need not be drawn.
bool sil_is_visible(const sil_system *system, sil_view view, sil_bounds pixels);

/// One block of particles as quads. Quad i is vertices 4i to 4i + 3: the sprite's top left, top
/// right, bottom right and bottom left. Aligned to 64 bytes it fills fastest.
typedef struct sil_quads {
    sil_vec2 positions[4 * SIL_BLOCK_SIZE];
    sil_rgba8 colors[4 * SIL_BLOCK_SIZE];   ///< Straight alpha; they multiply the sprite.
    sil_vec2 frame_uvs[4 * SIL_BLOCK_SIZE]; ///< Where `uvs` may lead; read that instead.
    /// The blended particles behind the quads, in the system's style, with unrounded colours,
    /// without velocities, and with frames only for a flipbook.
    sil_block particles;
    const sil_vec2 *uvs; ///< One for each vertex; (0, 0) is the sprite's top left.
    const char *sprite;  ///< The descriptor's, valid until the system next plays.
    sil_blend blend;
    int count; ///< Quads.
    /// 0 where each particle is one parallelogram. For ribbons, the quads in each strip, head
    /// first. A block of a trail is one strip.
    int segments;
    sil_filter filter;
    bool continues_head, continues_tail; ///< The strip goes on there, in another block.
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
