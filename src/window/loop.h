// The open window, turn by turn: events, ticks, a frame, and the wait for the next.
#ifndef SIL_WINDOW_LOOP_H
#define SIL_WINDOW_LOOP_H

#include "window/frame_stats.h"
#include "window/hud/readings.h"
#include "window/hud/text.h"
#include "window/input.h"
#include "window/screen.h"

// Times are in nanoseconds.
typedef struct sil_loop {
    sil_player *player;
    sil_screen *screen;
    sil_typesetter *text;
    sil_input input;
    sil_frame_stats stats;
    sil_readings readings;
    int64_t last_turn, next_frame, last_flush, last_watch;
    int64_t last_reading, work_at_reading;
    uint64_t frames_at_reading;
    unsigned sprites_version;
    bool has_news; // Something has happened since the last frame.
    bool wants_screenshot, wants_editor, wants_lab, wants_to_quit;
} sil_loop;

int64_t sil_now(void);

// Sleeps until the frame after the one that was `due`, and moves `due` on to it.
void sil_wait_for_frame(const sil_screen *screen, int64_t *due);

// The loop owns none of them. `opened` is when the wait for the first frame began.
void sil_start_loop(sil_loop *loop, sil_player *player, sil_screen *screen, sil_typesetter *text,
                    int64_t opened);

// Paused or minimised, it sleeps until an event comes or a quarter of a second has passed.
bool sil_turn_loop(sil_loop *loop, sil_error *error);

#endif
