// The heatmap on an SDL renderer: the canvas paints it into a texture.
#ifndef SIL_SDL_HEATMAP_LAYER_H
#define SIL_SDL_HEATMAP_LAYER_H

#include "sillage/sdl.h"

// Starts zeroed.
typedef struct sil_heatmap_layer {
    sil_canvas *canvas;
    struct SDL_Texture *texture;
    int width, height;
} sil_heatmap_layer;

void sil_release_heatmap_layer(sil_heatmap_layer *heatmap);

bool sil_draw_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host,
                            struct SDL_Renderer *renderer, const sil_field *field, sil_view view,
                            sil_heatmap_style style, sil_error *error);

#endif
