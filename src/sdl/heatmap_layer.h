// The heatmap on an SDL renderer: the canvas paints it into a texture, and paints again only when
// the field or the view has changed.
#ifndef SIL_SDL_HEATMAP_LAYER_H
#define SIL_SDL_HEATMAP_LAYER_H

#include "draw/pixels.h"
#include "sillage/sdl.h"

// All that decides the texture's pixels, apart from the field's cells, walls and species.
typedef struct sil_heatmap_key {
    sil_view view;
    sil_bounds world;
    int32_t columns, rows;
    sil_heatmap_style style;
    bool has_walls, is_opaque;
    size_t first_species, species_count; // Those shown. None if the field names none.
} sil_heatmap_key;

// Starts zeroed.
typedef struct sil_heatmap_layer {
    sil_canvas *canvas;
    struct SDL_Texture *texture;
    int width, height;
    sil_heatmap_key shown;             // Zeroed if it is not known.
    sil_scratch cells, walls, species; // Copies of those shown.
} sil_heatmap_layer;

void sil_release_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host);

bool sil_draw_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host,
                            struct SDL_Renderer *renderer, const sil_field *field, size_t species,
                            sil_view view, sil_heatmap_style style, sil_error *error);

#endif
