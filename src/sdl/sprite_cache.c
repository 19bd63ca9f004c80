#include "sdl/sprite_cache.h"

#include <SDL.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "sillage/image.h"

// The canvas filters each frame of a flipbook apart, so each set of frames has its own texture.
typedef struct sil_flipbook_texture {
    struct sil_flipbook_texture *next;
    uint32_t columns, rows;
    sil_rect rect;
    char frame[SIL_EMITTER_NAME_CAPACITY];
    sil_texture *texture;
    sil_sprite sprite;
} sil_flipbook_texture;

typedef struct sil_sprite_entry {
    struct sil_sprite_entry *next;
    sil_cached_sprite sprite;
    char key[]; // After it comes the text of `sprite.path`.
} sil_sprite_entry;

static void drop_recolored(sil_sprite_cache *cache, const sil_cached_sprite *sprite) {
    int kept = 0;
    for (int i = 0; i < cache->recolored_count; i++) {
        if (cache->recolored[i].sprite == sprite) {
            SDL_DestroyTexture(cache->recolored[i].texture);
        } else {
            cache->recolored[kept++] = cache->recolored[i];
        }
    }
    cache->recolored_count = kept;
}

void sil_free_cached_sprite(sil_sprite_cache *cache, sil_cached_sprite *sprite) {
    const sil_host *const host = &cache->host;
    drop_recolored(cache, sprite);
    while (sprite->canvas_textures != NULL) {
        sil_flipbook_texture *const first = sprite->canvas_textures;
        sprite->canvas_textures = first->next;
        sil_destroy_texture(first->texture);
        sil_release(host, first);
    }
    if (sprite->premultiplied != NULL) {
        SDL_DestroyTexture(sprite->premultiplied);
    }
    if (sprite->gpu_texture != NULL && !sprite->is_borrowed) {
        SDL_DestroyTexture(sprite->gpu_texture);
    }
    sil_sdl_free_image(&sprite->loaded);
    sil_release(host, sprite->copied);
    sil_destroy_atlas(sprite->atlas);
    sil_release(host, sprite->atlas_text);
}

bool sil_copy_sprite_image(const sil_sprite_cache *cache, sil_cached_sprite *sprite,
                           const sil_image *image, const char *key, sil_error *error) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    sprite->copied = sil_allocate(&cache->host, count, sizeof *sprite->copied);
    if (sprite->copied == NULL) {
        return SIL_FAIL_MEMORY(error, "sprite: out of memory for %s", key);
    }
    memcpy(sprite->copied, image->pixels, count * sizeof *sprite->copied);
    sprite->image = (sil_image){image->width, image->height, sprite->copied};
    return true;
}

bool sil_borrow_texture(SDL_Texture *texture, sil_cached_sprite *sprite, sil_error *error) {
    *sprite = (sil_cached_sprite){.gpu_texture = texture, .is_borrowed = true};
    return SDL_QueryTexture(texture, NULL, NULL, &sprite->image.width, &sprite->image.height) ==
               0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot measure the texture: %s", SDL_GetError());
}

static void remove_entry(sil_sprite_cache *cache, sil_sprite_entry **link) {
    sil_sprite_entry *const entry = *link;
    *link = entry->next;
    sil_free_cached_sprite(cache, &entry->sprite);
    sil_release(&cache->host, entry);
}

void sil_clear_sprite_cache(sil_sprite_cache *cache) {
    sil_clear_pixel_store(&cache->pixels);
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

void sil_forget_sprite(sil_sprite_cache *cache, const char *key) {
    sil_sprite_entry **const link = find_link(cache, key);
    if (*link != NULL) {
        remove_entry(cache, link);
    }
}

sil_cached_sprite *sil_cache_sprite(sil_sprite_cache *cache, const char *key,
                                    sil_cached_sprite sprite, sil_error *error) {
    const size_t key_size = strlen(key) + 1;
    const size_t path_size = sprite.path != NULL ? strlen(sprite.path) + 1 : 0;
    sil_sprite_entry *entry = sil_allocate(&cache->host, 1, sizeof *entry + key_size + path_size);
    if (entry == NULL) {
        sil_free_cached_sprite(cache, &sprite);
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

static bool is_cut_for(const sil_flipbook_texture *known, const sil_desc *desc) {
    const sil_rect rect = desc->sprite_rect;
    return known->columns == desc->flipbook.columns && known->rows == desc->flipbook.rows &&
           known->rect.x == rect.x && known->rect.y == rect.y && known->rect.width == rect.width &&
           known->rect.height == rect.height && strcmp(known->frame, desc->sprite_frame) == 0;
}

const sil_sprite *sil_get_canvas_sprite(const sil_sprite_cache *cache, sil_cached_sprite *sprite,
                                        const sil_desc *desc, sil_error *error) {
    for (const sil_flipbook_texture *known = sprite->canvas_textures; known != NULL;
         known = known->next) {
        if (is_cut_for(known, desc)) {
            return &known->sprite;
        }
    }
    sil_flipbook_texture *const made = sil_allocate(&cache->host, 1, sizeof *made);
    if (made == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for its texture");
        return NULL;
    }
    sil_texture *texture = sil_create_sprite_texture(&cache->host, &sprite->image, sprite->atlas,
                                                     desc, (sil_color){0}, error);
    if (texture == NULL) {
        sil_release(&cache->host, made);
        return NULL;
    }
    *made = (sil_flipbook_texture){
        .next = sprite->canvas_textures,
        .columns = desc->flipbook.columns,
        .rows = desc->flipbook.rows,
        .rect = desc->sprite_rect,
        .texture = texture,
        .sprite = {sprite->image, texture, sprite->key, sprite->atlas, sprite->atlas_text,
                   sprite->atlas_size},
    };
    memcpy(made->frame, desc->sprite_frame, sizeof made->frame);
    sprite->canvas_textures = made;
    return &made->sprite;
}
