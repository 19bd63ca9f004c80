// The HUD on a GPU: painted in memory, of which only the touched tiles are sent and drawn.
#ifndef SIL_WINDOW_OVERLAY_H
#define SIL_WINDOW_OVERLAY_H

#include <SDL.h>

#include "window/hud/ink.h"

// Starts zeroed.
typedef struct sil_overlay {
    sil_ink ink;
    SDL_Texture *texture;
} sil_overlay;

// Gives `overlay->ink` a clear target of this size.
bool sil_begin_overlay(sil_overlay *overlay, SDL_Renderer *renderer, int width, int height,
                       sil_error *error);

bool sil_draw_overlay(sil_overlay *overlay, SDL_Renderer *renderer, sil_error *error);

// Leaves it zeroed.
void sil_free_overlay(sil_overlay *overlay);

#endif
