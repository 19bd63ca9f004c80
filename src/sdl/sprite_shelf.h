// A painter's textures, by the sprite names that descriptors hold.
#ifndef SIL_SDL_SPRITE_SHELF_H
#define SIL_SDL_SPRITE_SHELF_H

#include "sillage/sdl.h"

typedef struct sil_shelved_sprite sil_shelved_sprite;

typedef struct sil_sprite_shelf {
    const sil_host *host;
    struct SDL_Renderer *renderer;
    sil_shelved_sprite *first;
} sil_sprite_shelf;

void sil_clear_shelf(sil_sprite_shelf *shelf);

// Replaces any sprite of that name. `path` is where the image came from, or empty.
bool sil_shelve_sprite(sil_sprite_shelf *shelf, const char *name, const char *path,
                       const sil_image *image, sil_error *error);

// Does nothing for a built-in name, or one whose sprite came from no file.
bool sil_shelve_sprite_file(sil_sprite_shelf *shelf, const char *name, const char *directory,
                            sil_error *error);

// A built-in sprite is made when it is first asked for.
struct SDL_Texture *sil_get_shelved_texture(sil_sprite_shelf *shelf, const char *name,
                                            sil_error *error);

#endif
