// The painter, for the files that make it up and for the window.
#ifndef SIL_SDL_PAINTER_H
#define SIL_SDL_PAINTER_H

#include "sdl/collider_layer.h"
#include "sdl/heatmap_layer.h"
#include "sdl/sprite_cache.h"
#include "sillage/batcher.h"

struct sil_sdl_painter {
    sil_host host;
    struct SDL_Renderer *renderer;
    sil_batcher *batcher;
    sil_sprite_cache sprites;    // By the names that descriptors hold.
    sil_cached_sprite *stand_in; // Unless NULL, it is drawn whatever the emitter names.
    const sil_system *system;    // That the batcher is being given.
    sil_rgba8 *premultiplied;    // The colours of one batch.
    uint16_t *separated;         // Indices for the software renderer, made when first needed.
    sil_error failure;           // The first since the last flush. Nothing more is added.
    uint64_t draw_count;
    sil_heatmap_layer heatmap;
    sil_collider_layer colliders;
};

// The sprite of that name. One that is built in is uploaded now.
sil_cached_sprite *sil_find_painter_sprite(sil_sdl_painter *painter, const char *name,
                                           sil_error *error);

// Copies the image, and the atlas unless it is NULL, in place of any sprite of that name. `path` is
// the file that they came from, or NULL.
sil_cached_sprite *sil_add_painter_sprite(sil_sdl_painter *painter, const char *name,
                                          const char *path, const sil_image *image,
                                          const sil_atlas *atlas, sil_error *error);

// Adds an emitter, in order, to what `sil_sdl_draw_queue` will draw. Its sprite is of another
// cache, and the painter copies it on first use.
bool sil_add_emitter_with(sil_sdl_painter *painter, const sil_system *system, int emitter,
                          float alpha, sil_view view, const sil_sprite *sprite, sil_error *error);

#endif
