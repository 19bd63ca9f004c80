#include "sdl/variants.h"

#include <string.h>

#include "core/host.h"
#include "sdl/sdl_error.h"
#include "sdl/texture.h"

// What SDL resets when the target goes back to a texture. For the window it restores all that.
typedef struct target_state {
    SDL_Texture *target;
    SDL_Rect viewport, clip;
    float scale_x, scale_y;
    bool is_clipped;
} target_state;

static target_state get_target(SDL_Renderer *renderer) {
    target_state state = {.target = SDL_GetRenderTarget(renderer),
                          .is_clipped = SDL_RenderIsClipEnabled(renderer)};
    SDL_RenderGetViewport(renderer, &state.viewport);
    SDL_RenderGetClipRect(renderer, &state.clip);
    SDL_RenderGetScale(renderer, &state.scale_x, &state.scale_y);
    return state;
}

static void set_target(SDL_Renderer *renderer, const target_state *state) {
    SDL_SetRenderTarget(renderer, state->target);
    if (state->target != NULL) {
        SDL_RenderSetScale(renderer, state->scale_x, state->scale_y);
        SDL_RenderSetViewport(renderer, &state->viewport);
        SDL_RenderSetClipRect(renderer, state->is_clipped ? &state->clip : NULL);
    }
}

// SDL can read only what it has drawn.
static bool read_texture(SDL_Renderer *renderer, SDL_Texture *texture, const sil_image *size,
                         sil_rgba8 *pixels, sil_error *error) {
    const target_state before = get_target(renderer);
    const sil_texture_modes modes = sil_get_texture_modes(texture);
    sil_set_texture_modes(texture, (sil_texture_modes){SDL_BLENDMODE_NONE, {255, 255, 255, 255}});
    errno = 0;
    SDL_Texture *const copy = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, size->width, size->height);
    const bool is_read = (copy != NULL && SDL_SetRenderTarget(renderer, copy) == 0 &&
                          SDL_RenderCopy(renderer, texture, NULL, NULL) == 0 &&
                          SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels,
                                               size->width * (int)sizeof *pixels) == 0) ||
                         sil_fail_sdl(error, "cannot read the texture to recolour or blend it");
    set_target(renderer, &before);
    sil_set_texture_modes(texture, modes);
    SDL_DestroyTexture(copy);
    return is_read;
}

static size_t count_texels(const sil_cached_sprite *sprite) {
    return (size_t)sprite->image.width * (size_t)sprite->image.height;
}

static sil_rgba8 *allocate_texels(const sil_sprite_cache *cache, const sil_cached_sprite *sprite,
                                  sil_error *error) {
    sil_rgba8 *const pixels = sil_allocate(&cache->host, count_texels(sprite), sizeof *pixels);
    if (pixels == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for a copy of %d x %d pixels",
                         sprite->image.width, sprite->image.height);
    }
    return pixels;
}

// A borrowed texture comes without them.
static bool fetch_pixels(const sil_sprite_cache *cache, SDL_Renderer *renderer,
                         sil_cached_sprite *sprite, sil_error *error) {
    if (sprite->image.pixels != NULL) {
        return true;
    }
    sil_rgba8 *const pixels = allocate_texels(cache, sprite, error);
    if (pixels == NULL ||
        !read_texture(renderer, sprite->gpu_texture, &sprite->image, pixels, error)) {
        sil_release(&cache->host, pixels);
        return false;
    }
    sprite->image.pixels = sprite->copied = pixels;
    sprite->has_colors = sprite->has_colors && sil_has_colors(&sprite->image);
    return true;
}

static SDL_Texture *make_variant(const sil_sprite_cache *cache, SDL_Renderer *renderer,
                                 const sil_cached_sprite *sprite, sil_rgba8 recolor,
                                 bool is_premultiplied, sil_error *error) {
    sil_rgba8 *const pixels = allocate_texels(cache, sprite, error);
    if (pixels == NULL) {
        return NULL;
    }
    memcpy(pixels, sprite->image.pixels, count_texels(sprite) * sizeof *pixels);
    sil_recolor_pixels(pixels, count_texels(sprite),
                       (sil_color){(float)recolor.r / 255, (float)recolor.g / 255,
                                   (float)recolor.b / 255, (float)recolor.a / 255});
    if (is_premultiplied) {
        sil_premultiply(pixels, count_texels(sprite), pixels);
    }
    const sil_image image = {sprite->image.width, sprite->image.height, pixels};
    SDL_Texture *const texture = sil_upload_texture(renderer, &image, !is_premultiplied, error);
    sil_release(&cache->host, pixels);
    return texture;
}

static size_t count_recolored_bytes(const sil_sprite_cache *cache) {
    size_t bytes = 0;
    for (int i = 0; i < cache->recolored_count; i++) {
        bytes += count_texels(cache->recolored[i].sprite) * sizeof(sil_rgba8);
    }
    return bytes;
}

static bool are_same(const sil_recolored *a, const sil_recolored *b) {
    return a->sprite == b->sprite && a->is_premultiplied == b->is_premultiplied &&
           memcmp(&a->recolor, &b->recolor, sizeof a->recolor) == 0;
}

static SDL_Texture *get_recolored(sil_sprite_cache *cache, SDL_Renderer *renderer,
                                  sil_recolored wanted, sil_error *error) {
    sil_recolored *const all = cache->recolored;
    int place = 0;
    while (place < cache->recolored_count && !are_same(&all[place], &wanted)) {
        place++;
    }
    if (place < cache->recolored_count) {
        wanted = all[place];
    } else {
        const size_t bytes = count_texels(wanted.sprite) * sizeof(sil_rgba8);
        while (cache->recolored_count == SIL_MOST_RECOLORED ||
               (cache->recolored_count > 0 &&
                count_recolored_bytes(cache) + bytes > SIL_MOST_RECOLORED_BYTES)) {
            SDL_DestroyTexture(all[--cache->recolored_count].texture);
        }
        wanted.texture = make_variant(cache, renderer, wanted.sprite, wanted.recolor,
                                      wanted.is_premultiplied, error);
        if (wanted.texture == NULL) {
            return NULL;
        }
        place = cache->recolored_count++;
    }
    memmove(all + 1, all, (size_t)place * sizeof *all);
    all[0] = wanted;
    return wanted.texture;
}

static uint8_t byte_of(float channel) {
    return (uint8_t)SDL_lroundf(channel * 255);
}

SDL_Texture *sil_get_variant(sil_sprite_cache *cache, SDL_Renderer *renderer,
                             sil_cached_sprite *sprite, sil_color recolor, bool is_premultiplied,
                             sil_error *error) {
    const sil_rgba8 color = {byte_of(recolor.r), byte_of(recolor.g), byte_of(recolor.b),
                             byte_of(recolor.a)};
    if ((color.a > 0 || is_premultiplied) && !fetch_pixels(cache, renderer, sprite, error)) {
        return NULL;
    }
    if (color.a > 0 && sprite->has_colors) {
        return get_recolored(cache, renderer,
                             (sil_recolored){sprite, NULL, color, is_premultiplied}, error);
    }
    if (is_premultiplied && sprite->premultiplied == NULL) {
        sprite->premultiplied = make_variant(cache, renderer, sprite, (sil_rgba8){0}, true, error);
    }
    return is_premultiplied ? sprite->premultiplied : sprite->gpu_texture;
}
