// A failure of SDL as a `sil_error`.
#ifndef SIL_SDL_SDL_ERROR_H
#define SIL_SDL_SDL_ERROR_H

#include <SDL.h>
#include <errno.h>

#include "core/error.h"

// "`action`: SDL's words". SDL and its decoders often fail to say that memory ran out, so set errno
// to 0 before the call that may fail, and what malloc leaves there tells.
static inline bool sil_fail_sdl(sil_error *error, const char *action) {
    return errno == ENOMEM ? SIL_FAIL_MEMORY(error, "%s: out of memory", action)
                           : SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "%s: %s", action, SDL_GetError());
}

#endif
