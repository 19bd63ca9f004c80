// What the rich sampler needs beyond the plan, worked out once.
#ifndef SIL_PARTICLES_SAMPLE_FEATURES_H
#define SIL_PARTICLES_SAMPLE_FEATURES_H

#include "particles/sample/curve.h"
#include "particles/sample/plan.h"

enum { SIL_NOISE_WAVES = 4 };

// It pushes across the way that it travels, so it neither gathers nor scatters particles.
typedef struct sil_noise_wave {
    sil_vec2 cycles_per_unit;
    sil_vec2 push;
    float frequency, phase;
    uint32_t harmonic; // The frequency, as a multiple of the base frequency.
} sil_noise_wave;

// A particle's birth is a phase of the base frequency, in 32 bits. Whole numbers keep the noise as
// smooth after a year as at the start, and make a loop close to the bit.
typedef struct sil_noise_plan {
    sil_noise_wave waves[SIL_NOISE_WAVES];
    double base_period;  // Counts.
    uint32_t phase_step; // From one wave of births to the next.
    float inverse_ramp;
} sil_noise_plan;

typedef struct sil_edge {
    float end;           // The share of the outline up to its end.
    float inverse_share; // Of its own.
    sil_vec2 from, way;
    float normal_degrees;
} sil_edge;

typedef struct sil_features {
    bool has_push, has_orbit, has_noise, varies_size_ends, varies_color;
    uint32_t places; // On the shape; 0 for random ones.
    uint32_t frames;
    sil_line shape_radius;
    sil_line radial, tangential, final_rotation;
    float push_step; // Seconds.
    sil_line orbit_spin, orbit_angle, start_radius, end_radius;
    sil_line size_factor, size_at_birth, size_at_death;
    sil_noise_plan noise;
    int edge_count;
    sil_edge edges[SIL_MAX_POINTS];
    sil_curve color, size, speed;
} sil_features;

bool sil_has_push(const sil_desc *desc);

// Whether a valid descriptor needs more than the basic sampler has.
bool sil_is_rich(const sil_desc *desc);

// `loop_seconds` is that of the emitter's root. The noise still needs its seed.
void sil_plan_features(sil_features *features, const sil_desc *desc, const sil_schedule *schedule,
                       double loop_seconds);

void sil_seed_noise(sil_noise_plan *noise, const sil_desc *desc, uint64_t key);

// The phase of a birth at `time`.
uint32_t sil_noise_phase(const sil_noise_plan *noise, double time);

#endif
