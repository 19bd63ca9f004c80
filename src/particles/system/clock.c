// How the caller's clock drives an effect: time scale and pause.
#include "particles/system/state.h"

double sil_get_elapsed(const sil_system *system) {
    return system->step.time / SIL_CLOCK_RATE;
}

double sil_get_clock_time(const sil_system *system, double elapsed) {
    const sil_clock *const clock = &system->clock;
    return clock->anchor_now + (elapsed - clock->anchor_elapsed) / clock->rate;
}

void sil_set_clock(sil_system *system, double now) {
    if (!isfinite(now)) {
        sil_refuse_time(system, now);
        return;
    }
    system->clock.anchor_now = system->clock.now = now;
    system->clock.anchor_elapsed = sil_get_elapsed(system);
}

// Only a real change moves the anchor, so that setting the same value every frame adds no rounding.
static void change_pace(sil_system *system, double rate, bool is_paused, bool has_zero_scale) {
    const bool thaws = sil_is_frozen(system) && !is_paused && !has_zero_scale;
    if (thaws || rate != system->clock.rate) {
        system->clock.rate = rate;
        sil_set_clock(system, system->clock.now);
    }
    system->is_paused = is_paused;
    system->has_zero_scale = has_zero_scale;
    sil_find_idle_rate(system);
}

bool sil_check_time_scale(const sil_host *host, double scale) {
    return (scale >= 0 && scale <= SIL_FASTEST_CLOCK) ||
           sil_refuse_number(host, "scale", scale, "from 0 to 1e6");
}

void sil_set_time_scale(sil_system *system, double scale) {
    if (!sil_check_time_scale(&system->host, scale)) {
        return;
    }
    const bool runs = sil_is_clock_rate(scale);
    change_pace(system, runs ? scale : system->clock.rate, system->is_paused, !runs);
}

double sil_get_time_scale(const sil_system *system) {
    return system->has_zero_scale ? 0 : system->clock.rate;
}

void sil_set_paused(sil_system *system, bool paused) {
    change_pace(system, system->clock.rate, paused, system->has_zero_scale);
}

bool sil_is_paused(const sil_system *system) {
    return system->is_paused;
}
