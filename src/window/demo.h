// The demo as a screen of the frame loop: a player, its keys and its HUD.
#ifndef SIL_WINDOW_DEMO_H
#define SIL_WINDOW_DEMO_H

#include "window/hud/hud.h"
#include "window/input.h"
#include "window/window.h"

// Times are in nanoseconds.
typedef struct sil_demo {
    sil_screen screen;
    const sil_window_options *options;
    sil_player player;
    sil_recorder *recorder; // NULL unless the run is recorded.
    sil_typesetter *text;
    sil_input input;
    sil_readings readings;
    sil_request request;   // A screenshot or a tool that a key has asked for and not yet got.
    sil_tool_end tool_end; // Filled in by the tool that it has opened.
    int64_t since_flush, since_watch, since_reading;
    int64_t work_at_reading;
    uint64_t frames_at_reading; // 0 until a frame of its own has been counted.
    unsigned sprites_version;
    bool was_running; // In the last turn. Time spent paused or minimised is not made up for.
    bool has_news;    // Something has happened since the last frame.
} sil_demo;

// A `sil_demo`. `options` must outlive it.
sil_screen *sil_open_demo(sil_renderer *renderer, const sil_window_options *options,
                          sil_error *error);

#endif
