// Where a block's quads are written: into a `sil_quads`, or straight into a batch.
#ifndef SIL_DRAW_VERTICES_H
#define SIL_DRAW_VERTICES_H

#include "sillage/quads.h"

#include <string.h>

// Each array has four values a quad, and room for a whole number of vectors of quads.
typedef struct sil_vertices {
    sil_vec2 *positions, *uvs;
    sil_rgba8 *colors;
} sil_vertices;

static inline sil_vertices sil_vertices_of(sil_quads *quads) {
    return (sil_vertices){quads->positions, quads->frame_uvs, quads->colors};
}

// A rib is a cut across a ribbon or a trail, which the quads on both sides of it share.
typedef struct sil_rib {
    sil_vec2 top, bottom;
    sil_vec2 top_uv, bottom_uv;
} sil_rib;

// Makes quad `index` between two ribs. Compilers make much slower code of assignments here.
static inline void sil_join_ribs(const sil_rib *ahead, const sil_rgba8 *ahead_color,
                                 const sil_rib *behind, const sil_rgba8 *behind_color, size_t index,
                                 sil_vertices to) {
    const char *const both = (const char *)ahead;
    memcpy(to.positions + 4 * index, &behind->top, sizeof(sil_vec2));
    memcpy(to.positions + 4 * index + 1, both + offsetof(sil_rib, top), 2 * sizeof(sil_vec2));
    memcpy(to.positions + 4 * index + 3, &behind->bottom, sizeof(sil_vec2));
    memcpy(to.uvs + 4 * index, &behind->top_uv, sizeof(sil_vec2));
    memcpy(to.uvs + 4 * index + 1, both + offsetof(sil_rib, top_uv), 2 * sizeof(sil_vec2));
    memcpy(to.uvs + 4 * index + 3, &behind->bottom_uv, sizeof(sil_vec2));
    for (size_t corner = 0; corner < 4; corner++) {
        memcpy(to.colors + 4 * index + corner,
               corner == 1 || corner == 2 ? ahead_color : behind_color, sizeof(sil_rgba8));
    }
}

#endif
