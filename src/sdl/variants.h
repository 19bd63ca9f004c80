// The textures that are made from a sprite's pixels on demand: premultiplied, and recoloured.
#ifndef SIL_SDL_VARIANTS_H
#define SIL_SDL_VARIANTS_H

#include "sdl/sprite_cache.h"

// The sprite's own texture if that serves. Any other is valid until the next call.
struct SDL_Texture *sil_get_variant(sil_sprite_cache *cache, struct SDL_Renderer *renderer,
                                    sil_cached_sprite *sprite, sil_color recolor,
                                    bool is_premultiplied, sil_error *error);

#endif
