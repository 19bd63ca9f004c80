// Making SDL's textures, and leaving the game's as they were.
#ifndef SIL_SDL_TEXTURE_H
#define SIL_SDL_TEXTURE_H

#include <SDL.h>

#include "sillage/base.h"

// As `sil_sdl_create_texture`. Premultiplied texels need no colour where they are clear.
SDL_Texture *sil_upload_texture(SDL_Renderer *renderer, const sil_image *image, bool is_straight,
                                sil_error *error);

// `to` may be `from`.
void sil_premultiply(const sil_rgba8 *from, size_t count, sil_rgba8 *to);

typedef struct sil_texture_modes {
    SDL_BlendMode blend;
    sil_rgba8 color; // SDL's software renderer changes it when it draws a quad.
} sil_texture_modes;

sil_texture_modes sil_get_texture_modes(SDL_Texture *texture);
void sil_set_texture_modes(SDL_Texture *texture, sil_texture_modes modes);

SDL_ScaleMode sil_get_scale_mode(SDL_Texture *texture);
// Costs nothing if the texture has that mode already.
void sil_set_scale_mode(SDL_Renderer *renderer, SDL_Texture *texture, SDL_ScaleMode mode);

bool sil_is_software_renderer(SDL_Renderer *renderer);

#endif
