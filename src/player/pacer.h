// From the clock to fixed ticks, and the cap on the frame rate. Times are in nanoseconds.
#ifndef SIL_PLAYER_PACER_H
#define SIL_PLAYER_PACER_H

#include <stdbool.h>
#include <stdint.h>

#define SIL_SECOND INT64_C(1000000000)
#define SIL_MILLISECOND INT64_C(1000000)

enum {
    SIL_MAX_CATCH_UP_TICKS = 6, // Time beyond this is dropped after a stall.
    SIL_SLOW_MOTION_DIVISOR = 10
};

typedef struct sil_pacer {
    int64_t owed; // The time since the last tick, in the units of pacer.c.
} sil_pacer;

// A pacer at the very end of a step: it shows that step whole, and the next is due at once.
sil_pacer sil_pacer_at_step_end(void);

// The ticks to run, now that `elapsed` has passed.
int sil_pacer_advance(sil_pacer *pacer, int64_t elapsed, bool slow_motion);

// How far through the last step to draw, from 0 to 1.
float sil_pacer_alpha(const sil_pacer *pacer);

// When the frame after the one that was `due` is due. Lost time is not made up with a rush.
int64_t sil_next_frame_time(int64_t due, int64_t now, int frames_per_second);

#endif
