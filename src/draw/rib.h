// A rib is a cut across a ribbon or a trail, which the quads on both sides of it share.
#ifndef SIL_DRAW_RIB_H
#define SIL_DRAW_RIB_H

#include "sillage/quads.h"

typedef struct sil_rib {
    sil_vec2 top, bottom;
    sil_vec2 top_uv, bottom_uv;
} sil_rib;

static inline void sil_join_ribs(const sil_rib *restrict ahead, sil_rgba8 ahead_color,
                                 const sil_rib *restrict behind, sil_rgba8 behind_color, int quad,
                                 sil_quads *restrict quads) {
    sil_vec2 *const positions = quads->positions + 4 * (size_t)quad;
    sil_vec2 *const uvs = quads->frame_uvs + 4 * (size_t)quad;
    sil_rgba8 *const colors = quads->colors + 4 * (size_t)quad;
    positions[0] = behind->top;
    positions[1] = ahead->top;
    positions[2] = ahead->bottom;
    positions[3] = behind->bottom;
    uvs[0] = behind->top_uv;
    uvs[1] = ahead->top_uv;
    uvs[2] = ahead->bottom_uv;
    uvs[3] = behind->bottom_uv;
    colors[0] = colors[3] = behind_color;
    colors[1] = colors[2] = ahead_color;
}

#endif
