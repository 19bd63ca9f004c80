#include "sdl/heatmap_layer.h"

#include <SDL.h>
#include <math.h>

#include "core/error.h"
#include "sdl/sdl_error.h"
#include "sdl/viewport.h"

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
    *heatmap = (sil_heatmap_layer){heatmap->canvas, texture, width, height};
    return true;
}

static bool paint_heatmap(const sil_heatmap_layer *heatmap, const sil_field *field, sil_view view,
                          sil_color background, sil_heatmap_style style, sil_error *error) {
    void *texels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(heatmap->texture, NULL, &texels, &pitch) != 0) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot write the heatmap's texture: %s",
                           SDL_GetError());
    }
    const sil_target target = {texels, heatmap->width, heatmap->height, (size_t)pitch,
                               SIL_PIXELS_BGRA};
    bool painted = sil_canvas_begin(heatmap->canvas, &target, background, error);
    if (painted) {
        sil_canvas_draw_heatmap(heatmap->canvas, field, view, style);
        painted = sil_canvas_finish(heatmap->canvas, error);
    }
    SDL_UnlockTexture(heatmap->texture);
    return painted;
}

// The view in which the field fills the texture.
static sil_view filling_view(const sil_heatmap_layer *heatmap, sil_bounds world) {
    const sil_vec2 scale = {(float)heatmap->width / (world.max.x - world.min.x),
                            (float)heatmap->height / (world.min.y - world.max.y)};
    return (sil_view){.origin = {-world.min.x * scale.x, -world.max.y * scale.y}, .scale = scale};
}

static bool check_drawn(int status, sil_error *error) {
    return status == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw the heatmap: %s", SDL_GetError());
}

static bool is_software(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

// The software renderer bends a texture on triangles by up to a texel, so for it the canvas turns
// the field, in a texture as large as the viewport.
static bool draw_over_viewport(sil_heatmap_layer *heatmap, const sil_host *host,
                               SDL_Renderer *renderer, const sil_field *field, sil_view view,
                               sil_heatmap_style style, sil_error *error) {
    const sil_viewport viewport = sil_get_viewport(renderer, view);
    if (viewport.width < 1 || viewport.height < 1) {
        return true;
    }
    if (!size_heatmap(heatmap, host, renderer, viewport.width, viewport.height, error) ||
        !paint_heatmap(heatmap, field, viewport.view, (sil_color){0}, style, error)) {
        return false;
    }
    SDL_SetTextureBlendMode(heatmap->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(heatmap->texture, SDL_ScaleModeNearest);
    return check_drawn(SDL_RenderCopyF(renderer, heatmap->texture, NULL, &viewport.place), error);
}

// `corners` are the texture's top left, top right, bottom right and bottom left.
static int draw_on_triangles(SDL_Renderer *renderer, SDL_Texture *texture,
                             const sil_vec2 corners[4]) {
    static const SDL_FPoint uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const int indices[6] = {0, 1, 2, 0, 2, 3};
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i] = (SDL_Vertex){{corners[i].x, corners[i].y}, {255, 255, 255, 255}, uvs[i]};
    }
    return SDL_RenderGeometry(renderer, texture, vertices, 4, indices, 6);
}

static float distance_between(sil_vec2 a, sil_vec2 b) {
    return hypotf(b.x - a.x, b.y - a.y);
}

bool sil_draw_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host,
                            SDL_Renderer *renderer, const sil_field *field, sil_view view,
                            sil_heatmap_style style, sil_error *error) {
    const bool is_plain =
        view.shear.x == 0 && view.shear.y == 0 && view.scale.x > 0 && view.scale.y < 0;
    if (!is_plain && is_software(renderer)) {
        return draw_over_viewport(heatmap, host, renderer, field, view, style, error);
    }
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 corners[4] = {sil_world_to_view(view, (sil_vec2){world.min.x, world.max.y}),
                                 sil_world_to_view(view, world.max),
                                 sil_world_to_view(view, (sil_vec2){world.max.x, world.min.y}),
                                 sil_world_to_view(view, world.min)};
    const SDL_FRect place = {corners[0].x, corners[0].y, distance_between(corners[0], corners[1]),
                             distance_between(corners[0], corners[3])};
    if (!isfinite(place.w) || !isfinite(place.h)) {
        return true;
    }
    const sil_field_def def = sil_field_get_def(field);
    if (!size_heatmap(heatmap, host, renderer, heatmap_side(def.width, place.w, style),
                      heatmap_side(def.height, place.h, style), error) ||
        !paint_heatmap(heatmap, field, filling_view(heatmap, world), (sil_color){.a = 1}, style,
                       error)) {
        return false;
    }
    SDL_Texture *texture = heatmap->texture;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(texture, style == SIL_HEATMAP_SMOOTH ? SDL_ScaleModeLinear
                                                                 : SDL_ScaleModeNearest);
    return check_drawn(is_plain ? SDL_RenderCopyF(renderer, texture, NULL, &place)
                                : draw_on_triangles(renderer, texture, corners),
                       error);
}
