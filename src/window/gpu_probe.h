// Telling a real GPU from a driver that draws in software.
#ifndef SIL_WINDOW_GPU_PROBE_H
#define SIL_WINDOW_GPU_PROBE_H

#include <SDL.h>
#include <stdbool.h>

// False where there is surely none. It loads no driver: Mesa's software one is slow to start and
// takes over 100 MB.
bool sil_may_have_gpu(void);

bool sil_has_real_gpu(SDL_Renderer *renderer);

// For what OpenGL gives as GL_RENDERER.
bool sil_is_software_gl(const char *name);

#endif
