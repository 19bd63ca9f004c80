#include "window/overlay.h"

#include <string.h>

#include "core/error.h"

void sil_free_overlay(sil_overlay *overlay) {
    if (overlay->texture != NULL) {
        SDL_DestroyTexture(overlay->texture);
    }
    SDL_free(overlay->ink.target.pixels);
    SDL_free(overlay->ink.touched);
    SDL_free(overlay->sent.pixels);
    SDL_free(overlay->is_sent);
    SDL_free(overlay->is_changed);
    *overlay = (sil_overlay){0};
}

static size_t tile_count(const sil_target *target) {
    return (size_t)sil_ink_tile_count(target->width) * (size_t)sil_ink_tile_count(target->height);
}

static uint8_t *row_of(const sil_target *target, const SDL_Rect *rect, int row) {
    return target->pixels + (size_t)(rect->y + row) * target->pitch + (size_t)rect->x * 4;
}

// The next run of marked tiles in one row, from `*tile` on.
static bool next_run(const sil_target *target, const bool *marks, size_t *tile, SDL_Rect *run) {
    const size_t across = (size_t)sil_ink_tile_count(target->width);
    const size_t count = tile_count(target);
    while (*tile < count && !marks[*tile]) {
        ++*tile;
    }
    if (*tile == count) {
        return false;
    }
    const size_t first = *tile;
    do {
        ++*tile;
    } while (*tile % across != 0 && marks[*tile]);
    run->x = (int)(first % across) * SIL_INK_TILE;
    run->y = (int)(first / across) * SIL_INK_TILE;
    run->w = SDL_min((int)(*tile - first) * SIL_INK_TILE, target->width - run->x);
    run->h = SDL_min(SIL_INK_TILE, target->height - run->y);
    return true;
}

static void wipe(const sil_ink *ink) {
    SDL_Rect run;
    for (size_t tile = 0; next_run(&ink->target, ink->touched, &tile, &run);) {
        for (int row = 0; row < run.h; row++) {
            SDL_memset(row_of(&ink->target, &run, row), 0, (size_t)run.w * 4);
        }
    }
    SDL_memset(ink->touched, 0, tile_count(&ink->target) * sizeof *ink->touched);
}

bool sil_begin_overlay(sil_overlay *overlay, SDL_Renderer *renderer, int width, int height,
                       sil_error *error) {
    sil_target *target = &overlay->ink.target;
    if (overlay->texture != NULL && target->width == width && target->height == height) {
        wipe(&overlay->ink);
        return true;
    }
    sil_free_overlay(overlay);
    *target = (sil_target){.pixels = SDL_calloc((size_t)width * (size_t)height, 4),
                           .width = width,
                           .height = height,
                           .pitch = (size_t)width * 4,
                           .order = SIL_PIXELS_BGRA};
    overlay->ink.touched = SDL_calloc(tile_count(target), sizeof *overlay->ink.touched);
    overlay->sent = *target;
    overlay->sent.pixels = SDL_malloc((size_t)height * target->pitch);
    overlay->is_sent = SDL_calloc(tile_count(target), sizeof *overlay->is_sent);
    overlay->is_changed = SDL_calloc(tile_count(target), sizeof *overlay->is_changed);
    if (target->pixels == NULL || overlay->ink.touched == NULL || overlay->sent.pixels == NULL ||
        overlay->is_sent == NULL || overlay->is_changed == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d by %d pixels", width, height);
    }
    overlay->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STATIC,
                                         width, height);
    if (overlay->texture == NULL) {
        return SIL_FAIL(error, "cannot make a texture of %d by %d pixels: %s", width, height,
                        SDL_GetError());
    }
    SDL_SetTextureBlendMode(overlay->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(overlay->texture, SDL_ScaleModeNearest);
    return true;
}

// Straight alpha is the only kind that every renderer blends.
static void straighten(uint8_t *pixel, int count) {
    uint8_t seen[4] = {0};
    uint8_t straight[4] = {0};
    for (; count > 0; count--, pixel += 4) {
        if (memcmp(pixel, seen, sizeof seen) != 0) {
            memcpy(seen, pixel, sizeof seen);
            const unsigned alpha = straight[3] = pixel[3];
            for (size_t channel = 0; alpha != 0 && channel < 3; channel++) {
                straight[channel] =
                    (uint8_t)SDL_min(255U, (pixel[channel] * 255U + alpha / 2) / alpha);
            }
        }
        memcpy(pixel, straight, sizeof straight);
    }
}

// Brings one tile of `overlay->sent` up to date, and returns whether it had to.
static bool take_tile(const sil_overlay *overlay, const SDL_Rect *tile, bool is_sent) {
    const sil_target *target = &overlay->ink.target;
    const size_t size = (size_t)tile->w * 4;
    int row = 0;
    while (is_sent && row < tile->h &&
           memcmp(row_of(&overlay->sent, tile, row), row_of(target, tile, row), size) == 0) {
        row++;
    }
    const bool differs = row < tile->h;
    for (; row < tile->h; row++) {
        memcpy(row_of(&overlay->sent, tile, row), row_of(target, tile, row), size);
    }
    return differs;
}

static void find_changes(const sil_overlay *overlay) {
    const sil_target *target = &overlay->ink.target;
    size_t index = 0;
    for (int y = 0; y < target->height; y += SIL_INK_TILE) {
        for (int x = 0; x < target->width; x += SIL_INK_TILE, index++) {
            const SDL_Rect tile = {x, y, SDL_min(SIL_INK_TILE, target->width - x),
                                   SDL_min(SIL_INK_TILE, target->height - y)};
            overlay->is_changed[index] =
                overlay->ink.touched[index] && take_tile(overlay, &tile, overlay->is_sent[index]);
            overlay->is_sent[index] |= overlay->is_changed[index];
        }
    }
}

// All is sent before any is drawn, since changing a texture in use ends SDL's batch.
bool sil_draw_overlay(sil_overlay *overlay, SDL_Renderer *renderer, sil_error *error) {
    const sil_target *target = &overlay->ink.target;
    bool drawn = true;
    SDL_Rect run;
    find_changes(overlay);
    for (size_t tile = 0; drawn && next_run(target, overlay->is_changed, &tile, &run);) {
        for (int row = 0; row < run.h; row++) {
            straighten(row_of(target, &run, row), run.w);
        }
        drawn = SDL_UpdateTexture(overlay->texture, &run, row_of(target, &run, 0),
                                  (int)target->pitch) == 0;
    }
    for (size_t tile = 0; drawn && next_run(target, overlay->ink.touched, &tile, &run);) {
        drawn = SDL_RenderCopy(renderer, overlay->texture, &run, &run) == 0;
    }
    if (!drawn) {
        memset(overlay->is_sent, false, tile_count(target) * sizeof *overlay->is_sent);
    }
    return drawn ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw the text: %s", SDL_GetError());
}
