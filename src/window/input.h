// Keys, the mouse and dropped files, turned into commands.
#ifndef SIL_WINDOW_INPUT_H
#define SIL_WINDOW_INPUT_H

#include <SDL.h>

#include "player/player.h"
#include "window/hud/hud.h"

// What only the window can do.
typedef enum sil_request {
    SIL_REQUEST_NOTHING,
    SIL_REQUEST_REDRAW,
    SIL_REQUEST_FULL_SCREEN,
    SIL_REQUEST_SCREENSHOT,
    SIL_REQUEST_EDITOR,
    SIL_REQUEST_LAB,
    SIL_REQUEST_QUIT
} sil_request;

// Starts zeroed.
typedef struct sil_input {
    sil_hotspots hotspots;         // Of the last frame.
    int emitter_panel, wind_panel; // Where each drag began.
} sil_input;

// The key that a shortcut is named by, on any keyboard layout. Letters go by their meaning, or on a
// layout without Latin letters by their place on a US keyboard. Digits, [ ] and . go by both.
SDL_Keycode sil_key_of(SDL_Keysym keysym);

// Ctrl, or Cmd on macOS. AltGr does not count, though Windows reports it as Ctrl with Alt.
bool sil_is_ctrl_held(SDL_Keysym keysym);

// Takes any event, and frees what it carries.
sil_request sil_handle_event(sil_input *input, sil_player *player, const SDL_Event *event);

#endif
