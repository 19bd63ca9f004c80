// Effects of several emitters, and random ones over every feature.
#ifndef TESTS_SUPPORT_EFFECTS_H
#define TESTS_SUPPORT_EFFECTS_H

#include "support/particles.h"

// Runs the next statement for `count` seeds, or for as many as $TEST_SEEDS says, naming each.
#define FOR_EACH_SEED(seed, count) for (uint64_t seed = 0; has_seed(seed, count); (seed)++)
bool has_seed(uint64_t seed, uint64_t count);

// A new system that plays `effect` from time 0, at the origin.
sil_system *start_effect(const sil_effect *effect, uint64_t seed);

// With seed 0 and the emitter at the origin.
particles effect_at(const sil_effect *effect, double time);

// One emitter's part of a list.
particles of_emitter(particles list, int emitter);

// A burst of `count` still particles that live `seconds`.
sil_desc burst_of(int count, float seconds);
sil_desc *add_burst(sil_effect *effect, const char *name, int count, float seconds);

sil_range exactly(float value);

// Valid, of up to five emitters and a few thousand slots. No lifetime is below 0.05 s.
void random_effect(test_random *random, sil_effect *effect);

// The same, and every root loops with this period.
void random_loop(test_random *random, double seconds, sil_effect *effect);

// Whether an emitter is a child.
bool has_parent(const sil_desc *desc);

// Of the positions, colours and texture coordinates of all quads, in draw order.
uint64_t hash_of_quads(const sil_system *system, float alpha);

#endif
