#include "core/error.h"
#include "window/renderer.h"

typedef struct cpu_renderer {
    sil_renderer base;
    sil_canvas *canvas;
    SDL_Surface *shown;   // The window's own.
    SDL_Surface *staging; // Only where the canvas cannot write the window's format.
} cpu_renderer;

static cpu_renderer *cpu_of(sil_renderer *self) {
    return (cpu_renderer *)self;
}

static bool is_bgra(const SDL_Surface *surface) {
    const Uint32 format = surface->format->format;
    return format == SDL_PIXELFORMAT_BGRA32 ||
           (SDL_BYTEORDER == SDL_LIL_ENDIAN && format == SDL_PIXELFORMAT_RGB888);
}

static SDL_Surface *drawn_surface(const cpu_renderer *cpu) {
    return cpu->staging != NULL ? cpu->staging : cpu->shown;
}

static void drop_textures(sil_renderer *self) {
    cpu_renderer *cpu = cpu_of(self);
    SDL_FreeSurface(cpu->staging);
    cpu->staging = NULL;
}

static bool measure(sil_renderer *self, int *pixels_wide, int *pixels_high, sil_error *error) {
    cpu_renderer *cpu = cpu_of(self);
    cpu->shown = SDL_GetWindowSurface(self->window);
    if (cpu->shown == NULL) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot get the window's pixels: %s",
                           SDL_GetError());
    }
    const int width = *pixels_wide = cpu->shown->w;
    const int height = *pixels_high = cpu->shown->h;
    if (cpu->staging != NULL && (cpu->staging->w != width || cpu->staging->h != height)) {
        drop_textures(self);
    }
    if (cpu->staging == NULL && !is_bgra(cpu->shown)) {
        cpu->staging = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_BGRA32);
        if (cpu->staging == NULL) {
            return SIL_FAIL_MEMORY(error, "out of memory for %d by %d pixels", width, height);
        }
        SDL_SetSurfaceBlendMode(cpu->staging, SDL_BLENDMODE_NONE);
    }
    return true;
}

static bool draw(sil_renderer *self, sil_sprites *sprites, const sil_picture *picture, sil_ink *ink,
                 sil_error *error) {
    const cpu_renderer *cpu = cpu_of(self);
    const SDL_Surface *surface = drawn_surface(cpu);
    *ink = (sil_ink){.target = {.pixels = surface->pixels,
                                .width = surface->w,
                                .height = surface->h,
                                .pitch = (size_t)surface->pitch,
                                .order = SIL_PIXELS_BGRA}};
    return sil_draw_picture(cpu->canvas, sprites, picture, &ink->target, error);
}

static bool finish(sil_renderer *self, sil_error *error) {
    const cpu_renderer *cpu = cpu_of(self);
    return cpu->staging == NULL || SDL_BlitSurface(cpu->staging, NULL, cpu->shown, NULL) == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot convert the frame for the display: %s",
                       SDL_GetError());
}

static bool read_pixels(sil_renderer *self, sil_rgba8 *pixels, sil_error *error) {
    const SDL_Surface *surface = drawn_surface(cpu_of(self));
    return SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_BGRA32, surface->pixels,
                             surface->pitch, SDL_PIXELFORMAT_RGBA32, pixels, surface->w * 4) == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot read the frame: %s", SDL_GetError());
}

// It fails only in the middle of a resize, and an event then brings another frame.
static void present(sil_renderer *self) {
    SDL_UpdateWindowSurface(self->window);
}

static void destroy(sil_renderer *self) {
    drop_textures(self);
    sil_destroy_canvas(cpu_of(self)->canvas);
    SDL_free(self);
}

sil_renderer *sil_create_cpu_renderer(const sil_host *host, SDL_Window *window, sil_error *error) {
    static const sil_renderer_calls calls = {measure, draw,          finish, read_pixels,
                                             present, drop_textures, destroy};
    // On X11, SDL would otherwise load OpenGL just to show the pixels. Wayland has no other way.
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    cpu_renderer *cpu = SDL_malloc(sizeof *cpu);
    sil_canvas *canvas = sil_create_canvas(host);
    if (cpu == NULL || canvas == NULL) {
        SDL_free(cpu);
        sil_destroy_canvas(canvas);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the canvas");
        return NULL;
    }
    *cpu = (cpu_renderer){.base = {.calls = &calls, .window = window}, .canvas = canvas};
    return &cpu->base;
}
