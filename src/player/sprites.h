// The sprites that effects name, each loaded once.
#ifndef SIL_PLAYER_SPRITES_H
#define SIL_PLAYER_SPRITES_H

#include "sillage/canvas.h"
#include "sillage/io.h"

typedef struct sil_sprite {
    sil_image image;
    const sil_texture *texture; // For the canvas.
} sil_sprite;

typedef struct sil_sprites sil_sprites;

sil_sprites *sil_create_sprites(const sil_host *host, sil_error *error);

// A set that reads no file: it has the built-in sprites, and those that it is supplied with.
sil_sprites *sil_create_supplied_sprites(const sil_host *host, sil_error *error);

// Copies `image`. It replaces any sprite of that directory and name, whose life then ends.
bool sil_supply_sprite(sil_sprites *sprites, const char *directory, const char *name,
                       const sil_image *image, sil_error *error);

// Accepts NULL.
void sil_destroy_sprites(sil_sprites *sprites);

// An emitter's sprite, cut for its flipbook: a built-in one, or a file relative to `directory`. It
// lives as long as `sprites`. The message names the emitter and the key: put the effect's file
// before it.
const sil_sprite *sil_get_sprite(sil_sprites *sprites, const char *directory, const sil_desc *desc,
                                 sil_error *error);

enum { SIL_SPRITE_KEY_CAPACITY = (int)SIL_PATH_CAPACITY + (int)SIL_SPRITE_CAPACITY };

// A built-in sprite's name, or the path from which any other is read.
void sil_write_sprite_key(const char *directory, const char *name,
                          char key[SIL_SPRITE_KEY_CAPACITY]);

// Loads the sprite of every emitter.
bool sil_load_effect_sprites(sil_sprites *sprites, const sil_effect_file *file, sil_error *error);

// Loads the sprites of every system. In a scene of several, the message says which one failed.
bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error);

#endif
