#include "sdl/sprite_cache.h"

#include <SDL.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "sillage/image.h"

// The canvas filters each frame of a flipbook apart, so each grid of frames has its own texture.
typedef struct sil_flipbook_texture {
    struct sil_flipbook_texture *next;
    uint32_t columns, rows;
    sil_texture *texture;
    sil_sprite sprite;
} sil_flipbook_texture;

typedef struct sil_sprite_entry {
    struct sil_sprite_entry *next;
    sil_cached_sprite sprite;
    char key[]; // After it comes the text of `sprite.path`.
} sil_sprite_entry;

static void free_sprite(const sil_host *host, sil_cached_sprite *sprite) {
    while (sprite->canvas_textures != NULL) {
        sil_flipbook_texture *const first = sprite->canvas_textures;
        sprite->canvas_textures = first->next;
        sil_destroy_texture(first->texture);
        sil_release(host, first);
    }
    if (sprite->gpu_texture != NULL) {
        SDL_DestroyTexture(sprite->gpu_texture);
    }
    sil_sdl_free_image(&sprite->loaded);
    sil_release(host, sprite->copied);
}

static void remove_entry(sil_sprite_cache *cache, sil_sprite_entry **link) {
    sil_sprite_entry *const entry = *link;
    *link = entry->next;
    free_sprite(&cache->host, &entry->sprite);
    sil_release(&cache->host, entry);
}

void sil_clear_sprite_cache(sil_sprite_cache *cache) {
    while (cache->first != NULL) {
        remove_entry(cache, &cache->first);
    }
}

// The link that leads to the entry, or else the empty one at the end of the list.
static sil_sprite_entry **find_link(sil_sprite_cache *cache, const char *key) {
    sil_sprite_entry **link = &cache->first;
    while (*link != NULL && strcmp((*link)->key, key) != 0) {
        link = &(*link)->next;
    }
    return link;
}

sil_cached_sprite *sil_find_cached_sprite(sil_sprite_cache *cache, const char *key) {
    sil_sprite_entry *const entry = *find_link(cache, key);
    return entry != NULL ? &entry->sprite : NULL;
}

sil_cached_sprite *sil_cache_sprite(sil_sprite_cache *cache, const char *key,
                                    sil_cached_sprite sprite, sil_error *error) {
    const size_t key_size = strlen(key) + 1;
    const size_t path_size = sprite.path != NULL ? strlen(sprite.path) + 1 : 0;
    sil_sprite_entry *entry = sil_allocate(&cache->host, 1, sizeof *entry + key_size + path_size);
    if (entry == NULL) {
        free_sprite(&cache->host, &sprite);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the sprite \"%s\"", key);
        return NULL;
    }
    sprite.key = memcpy(entry->key, key, key_size);
    if (sprite.path != NULL) {
        sprite.path = memcpy(entry->key + key_size, sprite.path, path_size);
    }
    sil_sprite_entry **const link = find_link(cache, key);
    if (*link != NULL) {
        remove_entry(cache, link);
    }
    entry->sprite = sprite;
    entry->next = *link;
    *link = entry;
    return &entry->sprite;
}

const sil_sprite *sil_get_canvas_sprite(const sil_sprite_cache *cache, sil_cached_sprite *sprite,
                                        const sil_desc *desc, sil_error *error) {
    const uint32_t columns = desc->flipbook.columns;
    const uint32_t rows = desc->flipbook.rows;
    for (const sil_flipbook_texture *known = sprite->canvas_textures; known != NULL;
         known = known->next) {
        if (known->columns == columns && known->rows == rows) {
            return &known->sprite;
        }
    }
    sil_flipbook_texture *const made = sil_allocate(&cache->host, 1, sizeof *made);
    if (made == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for its texture");
        return NULL;
    }
    sil_texture *texture = sil_create_emitter_texture(&cache->host, &sprite->image, desc, error);
    if (texture == NULL) {
        sil_release(&cache->host, made);
        return NULL;
    }
    *made = (sil_flipbook_texture){
        sprite->canvas_textures, columns, rows, texture, {sprite->image, texture, sprite->key}};
    sprite->canvas_textures = made;
    return &made->sprite;
}
