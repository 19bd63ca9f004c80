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

// `corners` are the texture's top left, top right, bottom right and bottom left.
static int copy_texture(SDL_Renderer *renderer, SDL_Texture *texture, const sil_vec2 corners[4]) {
    const SDL_FRect place = {corners[0].x, corners[0].y, corners[2].x - corners[0].x,
                             corners[2].y - corners[0].y};
    if (corners[0].y == corners[1].y && corners[0].x == corners[3].x && place.w > 0 &&
        place.h > 0) {
        return SDL_RenderCopyF(renderer, texture, NULL, &place);
    }
    // Four triangles around the middle. The software renderer takes two that make a rectangle for a
    // plain copy, which loses a quarter turn.
    static const SDL_FPoint uvs[5] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.5F, 0.5F}};
    static const int indices[12] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    const sil_vec2 middle = {place.x + place.w / 2, place.y + place.h / 2};
    SDL_Vertex vertices[5];
    for (int i = 0; i < 5; i++) {
        const sil_vec2 at = i < 4 ? corners[i] : middle;
        vertices[i] = (SDL_Vertex){{at.x, at.y}, {255, 255, 255, 255}, uvs[i]};
    }
    return SDL_RenderGeometry(renderer, texture, vertices, 5, indices, 12);
}

static float distance_between(sil_vec2 a, sil_vec2 b) {
    return hypotf(b.x - a.x, b.y - a.y);
}

bool sil_draw_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host,
                            SDL_Renderer *renderer, const sil_field *field, sil_view view,
                            sil_heatmap_style style, sil_error *error) {
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 corners[4] = {sil_world_to_view(view, (sil_vec2){world.min.x, world.max.y}),
                                 sil_world_to_view(view, world.max),
                                 sil_world_to_view(view, (sil_vec2){world.max.x, world.min.y}),
                                 sil_world_to_view(view, world.min)};
    const float width = distance_between(corners[0], corners[1]);
    const float height = distance_between(corners[0], corners[3]);
    if (!isfinite(width) || !isfinite(height)) {
        return true;
    }
    const sil_field_def def = sil_field_get_def(field);
    if (!size_heatmap(heatmap, host, renderer, heatmap_side(def.width, width, style),
                      heatmap_side(def.height, height, style), error) ||
        !paint_heatmap(heatmap, field, style, error)) {
        return false;
    }
    SDL_Texture *texture = heatmap->texture;
    SDL_SetTextureScaleMode(texture, style == SIL_HEATMAP_SMOOTH ? SDL_ScaleModeLinear
                                                                 : SDL_ScaleModeNearest);
    return copy_texture(renderer, texture, corners) == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw the heatmap: %s", SDL_GetError());
}
