// The HUD on a GPU: painted in memory, of which the touched tiles are drawn, and only those
// that have changed are sent.
#ifndef SIL_WINDOW_OVERLAY_H
#define SIL_WINDOW_OVERLAY_H

#include <SDL.h>

#include "window/hud/ink.h"

// Starts zeroed.
typedef struct sil_overlay {
    sil_ink ink;
    SDL_Texture *texture;
    sil_target sent;            // The ink's pixels as they were when each tile was last sent.
    bool *is_sent, *is_changed; // For each tile.
} sil_overlay;

// Gives `overlay->ink` a clear target of this size.
bool sil_begin_overlay(sil_overlay *overlay, SDL_Renderer *renderer, int width, int height,
                       sil_error *error);

bool sil_draw_overlay(sil_overlay *overlay, SDL_Renderer *renderer, sil_error *error);

// Leaves it zeroed.
void sil_free_overlay(sil_overlay *overlay);

#endif
