// An emitter's path as a pure function of the tick, and a system that is run along it.
#ifndef TESTS_SUPPORT_FLIGHT_H
#define TESTS_SUPPORT_FLIGHT_H

#include "support/particles.h"

typedef struct flight {
    uint64_t seed;
    double origin, interval; // Tick k is at origin + k * interval.
    int start_tick;
    int calls; // Of the path's callback.
} flight;

flight random_flight(test_random *random);
double flight_time(const flight *way, int tick);
sil_emitter_path flight_path(flight *way);

// Plays `desc` at the start tick.
sil_system *start_flight(const flight *way, const sil_desc *desc);

// Updates at every tick after `from`, up to `to`.
void fly(sil_system *system, const flight *way, int from, int to);

// In checksum, and in all three kinds of sample.
void assert_same_systems(const sil_system *a, const sil_system *b);

// For a system from a snapshot without the records that its last step wrote over. It may leave the
// dying out of that step, and is the same from the next on, to which both are updated.
void assert_same_but_for_the_dying(sil_system *restored, sil_system *whole);

#endif
