// The two ways of getting a picture into the window: the CPU canvas, and SDL's renderer.
#ifndef SIL_WINDOW_RENDERER_H
#define SIL_WINDOW_RENDERER_H

#include <SDL.h>

#include "player/picture.h"
#include "window/hud/ink.h"

typedef struct sil_renderer sil_renderer;

// A frame calls `measure`, `draw`, paints with the ink, then `finish`, maybe `read`, and `present`.
typedef struct sil_renderer_calls {
    bool (*measure)(sil_renderer *renderer, int *pixels_wide, int *pixels_high, sil_error *error);
    bool (*draw)(sil_renderer *renderer, sil_sprites *sprites, const sil_picture *picture,
                 sil_ink *ink, sil_error *error);
    bool (*finish)(sil_renderer *renderer, sil_error *error);
    bool (*read)(sil_renderer *renderer, sil_rgba8 *pixels, sil_error *error);
    void (*present)(sil_renderer *renderer);
    // Drops every texture, after a device reset or when the sprites are replaced.
    void (*drop_textures)(sil_renderer *renderer);
    // Leaves the window open.
    void (*destroy)(sil_renderer *renderer);
} sil_renderer_calls;

// The first member of each renderer's own struct.
struct sil_renderer {
    const sil_renderer_calls *calls;
    SDL_Window *window;
    bool is_gpu; // Then `present` may wait for the display's next refresh.
};

// The canvas, drawing straight into the window's pixels.
sil_renderer *sil_create_cpu_renderer(const sil_host *host, SDL_Window *window, sil_error *error);

// SDL's renderer. With `needs_real_gpu`, one that draws in software is a failure.
sil_renderer *sil_create_gpu_renderer(const sil_host *host, SDL_Window *window, bool needs_real_gpu,
                                      sil_error *error);

// Whether `name`, which OpenGL gives as GL_RENDERER, is a driver that draws in software.
bool sil_is_software_gl(const char *name);

#endif
