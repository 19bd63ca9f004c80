// The sprites that effects name, each loaded once.
#ifndef SIL_PLAYER_SPRITES_H
#define SIL_PLAYER_SPRITES_H

#include "sdl/sprite_cache.h"
#include "sillage/io.h"

typedef struct sil_sprites sil_sprites;

sil_sprites *sil_create_sprites(const sil_host *host, sil_error *error);

// A set that reads no file: it has the built-in sprites, and those that it is supplied with.
sil_sprites *sil_create_supplied_sprites(const sil_host *host, sil_error *error);

// Copies the image and the atlas's text. It replaces, and frees, any sprite of that directory and
// name.
bool sil_supply_sprite(sil_sprites *sprites, const char *directory, const char *name,
                       const sil_sprite *sprite, sil_error *error);

// Accepts NULL.
void sil_destroy_sprites(sil_sprites *sprites);

// An emitter's sprite, ready for its flipbook: a built-in one, or a file relative to `directory`.
// It lives as long as `sprites`. The message names the emitter, but not the effect's file.
const sil_sprite *sil_get_sprite(sil_sprites *sprites, const char *directory, const sil_desc *desc,
                                 sil_error *error);

// Loads the sprite of every emitter.
bool sil_load_effect_sprites(sil_sprites *sprites, const sil_effect_file *file, sil_error *error);

// The image of an emitter whose shape is one. It lives as long as `sprites`.
const sil_image *sil_get_shape_image(sil_sprites *sprites, const char *directory,
                                     const sil_desc *desc, sil_error *error);

// Gives each image shape its pixels, which live as long as `sprites`, and validates the effect with
// them. It never reads those that the shapes had.
bool sil_load_effect_pixels(sil_sprites *sprites, sil_effect_file *file, sil_error *error);

// For a copy that outlives the set.
void sil_forget_pixels(sil_effect *effect);

typedef enum sil_sprite_use { SIL_USE_TO_DRAW = 1, SIL_USE_TO_PLAY = 2 } sil_sprite_use;

// Loads the sprites, the pixels or both for every system. The error says which system and emitter
// failed.
bool sil_load_scene_images(sil_sprites *sprites, const sil_scene_file *scene, unsigned uses,
                           sil_error *error);

// Both.
bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error);

#endif
