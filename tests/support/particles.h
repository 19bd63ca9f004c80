// Particles as rows, and random descriptors.
#ifndef TESTS_SUPPORT_PARTICLES_H
#define TESTS_SUPPORT_PARTICLES_H

#include "support/support.h"

// Without padding, so that rows compare as memory.
typedef struct particle {
    uint64_t birth;
    float lifetime, age, x, y, vx, vy, width, height, rotation, r, g, b, a;
    uint16_t emitter, frame;
} particle;

typedef struct particles {
    particle *at;
    int count;
} particles;

#define ORIGIN ((sil_vec2){0, 0})

// A new system that plays `desc` from time 0.
sil_system *start_system(const sil_desc *desc, uint64_t seed, sil_vec2 position);
sil_system *start_system_on(sil_simd simd, const sil_desc *desc, uint64_t seed, sil_vec2 position);

// These return memory that lasts until the test program ends.
particles current_particles(const sil_system *system);
particles previous_particles(const sil_system *system);
particles drawn_particles(const sil_system *system, float alpha);
// With seed 0 and the emitter at the origin.
particles particles_at(const sil_desc *desc, double time);

// NULL if that birth is not among them.
const particle *find_birth(particles list, uint64_t birth);
void assert_same_particles(particles a, particles b);

// Valid, of at most a few hundred slots, and with each feature on about half of the time.
sil_desc random_desc(test_random *random);
sil_vec2 random_vec2(test_random *random, double reach);

#endif
