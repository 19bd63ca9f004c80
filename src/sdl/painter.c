#include "sillage/sdl.h"

#include <SDL.h>
#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "sillage/batcher.h"

enum {
    // A smooth heatmap is drawn at most this large, and the GPU enlarges it.
    SMOOTH_TEXELS_A_CELL = 16,
    LONGEST_HEATMAP_SIDE = 4096
};

typedef struct heatmap_image {
    SDL_Texture *texture;
    int width, height;
} heatmap_image;

struct sil_sdl_painter {
    sil_host host;
    SDL_Renderer *renderer;
    sil_batcher *batcher;
    SDL_Texture *texture; // Of the system being drawn.
    int refused_quads;    // In the first batch of it that SDL would not draw.
    sil_canvas *canvas;
    heatmap_image heatmap;
};

static void draw_batch(const sil_quad_batch *batch, void *user) {
    sil_sdl_painter *painter = user;
    if (painter->refused_quads > 0) {
        return;
    }
    const bool additive = batch->blend == SIL_BLEND_ADDITIVE;
    SDL_SetTextureBlendMode(painter->texture, additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    if (SDL_RenderGeometryRaw(painter->renderer, painter->texture, &batch->positions->x,
                              sizeof(sil_vec2), (const SDL_Color *)batch->colors, sizeof(sil_rgba8),
                              &batch->uvs->x, sizeof(sil_vec2), 4 * batch->count, batch->indices,
                              6 * batch->count, sizeof *batch->indices) != 0) {
        painter->refused_quads = batch->count;
    }
}

sil_sdl_painter *sil_sdl_create_painter(const sil_host *host, SDL_Renderer *renderer) {
    sil_sdl_painter *painter = sil_allocate(host, 1, sizeof *painter);
    if (painter == NULL) {
        return NULL;
    }
    *painter = (sil_sdl_painter){.host = *host,
                                 .renderer = renderer,
                                 .batcher = sil_create_batcher(host, draw_batch, painter)};
    if (painter->batcher == NULL) {
        sil_release(host, painter);
        return NULL;
    }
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
        sil_destroy_batcher(painter->batcher);
        sil_release(&painter->host, painter);
    }
}

bool sil_sdl_draw_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                         sil_view view, SDL_Texture *texture, sil_error *error) {
    painter->texture = texture;
    painter->refused_quads = 0;
    sil_batcher_add(painter->batcher, system, alpha, view);
    sil_batcher_flush(painter->batcher);
    return painter->refused_quads == 0 ||
           SIL_FAIL(error, "cannot draw %d quads: %s", painter->refused_quads, SDL_GetError());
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
