// The program's one frame loop. The demo, the editor and the lab are screens, which it calls once a
// frame; none of them waits or loops by itself. Times are in nanoseconds.
#ifndef SIL_WINDOW_LOOP_H
#define SIL_WINDOW_LOOP_H

#include "player/layout.h"
#include "window/frame_stats.h"
#include "window/renderer.h"

typedef struct sil_screen sil_screen;

// In the order in which a frame calls them, and then those for a change of screen.
typedef struct sil_screen_calls {
    // False if later events must wait for the next frame. It frees what the event carries.
    bool (*take_event)(sil_screen *screen, const SDL_Event *event);
    // Moves on by `elapsed`. False if there is no frame to draw.
    bool (*update)(sil_screen *screen, int64_t elapsed, bool is_minimised);
    // All of the renderer's calls from `draw` to `finish`.
    bool (*draw)(sil_screen *screen, sil_window_size size, const sil_frame_stats *stats,
                 sil_error *error);
    // Just before the frame is shown, for work that does not count towards its time.
    void (*after_drawing)(sil_screen *screen);
    // The screen that this one opened has closed. `failure` is NULL unless an error closed it.
    void (*resume)(sil_screen *screen, const sil_error *failure);
    // Frees it. With `reports` it first prints how the run ended, and fails if that was badly.
    bool (*close)(sil_screen *screen, bool reports, sil_error *error);
} sil_screen_calls;

// The first member of each screen's own struct.
struct sil_screen {
    const sil_screen_calls *calls;
    sil_renderer *renderer;
    char window_title[1024]; // The window takes it once the frame has been shown.
    bool is_idle;            // Nothing moves, so the loop may sleep until an event comes.
    bool is_finished;        // It is to be closed. For the first screen, so is the window.
    sil_screen *opened; // The first screen sets this to one that takes over until it is finished.
};

typedef struct sil_loop {
    sil_screen *first;
    sil_frame_stats stats;
    int64_t last_turn, next_frame;
} sil_loop;

int64_t sil_now(void);

// The loop owns `first`. `opened` is when the wait for the first frame began.
void sil_start_loop(sil_loop *loop, sil_screen *first, int64_t opened);

// Events, an update, a frame, and the wait for the next. While the screen is idle or the window
// minimised, it first sleeps until an event comes or a fifth of a second has passed. It fails only
// if the first screen does.
bool sil_turn_loop(sil_loop *loop, sil_error *error);

// Closes the screens. `reports` is for the first screen's `close`.
bool sil_end_loop(sil_loop *loop, bool reports, sil_error *error);

#endif
