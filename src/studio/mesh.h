// The panels' triangles, painted with the ink: the same on both screens, and quick without a GPU.
#ifndef SIL_STUDIO_MESH_H
#define SIL_STUDIO_MESH_H

#include "window/hud/ink.h"

// Laid out as ImGui's.
typedef struct sil_mesh_vertex {
    sil_vec2 position, uv;
    sil_rgba8 color;
} sil_mesh_vertex;

typedef struct sil_mesh {
    const sil_mesh_vertex *vertices;
    const uint16_t *indices; // Three for each triangle.
    size_t index_count;
    const sil_image *texture;
    float scale;     // Pixels for a unit of `position` and `clip`.
    sil_bounds clip; // It may reach beyond the target.
} sil_mesh;

// The ink's target is BGRA. A pixel is covered if its centre is, and so only once along a shared
// edge. Only upright rectangles show a picture: other triangles take their first vertex's texel.
void sil_ink_mesh(const sil_ink *ink, const sil_mesh *mesh);

#endif
