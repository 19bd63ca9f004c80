// A window with one of the two renderers behind it.
#ifndef SIL_WINDOW_SCREEN_H
#define SIL_WINDOW_SCREEN_H

#include <SDL.h>

#include "player/picture.h"
#include "window/hud/ink.h"

typedef struct sil_screen sil_screen;

// A frame calls `measure`, `draw`, paints with the ink, then `finish`, maybe `read`, and `present`.
typedef struct sil_screen_calls {
    bool (*measure)(sil_screen *screen, int *pixels_wide, int *pixels_high, sil_error *error);
    bool (*draw)(sil_screen *screen, sil_sprites *sprites, const sil_picture *picture, sil_ink *ink,
                 sil_error *error);
    bool (*finish)(sil_screen *screen, sil_error *error);
    bool (*read)(sil_screen *screen, sil_rgba8 *pixels, sil_error *error);
    void (*present)(sil_screen *screen);
    // Drops every texture, after a device reset or when the sprites are replaced.
    void (*forget)(sil_screen *screen);
    // Leaves the window open.
    void (*destroy)(sil_screen *screen);
} sil_screen_calls;

// The first member of each renderer's own struct.
struct sil_screen {
    const sil_screen_calls *calls;
    SDL_Window *window;
    bool is_gpu; // Then `present` may wait for the display's next refresh.
};

// The canvas, drawing straight into the window's pixels.
sil_screen *sil_create_cpu_screen(const sil_host *host, SDL_Window *window, sil_error *error);

// SDL's renderer. With `needs_real_gpu`, one that draws in software is a failure.
sil_screen *sil_create_gpu_screen(const sil_host *host, SDL_Window *window, bool needs_real_gpu,
                                  sil_error *error);

#endif
