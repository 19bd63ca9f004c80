// The window's events and its clock. Before each frame the rig tells the test what the window
// shows, and takes orders until one says "go". Time passes only as the program waits for it or asks
// for it, so a run is the same on every machine.
#include <SDL.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "rig.h"

enum { MOST_TEXTURES = 4096, READING_MS = 2 };

static SDL_Window *window;
static Uint64 milliseconds;
static bool has_shown_frame;
static SDL_Texture *textures[MOST_TEXTURES];
static bool is_lost[MOST_TEXTURES];

Uint64 SDL_GetPerformanceFrequency(void) {
    return 1000;
}

Uint64 SDL_GetPerformanceCounter(void) {
    return milliseconds += READING_MS;
}

void SDL_Delay(Uint32 ms) {
    milliseconds += ms;
}

// As under a tiling window manager.
void SDL_SetWindowMinimumSize(SDL_Window *window, int min_w, int min_h) {
    (void)window, (void)min_w, (void)min_h;
}

void SDL_ShowWindow(SDL_Window *shown) {
    FIND_NEXT(SDL_ShowWindow)
    window = shown;
    next(shown);
}

int SDL_UpdateWindowSurface(SDL_Window *window) {
    (void)window;
    has_shown_frame = true;
    return 0;
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    FIND_NEXT(SDL_RenderPresent)
    has_shown_frame = true;
    next(renderer);
}

static void replace_texture(const SDL_Texture *old, SDL_Texture *new) {
    for (int i = 0; i < MOST_TEXTURES; i++) {
        if (textures[i] == old) {
            textures[i] = new;
            is_lost[i] = false;
            return;
        }
    }
    abort();
}

SDL_Texture *SDL_CreateTexture(SDL_Renderer *renderer, Uint32 format, int access, int w, int h) {
    FIND_NEXT(SDL_CreateTexture)
    SDL_Texture *const texture = next(renderer, format, access, w, h);
    replace_texture(NULL, texture);
    return texture;
}

void SDL_DestroyTexture(SDL_Texture *texture) {
    FIND_NEXT(SDL_DestroyTexture)
    replace_texture(texture, NULL);
    next(texture);
}

static size_t live_heap(void) {
    static size_t (*from_sanitizer)(void);
    static bool has_looked;
    if (!has_looked) {
        has_looked = true;
        *(void **)&from_sanitizer = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    }
    if (from_sanitizer != NULL) {
        return from_sanitizer();
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void tell_state(void) {
    int live = 0;
    int lost = 0;
    for (int i = 0; i < MOST_TEXTURES; i++) {
        live += textures[i] != NULL;
        lost += is_lost[i];
    }
    rig_say("frame %zu %d %d %s", live_heap(), live, lost, SDL_GetWindowTitle(window));
}

static SDL_Event event_of(Uint32 type, const int n[3], const char *text) {
    SDL_Event event = {.type = type};
    if (type == SDL_KEYDOWN || type == SDL_KEYUP) {
        event.key.keysym = (SDL_Keysym){SDL_GetScancodeFromKey(n[0]), n[0], (Uint16)n[1], 0};
        event.key.repeat = (Uint8)n[2];
    } else if (type == SDL_TEXTINPUT) {
        SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    } else if (type == SDL_MOUSEMOTION) {
        event.motion = (SDL_MouseMotionEvent){.type = type, .x = n[0], .y = n[1]};
    } else if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP) {
        event.button =
            (SDL_MouseButtonEvent){.type = type, .x = n[0], .y = n[1], .button = (Uint8)n[2]};
    } else if (type == SDL_MOUSEWHEEL) {
        event.wheel = (SDL_MouseWheelEvent){.type = type, .y = n[0], .preciseY = (float)n[0]};
    } else if (type == SDL_WINDOWEVENT) {
        event.window.event = (Uint8)n[0];
    } else if (type == SDL_DROPFILE || type == SDL_DROPTEXT) {
        event.drop.file = SDL_strdup(text);
    } else if (type == SDL_RENDER_DEVICE_RESET || type == SDL_RENDER_TARGETS_RESET) {
        for (int i = 0; i < MOST_TEXTURES; i++) {
            is_lost[i] = textures[i] != NULL;
        }
    }
    return event;
}

// An order is a word, four numbers and a text. Returns false for "go".
static bool obey(char *line) {
    if (strncmp(line, "fault ", 6) == 0) {
        rig_set_fault(line + 6);
        return true;
    }
    char *text = line + strcspn(line, " ");
    int n[4];
    for (int i = 0; i < 4; i++) {
        n[i] = (int)strtol(text, &text, 10);
    }
    text += *text == ' ';
    if (strncmp(line, "event ", 6) == 0) {
        SDL_Event event = event_of((Uint32)n[0], n + 1, text);
        if (event.type != SDL_DROPFILE || event.drop.file != NULL) {
            SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0);
        }
    } else if (strncmp(line, "size ", 5) == 0) {
        SDL_SetWindowSize(window, n[0], n[1]);
    } else if (strncmp(line, "sleep ", 6) == 0) {
        milliseconds += (Uint64)n[0];
    } else if (strncmp(line, "terminate ", 10) == 0) {
        raise(SIGTERM);
    } else if (strncmp(line, "look ", 5) == 0) {
        SDL_SaveBMP(SDL_GetWindowSurface(window), text);
    }
    return strncmp(line, "go ", 3) != 0;
}

static bool take_event(SDL_Event *event) {
    SDL_PumpEvents();
    return SDL_PeepEvents(event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

int SDL_WaitEventTimeout(SDL_Event *event, int timeout) {
    if (take_event(event)) {
        return 1;
    }
    if (!has_shown_frame && timeout == 0) {
        return 0;
    }
    has_shown_frame = false;
    tell_state();
    char line[4200];
    do {
        rig_hear(line, sizeof line);
    } while (obey(line));
    if (take_event(event)) {
        return 1;
    }
    milliseconds += (Uint64)timeout;
    return 0;
}

int SDL_PollEvent(SDL_Event *event) {
    return SDL_WaitEventTimeout(event, 0);
}
