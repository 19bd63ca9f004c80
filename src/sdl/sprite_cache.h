// Sprites by key, with the textures that have been made from them. Its user chooses the keys and
// does the loading: the painter by sprite name, the player by path.
#ifndef SIL_SDL_SPRITE_CACHE_H
#define SIL_SDL_SPRITE_CACHE_H

#include "particles/desc/pixels.h"
#include "sillage/sdl.h"

typedef struct sil_sprite {
    sil_image image;
    const sil_texture *texture; // For the canvas.
    const char *key;            // In its cache.
    const sil_atlas *atlas;
    const char *atlas_text; // The file of that, for a recording.
    size_t atlas_size;
} sil_sprite;

// The cache frees all of this but `image`. What a user does not need stays zero.
typedef struct sil_cached_sprite {
    sil_image image;                 // Built in, or a view of one of the next two.
    sil_image loaded;                // From `sil_sdl_load_image`.
    sil_rgba8 *copied;               // From `sil_allocate`, with the cache's host.
    struct SDL_Texture *gpu_texture; // Clear the cache before destroying its renderer.
    struct SDL_Texture *premultiplied;
    bool is_borrowed; // `gpu_texture` is the game's, and `image` has no pixels until they are
                      // needed.
    bool has_colors;
    bool is_divided; // A rectangle or a frame of it has been drawn.
    sil_atlas *atlas;
    char *atlas_text; // From `sil_allocate`.
    size_t atlas_size;
    const char *path;         // The file that it was read from. The cache copies it.
    const sil_pixels *pixels; // For an image shape, once one has asked. In the cache's store.
    // The cache sets these two.
    const char *key;
    struct sil_flipbook_texture *canvas_textures;
} sil_cached_sprite;

enum { SIL_MOST_RECOLORED = 64, SIL_MOST_RECOLORED_BYTES = 128 << 20 };

typedef struct sil_recolored {
    const sil_cached_sprite *sprite;
    struct SDL_Texture *texture;
    sil_rgba8 recolor;
    bool is_premultiplied;
} sil_recolored;

// Starts with its host, and otherwise zeroed.
typedef struct sil_sprite_cache {
    sil_host host;
    struct sil_sprite_entry *first;
    sil_recolored recolored[SIL_MOST_RECOLORED]; // The latest used first.
    int recolored_count;
    // Descriptors point to these, so they stay when their sprite is replaced.
    sil_pixel_store pixels;
} sil_sprite_cache;

void sil_clear_sprite_cache(sil_sprite_cache *cache);

// For a sprite that is not in the cache.
void sil_free_cached_sprite(sil_sprite_cache *cache, sil_cached_sprite *sprite);

// Gives the sprite a copy of the pixels. `key` is for the message.
bool sil_copy_sprite_image(const sil_sprite_cache *cache, sil_cached_sprite *sprite,
                           const sil_image *image, const char *key, sil_error *error);

// A sprite of a texture that stays the caller's.
bool sil_borrow_texture(struct SDL_Texture *texture, sil_cached_sprite *sprite, sil_error *error);

// Does nothing if there is none.
void sil_forget_sprite(sil_sprite_cache *cache, const char *key);

// NULL if there is none.
sil_cached_sprite *sil_find_cached_sprite(sil_sprite_cache *cache, const char *key);

// Replaces any sprite with that key. It takes over what `sprite` holds, also when it fails.
sil_cached_sprite *sil_cache_sprite(sil_sprite_cache *cache, const char *key,
                                    sil_cached_sprite sprite, sil_error *error);

// The sprite with a canvas texture for the frames of `desc`, which is made on first use.
const sil_sprite *sil_get_canvas_sprite(const sil_sprite_cache *cache, sil_cached_sprite *sprite,
                                        const sil_desc *desc, sil_error *error);

#endif
