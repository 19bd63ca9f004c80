// The constants that the rich sampler needs beyond the plan, worked out when an effect is played.
#ifndef SIL_PARTICLES_SAMPLE_RICH_FEATURES_H
#define SIL_PARTICLES_SAMPLE_RICH_FEATURES_H

#include "particles/sample/plan.h"

typedef struct sil_curve_segment {
    float start, end;
    float inverse_length; // 0 for a jump, which comes at the end.
    sil_ease ease;
    float rise[4];
} sil_curve_segment;

// A curve as its first value, and the rise of each channel from each key to the next.
typedef struct sil_curve {
    float first[4];
    int count;
    unsigned changing;                            // A bit for each segment that has a rise.
    sil_curve_segment segments[SIL_MAX_KEYS + 1]; // They cover the whole life.
} sil_curve;

enum { SIL_NOISE_WAVES = 4 };

// Of the last wave, which is the shortest and the fastest, in one wavelength of the noise.
#define SIL_MOST_NOISE_CYCLES 1.93F

// Noise is a sum of plane waves. Each displaces at right angles to its direction of travel, so it
// neither gathers nor scatters particles.
typedef struct sil_noise_wave {
    sil_vec2 cycles_per_unit;
    sil_vec2 push;
    float frequency, phase;
    uint32_t harmonic; // The frequency, as a multiple of the base frequency.
} sil_noise_wave;

// A particle's birth time enters as a phase of the base frequency, in 32 bits. Integers keep the
// noise as smooth after a year as at the start, and make a loop repeat exactly.
typedef struct sil_noise_plan {
    sil_noise_wave waves[SIL_NOISE_WAVES];
    double base_period;  // Counts.
    uint32_t phase_step; // From one wave of births to the next.
    float inverse_ramp;
} sil_noise_plan;

// One side of a line or a polygon. The sampler loads it as eight floats.
typedef struct sil_edge {
    float start, end;    // The shares of the outline up to its two ends.
    float inverse_share; // The outline's length over this edge's.
    sil_vec2 from, way;
    float normal_degrees;
} sil_edge;

typedef struct sil_image_plan {
    sil_vec2 pixel; // Its width and height.
    sil_vec2 sweep; // A place times this is its share of the sweep's way, from -0.5 to 0.5.
} sil_image_plan;

typedef struct sil_features {
    bool has_push, has_orbit, has_noise, varies_size_ends;
    bool stands_still;     // Outside a world, and unless it inherits, at its spawn offset.
    bool has_open_outline; // The shape has two ends.
    uint32_t places;       // How many evenly spaced places the shape has; 0 for random ones.
    uint32_t frames;
    sil_line shape_radius;
    sil_line radial, tangential, final_rotation;
    float push_step; // Seconds.
    sil_line orbit_spin, orbit_angle, start_radius, end_radius;
    sil_line size_factor, size_at_birth, size_at_death;
    unsigned varied_channels;                      // A bit for each, red lowest.
    sil_line color_at_birth[4], color_at_death[4]; // From a draw of 8 bits to a deviation.
    sil_noise_plan noise;
    sil_image_plan image;
    int edge_count;
    sil_edge edges[SIL_MAX_POINTS];
    sil_curve color, size, speed, home;
} sil_features;

// The largest magnitude that a channel reaches.
float sil_curve_extent(const sil_curve *curve, int channel);

// `loop_seconds` is that of the emitter's root. The noise still needs its seed.
void sil_plan_features(sil_features *features, const sil_desc *desc, const sil_schedule *schedule,
                       double loop_seconds);

void sil_seed_noise(sil_noise_plan *noise, const sil_desc *desc, uint64_t key);

// The phase of a birth at `time`.
uint32_t sil_noise_phase(const sil_noise_plan *noise, double time);

#endif
