#include "sillage/sdl.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"

enum {
    BATCH_QUADS = 4096,
    // A smooth heatmap is drawn at most this large, and the GPU enlarges it.
    SMOOTH_TEXELS_A_CELL = 16,
    LONGEST_HEATMAP_SIDE = 4096
};

typedef struct heatmap_image {
    SDL_Texture *texture;
    int width, height;
} heatmap_image;

struct sil_sdl_painter {
    sil_quads block;
    sil_vec2 positions[4 * BATCH_QUADS];
    sil_vec2 uvs[4 * BATCH_QUADS];
    sil_rgba8 colors[4 * BATCH_QUADS];
    uint32_t indices[6 * BATCH_QUADS];
    int quad_count;
    sil_host host;
    SDL_Renderer *renderer;
    sil_canvas *canvas;
    heatmap_image heatmap;
};

sil_sdl_painter *sil_sdl_create_painter(const sil_host *host, SDL_Renderer *renderer) {
    sil_sdl_painter *painter = sil_allocate(host, 1, sizeof *painter);
    if (painter == NULL) {
        return NULL;
    }
    painter->quad_count = 0;
    painter->host = *host;
    painter->renderer = renderer;
    painter->canvas = NULL;
    painter->heatmap = (heatmap_image){0};
    sil_fill_quad_indices(painter->indices, BATCH_QUADS);
    return painter;
}

static void free_heatmap(heatmap_image *heatmap) {
    if (heatmap->texture != NULL) {
        SDL_DestroyTexture(heatmap->texture);
    }
    *heatmap = (heatmap_image){0};
}

void sil_sdl_destroy_painter(sil_sdl_painter *painter) {
    if (painter != NULL) {
        free_heatmap(&painter->heatmap);
        sil_destroy_canvas(painter->canvas);
        sil_release(&painter->host, painter);
    }
}

static void add_block(sil_sdl_painter *painter) {
    const sil_quads *block = &painter->block;
    const size_t first = 4 * (size_t)painter->quad_count;
    const size_t count = 4 * (size_t)block->count;
    memcpy(painter->positions + first, block->positions, count * sizeof *block->positions);
    memcpy(painter->uvs + first, block->uvs, count * sizeof *block->uvs);
    memcpy(painter->colors + first, block->colors, count * sizeof *block->colors);
    painter->quad_count += block->count;
}

static bool flush(sil_sdl_painter *painter, SDL_Texture *texture, sil_error *error) {
    const int count = painter->quad_count;
    painter->quad_count = 0;
    if (count == 0) {
        return true;
    }
    const bool additive = painter->block.blend == SIL_BLEND_ADDITIVE;
    SDL_SetTextureBlendMode(texture, additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    return SDL_RenderGeometryRaw(painter->renderer, texture, &painter->positions->x,
                                 sizeof(sil_vec2), (const SDL_Color *)painter->colors,
                                 sizeof(sil_rgba8), &painter->uvs->x, sizeof(sil_vec2), 4 * count,
                                 painter->indices, 6 * count, sizeof *painter->indices) == 0 ||
           SIL_FAIL(error, "cannot draw %d quads: %s", count, SDL_GetError());
}

bool sil_sdl_draw_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                         sil_view view, SDL_Texture *texture, sil_error *error) {
    const int block_count = sil_get_block_count(system);
    for (int index = 0; index < block_count; index++) {
        if (sil_build_quads(system, index, alpha, view, &painter->block) > 0) {
            add_block(painter);
        }
        if (painter->quad_count > BATCH_QUADS - SIL_BLOCK_SIZE && !flush(painter, texture, error)) {
            return false;
        }
    }
    return flush(painter, texture, error);
}

static int heatmap_side(int32_t cells, float pixels, sil_heatmap_style style) {
    const float wanted = (float)cells * (style == SIL_HEATMAP_SMOOTH ? SMOOTH_TEXELS_A_CELL : 1.0F);
    return (int)fmaxf(fminf(fminf(wanted, ceilf(pixels)), LONGEST_HEATMAP_SIDE), 1.0F);
}

static bool size_heatmap(sil_sdl_painter *painter, int width, int height, sil_error *error) {
    heatmap_image *heatmap = &painter->heatmap;
    if (painter->canvas == NULL) {
        painter->canvas = sil_create_canvas(&painter->host);
        if (painter->canvas == NULL) {
            return SIL_FAIL(error, "out of memory for the heatmap");
        }
    }
    if (heatmap->width == width && heatmap->height == height) {
        return true;
    }
    free_heatmap(heatmap);
    SDL_Texture *texture = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_BGRA32,
                                             SDL_TEXTUREACCESS_STREAMING, width, height);
    if (texture == NULL) {
        return SIL_FAIL(error, "cannot make the heatmap's texture: %s", SDL_GetError());
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    *heatmap = (heatmap_image){texture, width, height};
    return true;
}

static bool paint_heatmap(sil_sdl_painter *painter, const sil_field *field, sil_heatmap_style style,
                          sil_error *error) {
    const heatmap_image *heatmap = &painter->heatmap;
    void *texels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(heatmap->texture, NULL, &texels, &pitch) != 0) {
        return SIL_FAIL(error, "cannot write the heatmap's texture: %s", SDL_GetError());
    }
    const sil_target target = {texels, heatmap->width, heatmap->height, (size_t)pitch,
                               SIL_PIXELS_BGRA};
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 scale = {(float)target.width / (world.max.x - world.min.x),
                            (float)target.height / (world.min.y - world.max.y)};
    const sil_view view = {{-world.min.x * scale.x, -world.max.y * scale.y}, scale};
    bool painted = sil_canvas_begin(painter->canvas, &target, (sil_color){.a = 1.0F}, error);
    if (painted) {
        sil_canvas_draw_heatmap(painter->canvas, field, view, style);
        painted = sil_canvas_finish(painter->canvas, error);
    }
    SDL_UnlockTexture(heatmap->texture);
    return painted;
}

bool sil_sdl_draw_heatmap(sil_sdl_painter *painter, const sil_field *field, sil_view view,
                          sil_heatmap_style style, sil_error *error) {
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 from = sil_world_to_view(view, (sil_vec2){world.min.x, world.max.y});
    const sil_vec2 to = sil_world_to_view(view, (sil_vec2){world.max.x, world.min.y});
    const SDL_FRect place = {from.x, from.y, to.x - from.x, to.y - from.y};
    const sil_field_def def = sil_field_get_def(field);
    if (!size_heatmap(painter, heatmap_side(def.width, place.w, style),
                      heatmap_side(def.height, place.h, style), error) ||
        !paint_heatmap(painter, field, style, error)) {
        return false;
    }
    SDL_Texture *texture = painter->heatmap.texture;
    SDL_SetTextureScaleMode(texture, style == SIL_HEATMAP_SMOOTH ? SDL_ScaleModeLinear
                                                                 : SDL_ScaleModeNearest);
    return SDL_RenderCopyF(painter->renderer, texture, NULL, &place) == 0 ||
           SIL_FAIL(error, "cannot draw the heatmap: %s", SDL_GetError());
}
