#include "sdl/heatmap_layer.h"

#include <SDL.h>
#include <math.h>

#include "core/error.h"
#include "sdl/sdl_error.h"

enum {
    // A smooth heatmap is drawn at most this large, and the GPU enlarges it.
    SMOOTH_TEXELS_A_CELL = 16,
    LONGEST_HEATMAP_SIDE = 4096
};

static void free_texture(sil_heatmap_layer *heatmap) {
    if (heatmap->texture != NULL) {
        SDL_DestroyTexture(heatmap->texture);
    }
    *heatmap = (sil_heatmap_layer){.canvas = heatmap->canvas};
}

void sil_release_heatmap_layer(sil_heatmap_layer *heatmap) {
    free_texture(heatmap);
    sil_destroy_canvas(heatmap->canvas);
}

static int heatmap_side(int32_t cells, float pixels, sil_heatmap_style style) {
    const float wanted = (float)cells * (style == SIL_HEATMAP_SMOOTH ? SMOOTH_TEXELS_A_CELL : 1.0F);
    return (int)fmaxf(fminf(fminf(wanted, ceilf(pixels)), LONGEST_HEATMAP_SIDE), 1.0F);
}

static bool size_heatmap(sil_heatmap_layer *heatmap, const sil_host *host, SDL_Renderer *renderer,
                         int width, int height, sil_error *error) {
    if (heatmap->canvas == NULL) {
        heatmap->canvas = sil_create_canvas(host);
        if (heatmap->canvas == NULL) {
            return SIL_FAIL_MEMORY(error, "out of memory for the heatmap");
        }
    }
    if (heatmap->width == width && heatmap->height == height) {
        return true;
    }
    free_texture(heatmap);
    errno = 0;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32,
                                             SDL_TEXTUREACCESS_STREAMING, width, height);
    if (texture == NULL) {
        return sil_fail_sdl(error, "cannot make the heatmap's texture");
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    *heatmap = (sil_heatmap_layer){heatmap->canvas, texture, width, height};
    return true;
}

static bool paint_heatmap(const sil_heatmap_layer *heatmap, const sil_field *field,
                          sil_heatmap_style style, sil_error *error) {
    void *texels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(heatmap->texture, NULL, &texels, &pitch) != 0) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot write the heatmap's texture: %s",
                           SDL_GetError());
    }
    const sil_target target = {texels, heatmap->width, heatmap->height, (size_t)pitch,
                               SIL_PIXELS_BGRA};
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 scale = {(float)target.width / (world.max.x - world.min.x),
                            (float)target.height / (world.min.y - world.max.y)};
    const sil_view view = {.origin = {-world.min.x * scale.x, -world.max.y * scale.y},
                           .scale = scale};
    bool painted = sil_canvas_begin(heatmap->canvas, &target, (sil_color){.a = 1.0F}, error);
    if (painted) {
        sil_canvas_draw_heatmap(heatmap->canvas, field, view, style);
        painted = sil_canvas_finish(heatmap->canvas, error);
    }
    SDL_UnlockTexture(heatmap->texture);
    return painted;
}

bool sil_draw_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host,
                            SDL_Renderer *renderer, const sil_field *field, sil_view view,
                            sil_heatmap_style style, sil_error *error) {
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 from = sil_world_to_view(view, (sil_vec2){world.min.x, world.max.y});
    const sil_vec2 to = sil_world_to_view(view, (sil_vec2){world.max.x, world.min.y});
    const SDL_FRect place = {from.x, from.y, to.x - from.x, to.y - from.y};
    const sil_field_def def = sil_field_get_def(field);
    if (!size_heatmap(heatmap, host, renderer, heatmap_side(def.width, place.w, style),
                      heatmap_side(def.height, place.h, style), error) ||
        !paint_heatmap(heatmap, field, style, error)) {
        return false;
    }
    SDL_Texture *texture = heatmap->texture;
    SDL_SetTextureScaleMode(texture, style == SIL_HEATMAP_SMOOTH ? SDL_ScaleModeLinear
                                                                 : SDL_ScaleModeNearest);
    return SDL_RenderCopyF(renderer, texture, NULL, &place) == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw the heatmap: %s", SDL_GetError());
}
