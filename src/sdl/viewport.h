// A renderer's viewport in real pixels, for a texture that the canvas paints and that covers it.
#ifndef SIL_SDL_VIEWPORT_H
#define SIL_SDL_VIEWPORT_H

#include <SDL.h>
#include <math.h>

#include "sillage/sdl.h"

typedef struct sil_viewport {
    int width, height;
    sil_view view;   // From the world to those pixels.
    SDL_FRect place; // Of the texture, in the renderer's coordinates.
} sil_viewport;

static inline sil_viewport sil_get_viewport(SDL_Renderer *renderer, sil_view view) {
    SDL_Rect units;
    sil_vec2 scale;
    SDL_RenderGetViewport(renderer, &units);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    const float width = fminf(ceilf((float)units.w * scale.x), SIL_MAX_CANVAS_SIDE);
    const float height = fminf(ceilf((float)units.h * scale.y), SIL_MAX_CANVAS_SIDE);
    return (sil_viewport){.width = (int)width,
                          .height = (int)height,
                          .view = {.origin = {view.origin.x * scale.x, view.origin.y * scale.y},
                                   .scale = {view.scale.x * scale.x, view.scale.y * scale.y},
                                   .shear = {view.shear.x * scale.x, view.shear.y * scale.y}},
                          .place = {0, 0, width / scale.x, height / scale.y}};
}

#endif
