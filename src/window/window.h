// The window, as the command line opens it.
#ifndef SIL_WINDOW_WINDOW_H
#define SIL_WINDOW_WINDOW_H

#include "player/player.h"
#include "window/screen.h"

typedef enum sil_renderer_choice {
    SIL_RENDERER_AUTO, // The GPU if there is a real one, else the CPU.
    SIL_RENDERER_GPU,  // SDL's renderer, whatever is under it.
    SIL_RENDERER_CPU
} sil_renderer_choice;

// Starts zeroed, which closes the window.
typedef struct sil_editor_end {
    bool returns;                   // The demo goes on,
    char source[SIL_PATH_CAPACITY]; // with this file or preset unless it is empty.
} sil_editor_end;

typedef struct sil_editor_start {
    const sil_effect_file *effect;
    const char *path;      // The effect's file, or NULL.
    sil_scene_file *scene; // For the lab: `path` as the command line changes it, or NULL.
    bool shows_browser;
    sil_editor_end *end; // NULL where there is no demo to go back to.
} sil_editor_start;

struct sil_window_options;

// Takes over an open window, and returns when the user leaves.
typedef bool sil_editor_fn(sil_screen *screen, const struct sil_window_options *options,
                           const sil_editor_start *start, sil_error *error);

typedef struct sil_window_options {
    sil_host host;
    const sil_scene_file *scene; // NULL for the demo. It stays the caller's.
    sil_source *source;      // Of `scene`, or NULL. The window takes it over, and leaves it zeroed.
    const char *record_path; // NULL unless the run is to be recorded.
    sil_playback *playback;  // Shown in place of `scene`, unless NULL. The caller's too.
    int width, height;       // In window units.
    sil_renderer_choice renderer;
    uint64_t frames;                        // Quits after this many; 0 is never.
    bool stats;                             // On leaving, prints frame times as key=value lines.
    sil_editor_fn *editor;                  // What E opens, or NULL,
    sil_editor_fn *lab;                     // and what L opens,
    bool (*check_editor)(sil_error *error); // unless this fails.
} sil_window_options;

typedef enum sil_window_result {
    SIL_WINDOW_CLOSED,
    SIL_WINDOW_NO_DISPLAY, // Nothing was shown; the error says why.
    SIL_WINDOW_FAILED
} sil_window_result;

// The demo at 1280 by 720, on the default host.
sil_window_options sil_default_window_options(void);

// Returns when the window has closed, and has printed its ticks and checksum to standard output.
sil_window_result sil_run_window(const sil_window_options *options, sil_error *error);

// Opens the window straight into `options->editor`.
bool sil_run_editor_window(const sil_window_options *options, const sil_editor_start *start,
                           sil_error *error);

// Writes the window's first frame to a PNG. Needs no display.
bool sil_save_first_frame(const sil_window_options *options, const char *path, sil_error *error);

#endif
