// A world's colliders in a texture, so that SDL's renderer shows the very pixels of the canvas.
// Only the part that has changed since the last frame is painted and uploaded again, and only the
// squares of pixels that hold a collider are drawn.
#ifndef SIL_SDL_COLLIDER_LAYER_H
#define SIL_SDL_COLLIDER_LAYER_H

#include "draw/colliders.h"
#include "sillage/sdl.h"

// Starts as zeros.
typedef struct sil_collider_layer {
    struct SDL_Texture *texture;
    sil_target target;
    sil_collider_painter painter;
    // For each square: what the texture shows, then what it should. One without colliders has 0,
    // and may hold any pixels.
    uint64_t *hashes;
} sil_collider_layer;

bool sil_draw_collider_layer(sil_collider_layer *layer, const sil_host *host,
                             struct SDL_Renderer *renderer, const sil_world *world, double seconds,
                             sil_view view, sil_error *error);

void sil_release_collider_layer(sil_collider_layer *layer, const sil_host *host);

#endif
