#include "player/pacer.h"

#include "sillage/scene.h"

// In these units a nanosecond is a whole number at both speeds, so no rounding builds up.
static const int64_t tick_cost = SIL_SECOND * SIL_SLOW_MOTION_DIVISOR;

sil_pacer sil_pacer_at_step_end(void) {
    return (sil_pacer){.owed = tick_cost};
}

int sil_pacer_advance(sil_pacer *pacer, int64_t elapsed, bool slow_motion) {
    if (elapsed <= 0) {
        return 0;
    }
    const int64_t speed = slow_motion ? 1 : SIL_SLOW_MOTION_DIVISOR;
    pacer->owed += (elapsed < SIL_SECOND ? elapsed : SIL_SECOND) * SIL_TICKS_PER_SECOND * speed;
    const int64_t ticks = pacer->owed / tick_cost;
    pacer->owed %= tick_cost;
    return ticks < SIL_MAX_CATCH_UP_TICKS ? (int)ticks : SIL_MAX_CATCH_UP_TICKS;
}

float sil_pacer_alpha(const sil_pacer *pacer) {
    return (float)((double)pacer->owed / (double)tick_cost);
}

int64_t sil_next_frame_time(int64_t due, int64_t now, int frames_per_second) {
    const int64_t period = SIL_SECOND / frames_per_second;
    return due + 2 * period < now ? now : due + period;
}
