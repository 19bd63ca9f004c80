#include <SDL.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "sdl/collider_layer.h"
#include "sdl/heatmap_layer.h"
#include "sdl/painter.h"
#include "window/overlay.h"
#include "window/renderer.h"

// Each panel has its own, since a layer keeps what it has last drawn.
typedef struct panel_layers {
    sil_heatmap_layer heatmap;
    sil_collider_layer colliders;
} panel_layers;

// All that lives on the device is made when first needed, so dropping it is a whole reset.
typedef struct gpu_renderer {
    sil_renderer base;
    sil_host host;
    SDL_Renderer *renderer;
    sil_sdl_painter *painter;
    panel_layers layers[SIL_MAX_PANELS];
    sil_overlay overlay;
    sil_canvas *canvas; // NULL until a picture has images.
} gpu_renderer;

static gpu_renderer *gpu_of(sil_renderer *self) {
    return (gpu_renderer *)self;
}

static void drop_textures(sil_renderer *self) {
    gpu_renderer *gpu = gpu_of(self);
    sil_free_overlay(&gpu->overlay);
    for (int index = 0; index < SIL_MAX_PANELS; index++) {
        sil_release_heatmap_layer(&gpu->layers[index].heatmap, &gpu->host);
        sil_release_collider_layer(&gpu->layers[index].colliders, &gpu->host);
    }
    sil_sdl_destroy_painter(gpu->painter);
    gpu->painter = NULL;
}

static bool measure(sil_renderer *self, int *pixels_wide, int *pixels_high, sil_error *error) {
    return SDL_GetRendererOutputSize(gpu_of(self)->renderer, pixels_wide, pixels_high) == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot get the window's size: %s", SDL_GetError());
}

static Uint8 byte_of(float channel) {
    return (Uint8)SDL_lroundf(channel * 255.0F);
}

// Whether the field's heatmap would be nothing but the colour that is there already.
static bool looks_like(const sil_field *field, sil_color background) {
    const sil_rgba8 empty = sil_heatmap_color(0);
    const sil_field_def def = sil_field_get_def(field);
    bool does = def.solid == NULL && empty.r == byte_of(background.r) &&
                empty.g == byte_of(background.g) && empty.b == byte_of(background.b);
    for (size_t species = 0; does && species < sil_field_get_species_count(field); species++) {
        const double *const cells = sil_field_get_species_cells(field, species);
        for (size_t index = 0; does && index < (size_t)def.width * (size_t)def.height; index++) {
            does = cells[index] == 0;
        }
    }
    return does;
}

static bool draw_layers(gpu_renderer *gpu, panel_layers *layers, const sil_picture *picture,
                        const sil_panel *panel, sil_error *error) {
    const sil_field *field =
        picture->shows_heatmap && panel->scene != NULL ? sil_scene_get_field(panel->scene) : NULL;
    if (field != NULL && !looks_like(field, picture->background) &&
        !sil_draw_heatmap_layer(&layers->heatmap, &gpu->host, gpu->renderer, field,
                                picture->species, panel->view, picture->heatmap_style, error)) {
        return false;
    }
    double seconds = 0;
    const sil_world *world = sil_panel_world(panel, picture->alpha, &seconds);
    return world == NULL || sil_draw_collider_layer(&layers->colliders, &gpu->host, gpu->renderer,
                                                    world, seconds, panel->view, error);
}

static bool add_systems(gpu_renderer *gpu, sil_sprites *sprites, const sil_picture *picture,
                        const sil_panel *panel, sil_error *error) {
    for (size_t place = 0; place < sil_panel_system_count(panel); place++) {
        const sil_effect_file *effect = NULL;
        const sil_system *system = sil_panel_system(panel, place, &effect);
        for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
            if (sil_panel_hides(panel, system, emitter)) {
                continue;
            }
            const sil_sprite *sprite =
                sil_get_sprite(sprites, effect->directory, sil_get_emitter(system, emitter), error);
            if (sprite == NULL ||
                !sil_add_emitter_with(gpu->painter, system, emitter, picture->alpha, panel->view,
                                      sprite, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool draw_panel(gpu_renderer *gpu, sil_sprites *sprites, const sil_picture *picture,
                       int index, sil_error *error) {
    const sil_panel *panel = &picture->panels[index];
    const sil_bounds clip = panel->clip;
    const SDL_Rect rect = {(int)clip.min.x, (int)clip.min.y, (int)(clip.max.x - clip.min.x),
                           (int)(clip.max.y - clip.min.y)};
    const SDL_Rect all = {0, 0, picture->width, picture->height};
    SDL_RenderSetClipRect(gpu->renderer, SDL_RectEquals(&rect, &all) ? NULL : &rect);
    const bool is_added = draw_layers(gpu, &gpu->layers[index], picture, panel, error) &&
                          add_systems(gpu, sprites, picture, panel, error);
    // Also after a failure, so that nothing is left over for the next frame.
    return sil_sdl_draw_queue(gpu->painter, is_added ? error : NULL) && is_added;
}

// A picture's images are textures of the CPU rasteriser, so that draws all of it into the overlay.
static bool draw_on_canvas(gpu_renderer *gpu, sil_sprites *sprites, const sil_picture *picture,
                           sil_ink *ink, sil_error *error) {
    if (gpu->canvas == NULL) {
        gpu->canvas = sil_create_canvas(&gpu->host);
    }
    if (gpu->canvas == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the canvas");
    }
    if (!sil_begin_overlay(&gpu->overlay, gpu->renderer, picture->width, picture->height, error)) {
        return false;
    }
    *ink = gpu->overlay.ink;
    const int tiles = sil_ink_tile_count(picture->width) * sil_ink_tile_count(picture->height);
    memset(ink->touched, true, (size_t)tiles * sizeof *ink->touched);
    return sil_draw_picture(gpu->canvas, sprites, picture, &ink->target, error);
}

static bool draw(sil_renderer *self, sil_sprites *sprites, const sil_picture *picture, sil_ink *ink,
                 sil_error *error) {
    gpu_renderer *gpu = gpu_of(self);
    if (picture->image_count > 0) {
        return draw_on_canvas(gpu, sprites, picture, ink, error);
    }
    if (gpu->painter == NULL) {
        gpu->painter = sil_sdl_create_painter(&gpu->host, gpu->renderer);
        if (gpu->painter == NULL) {
            return SIL_FAIL_MEMORY(error, "out of memory for the painter");
        }
    }
    const sil_color background = picture->background;
    SDL_SetRenderDrawColor(gpu->renderer, byte_of(background.r), byte_of(background.g),
                           byte_of(background.b), SDL_ALPHA_OPAQUE);
    SDL_RenderClear(gpu->renderer);
    for (int index = 0; index < picture->panel_count; index++) {
        if (!draw_panel(gpu, sprites, picture, index, error)) {
            return false;
        }
    }
    SDL_RenderSetClipRect(gpu->renderer, NULL);
    if (!sil_begin_overlay(&gpu->overlay, gpu->renderer, picture->width, picture->height, error)) {
        return false;
    }
    *ink = gpu->overlay.ink;
    return true;
}

static bool finish(sil_renderer *self, sil_error *error) {
    gpu_renderer *gpu = gpu_of(self);
    if (!sil_draw_overlay(&gpu->overlay, gpu->renderer, error)) {
        return false;
    }
    // So that the frame's time includes handing it to the driver.
    return SDL_RenderFlush(gpu->renderer) == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw the frame: %s", SDL_GetError());
}

static bool read_pixels(sil_renderer *self, sil_rgba8 *pixels, sil_error *error) {
    const gpu_renderer *gpu = gpu_of(self);
    const sil_target *size = &gpu->overlay.ink.target;
    const SDL_Rect all = {0, 0, size->width, size->height};
    return SDL_RenderReadPixels(gpu->renderer, &all, SDL_PIXELFORMAT_RGBA32, pixels, all.w * 4) ==
               0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot read the frame: %s", SDL_GetError());
}

static void present(sil_renderer *self) {
    SDL_RenderPresent(gpu_of(self)->renderer);
}

static void destroy(sil_renderer *self) {
    drop_textures(self);
    sil_destroy_canvas(gpu_of(self)->canvas);
    SDL_DestroyRenderer(gpu_of(self)->renderer);
    SDL_free(self);
}

bool sil_is_software_gl(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe",    "swrast",
                                        "Software", "SwiftShader", "GDI Generic"};
    for (size_t index = 0; index < SIL_COUNT_OF(marks); index++) {
        if (strstr(name, marks[index]) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *gl_renderer_name(void) {
    enum { GL_RENDERER_NAME = 0x1F01 };
    const char *(*get_string)(unsigned name) = NULL;
    // ISO C has no cast from an object pointer to a function pointer.
    const void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof get_string);
    return get_string != NULL ? get_string(GL_RENDERER_NAME) : NULL;
}

static bool has_real_gpu(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || (info.flags & SDL_RENDERER_ACCELERATED) == 0) {
        return false;
    }
    if (strstr(info.name, "opengl") == NULL) {
        return true;
    }
    const char *name = gl_renderer_name();
    return name != NULL && !sil_is_software_gl(name);
}

sil_renderer *sil_create_gpu_renderer(const sil_host *host, SDL_Window *window, bool needs_real_gpu,
                                      sil_error *error) {
    static const sil_renderer_calls calls = {measure, draw,          finish, read_pixels,
                                             present, drop_textures, destroy};
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (renderer == NULL) {
        sil_set_error_as(error, SIL_ERROR_SYSTEM, "cannot start SDL's renderer: %s",
                         SDL_GetError());
        return NULL;
    }
    const bool suits = !needs_real_gpu || has_real_gpu(renderer);
    gpu_renderer *gpu = suits ? SDL_malloc(sizeof *gpu) : NULL;
    if (gpu == NULL) {
        sil_set_error_as(error, suits ? SIL_ERROR_MEMORY : SIL_ERROR_SYSTEM, "%s",
                         suits ? "out of memory for the renderer" : "there is no GPU");
        SDL_DestroyRenderer(renderer);
        return NULL;
    }
    *gpu = (gpu_renderer){.base = {.calls = &calls, .window = window, .is_gpu = true},
                          .host = *host,
                          .renderer = renderer};
    return &gpu->base;
}
