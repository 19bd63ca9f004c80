// A random emitter that moves, jumps, turns, grows and thins, and an effect that is run along it.
#ifndef TESTS_SUPPORT_VOYAGE_H
#define TESTS_SUPPORT_VOYAGE_H

#include "support/effects.h"

enum { VOYAGE_TICKS = 60 };

typedef struct voyage {
    sil_effect effect;
    uint64_t seed;
    double origin, interval; // Tick k is at origin + k * interval, and the effect starts at 0.
    sil_emitter_state states[VOYAGE_TICKS + 1];
} voyage;

// The same for the same seed. It lasts until the next call.
voyage *random_voyage(uint64_t seed);

double voyage_time(const voyage *trip, int tick);
sil_emitter_path voyage_path(voyage *trip);

sil_system *start_voyage(const voyage *trip);
sil_system *start_voyage_on(const sil_host *host, const voyage *trip);

// Sets the rotation, the scale and the amount.
void steer(sil_system *system, const sil_emitter_state *state);

// Updates at every tick after `from`, up to `to`.
void sail(sil_system *system, const voyage *trip, int from, int to);

#endif
