// The window, as the command line opens it.
#ifndef SIL_WINDOW_WINDOW_H
#define SIL_WINDOW_WINDOW_H

#include "player/player.h"
#include "window/loop.h"

typedef enum sil_renderer_choice {
    SIL_RENDERER_AUTO, // The GPU if there is a real one, else the CPU.
    SIL_RENDERER_GPU,  // SDL's renderer, whatever is under it.
    SIL_RENDERER_CPU
} sil_renderer_choice;

// How the user left a tool, which is the editor or the lab. Zeroed, it closes the window.
typedef struct sil_tool_end {
    bool returns;                   // The demo goes on,
    char source[SIL_PATH_CAPACITY]; // with this file or preset unless it is empty.
} sil_tool_end;

// What a tool opens with.
typedef struct sil_tool_start {
    const sil_effect_file *effect; // For the editor. Without it, that opens a scene too.
    const char *path;              // The file of the effect or the scene, or NULL.
    sil_scene_file *scene;         // `path` as the command line changes it, or NULL.
    bool shows_browser;
    sil_tool_end *end; // NULL where there is no demo to go back to.
} sil_tool_start;

// The tools come later in the order of the parts, so the window is handed these functions.
typedef sil_screen *sil_open_tool_fn(sil_renderer *renderer, const sil_host *host,
                                     const sil_tool_start *start, sil_error *error);

typedef struct sil_window_options {
    sil_host host;
    const sil_scene_file *scene; // NULL for the demo. It stays the caller's.
    sil_source *source;      // Of `scene`, or NULL. The window takes it over, and leaves it zeroed.
    const char *record_path; // NULL unless the run is to be recorded.
    sil_playback *playback;  // Shown in place of `scene`, unless NULL. The caller's too.
    int width, height;       // In window units.
    sil_renderer_choice renderer;
    uint64_t frames;                // Quits after this many; 0 is never.
    bool stats;                     // On leaving, prints frame times as key=value lines.
    sil_open_tool_fn *editor, *lab; // What E and L open in the demo. They may be NULL.
    sil_open_tool_fn *only_tool;    // Unless NULL, the window shows this in place of the demo,
    sil_tool_start start;           // and opens it with this.
} sil_window_options;

typedef enum sil_window_result {
    SIL_WINDOW_CLOSED,
    SIL_WINDOW_NO_DISPLAY, // Nothing was shown; the error says why.
    SIL_WINDOW_FAILED
} sil_window_result;

// The demo at 1280 by 720, on the default host.
sil_window_options sil_default_window_options(void);

// Returns when the window has closed. The demo prints its ticks and checksum to standard output.
sil_window_result sil_run_window(const sil_window_options *options, sil_error *error);

#endif
