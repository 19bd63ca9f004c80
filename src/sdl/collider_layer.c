#include "sdl/collider_layer.h"

#include <SDL.h>

#include "core/error.h"
#include "core/words.h"
#include "sdl/sdl_error.h"
#include "sdl/viewport.h"
#include "world/state.h"

enum { SQUARE = 64 };

static int squares_across(const sil_collider_layer *layer) {
    return sil_parts_for(layer->target.width, SQUARE);
}

static size_t square_count(const sil_collider_layer *layer) {
    return (size_t)squares_across(layer) * (size_t)sil_parts_for(layer->target.height, SQUARE);
}

void sil_release_collider_layer(sil_collider_layer *layer, const sil_host *host) {
    if (layer->texture != NULL) {
        SDL_DestroyTexture(layer->texture);
    }
    sil_release(host, layer->target.pixels);
    sil_release(host, layer->hashes);
    sil_release_collider_painter(&layer->painter, host);
    *layer = (sil_collider_layer){0};
}

static bool make_texture(sil_collider_layer *layer, const sil_host *host, SDL_Renderer *renderer,
                         sil_error *error) {
    sil_target *const target = &layer->target;
    target->pixels = sil_allocate(host, (size_t)target->height, target->pitch);
    layer->hashes = sil_allocate(host, 2 * square_count(layer), sizeof *layer->hashes);
    if (target->pixels == NULL || layer->hashes == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the colliders' texture");
    }
    memset(layer->hashes, 0, square_count(layer) * sizeof *layer->hashes);
    errno = 0;
    layer->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32,
                                       SDL_TEXTUREACCESS_STREAMING, target->width, target->height);
    if (layer->texture == NULL) {
        return sil_fail_sdl(error, "cannot make the colliders' texture");
    }
    SDL_SetTextureBlendMode(layer->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(layer->texture, SDL_ScaleModeNearest);
    return true;
}

// Hashes into each square all that decides its pixels.
static void hash_squares(const sil_collider_layer *layer, const sil_world *world, double seconds,
                         sil_view view, uint64_t *hashes) {
    memset(hashes, 0, square_count(layer) * sizeof *hashes);
    sil_writer of_view = {0};
    sil_put_vec2(&of_view, view.origin);
    sil_put_vec2(&of_view, view.scale);
    sil_put_vec2(&of_view, view.shear);
    sil_placed_thing placed;
    for (size_t cursor = 0; sil_world_next_thing(world, seconds, &cursor, &placed);) {
        const sil_pixel_box box = sil_collider_box(&placed, view, &layer->target);
        sil_writer of_thing = of_view;
        // A thing is the first member of its entry.
        sil_put_word(&of_thing, ((const sil_entry *)placed.thing)->hash);
        sil_put_vec2(&of_thing, placed.offset);
        for (int y = box.top / SQUARE; !sil_box_is_empty(box) && y * SQUARE < box.bottom; y++) {
            for (int x = box.left / SQUARE; x * SQUARE < box.right; x++) {
                uint64_t *const hash = &hashes[y * squares_across(layer) + x];
                sil_writer of_square = {.hash = *hash};
                sil_put_word(&of_square, of_thing.hash);
                *hash = of_square.hash;
            }
        }
    }
}

// The part of a row of squares from the first that needs painting to the last.
static sil_pixel_box changed_part(const sil_collider_layer *layer, int row) {
    const uint64_t *const shown = layer->hashes + (size_t)row * (size_t)squares_across(layer);
    const uint64_t *const wanted = shown + square_count(layer);
    int first = 0;
    int end = squares_across(layer);
    while (first < end && (wanted[first] == 0 || shown[first] == wanted[first])) {
        first++;
    }
    while (first < end && (wanted[end - 1] == 0 || shown[end - 1] == wanted[end - 1])) {
        end--;
    }
    const sil_pixel_box part = {(int16_t)(first * SQUARE), (int16_t)(row * SQUARE),
                                (int16_t)(end * SQUARE), (int16_t)((row + 1) * SQUARE)};
    return sil_box_overlap(part, sil_whole_box(&layer->target));
}

static bool update_texture(sil_collider_layer *layer, const sil_host *host, const sil_world *world,
                           double seconds, sil_view view, sil_error *error) {
    const sil_target *const target = &layer->target;
    uint64_t *const wanted = layer->hashes + square_count(layer);
    hash_squares(layer, world, seconds, view, wanted);
    for (int row = 0; row * SQUARE < target->height; row++) {
        sil_pixel_box box = changed_part(layer, row);
        if (sil_box_is_empty(box)) {
            continue;
        }
        // Rows that follow are painted in one go, since each painting goes through all things.
        for (; box.bottom < target->height; row++) {
            const sil_pixel_box next = changed_part(layer, row + 1);
            if (sil_box_is_empty(next)) {
                break;
            }
            box = (sil_pixel_box){(int16_t)sil_min_int(box.left, next.left), box.top,
                                  (int16_t)sil_max_int(box.right, next.right), next.bottom};
        }
        const SDL_Rect rect = {box.left, box.top, box.right - box.left, box.bottom - box.top};
        for (int y = box.top; y < box.bottom; y++) {
            memset(sil_pixel_at(target, box.left, y), 0, (size_t)rect.w * sizeof(uint32_t));
        }
        if (!sil_paint_colliders(&layer->painter, host, world, seconds, view, target, box)) {
            return SIL_FAIL_MEMORY(error, "out of memory for drawing the colliders");
        }
        if (SDL_UpdateTexture(layer->texture, &rect, sil_pixel_at(target, box.left, box.top),
                              (int)target->pitch) != 0) {
            return sil_fail_sdl(error, "cannot write the colliders' texture");
        }
    }
    memcpy(layer->hashes, wanted, square_count(layer) * sizeof *wanted);
    return true;
}

// Draws each run of squares that hold colliders.
static bool draw_squares(const sil_collider_layer *layer, SDL_Renderer *renderer, SDL_FRect place) {
    // The software renderer rounds down, and a whole pixel must survive the renderer's scale.
    const float slack = 1.0F / 256;
    const sil_target *const target = &layer->target;
    const sil_vec2 unit = {place.w / (float)target->width, place.h / (float)target->height};
    const int across = squares_across(layer);
    const uint64_t *hashes = layer->hashes;
    for (int top = 0; top < target->height; top += SQUARE, hashes += across) {
        for (int end = 0; end < across; end++) {
            const int left = end * SQUARE;
            while (end < across && hashes[end] != 0) {
                end++;
            }
            const SDL_Rect from = {left, top, sil_min_int(end * SQUARE, target->width) - left,
                                   sil_min_int(SQUARE, target->height - top)};
            const SDL_FRect to = {
                ((float)from.x + slack) * unit.x, ((float)from.y + slack) * unit.y,
                ((float)from.w + slack) * unit.x, ((float)from.h + slack) * unit.y};
            if (from.w > 0 && SDL_RenderCopyF(renderer, layer->texture, &from, &to) != 0) {
                return false;
            }
        }
    }
    return true;
}

static bool shows_any(const sil_world *world, double seconds, sil_view view,
                      const sil_target *target) {
    sil_placed_thing placed;
    for (size_t cursor = 0; sil_world_next_thing(world, seconds, &cursor, &placed);) {
        if (!sil_box_is_empty(sil_collider_box(&placed, view, target))) {
            return true;
        }
    }
    return false;
}

bool sil_draw_collider_layer(sil_collider_layer *layer, const sil_host *host,
                             SDL_Renderer *renderer, const sil_world *world, double seconds,
                             sil_view view, sil_error *error) {
    const sil_viewport viewport = sil_get_viewport(renderer, view);
    const int width = viewport.width;
    const int height = viewport.height;
    const sil_target size = {NULL, width, height, (size_t)width * sizeof(uint32_t),
                             SIL_PIXELS_BGRA};
    if (!shows_any(world, seconds, viewport.view, &size)) {
        return true;
    }
    if (layer->target.width != width || layer->target.height != height) {
        sil_release_collider_layer(layer, host);
        layer->target = size;
    }
    if ((layer->texture == NULL && !make_texture(layer, host, renderer, error)) ||
        !update_texture(layer, host, world, seconds, viewport.view, error)) {
        sil_release_collider_layer(layer, host);
        return false;
    }
    return draw_squares(layer, renderer, viewport.place) ||
           sil_fail_sdl(error, "cannot draw the colliders");
}
