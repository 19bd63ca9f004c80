// A plan is the constants that both samplers use, worked out once from a descriptor and a seed.
#ifndef SIL_PARTICLES_SAMPLE_PLAN_H
#define SIL_PARTICLES_SAMPLE_PLAN_H

#include "particles/schedule/schedule.h"
#include "sillage/desc.h"

// A particle has one random 32-bit word for each stream, which is a hash of its birth number. Most
// words are split into two draws of 16 bits. Add new streams at the end, or every effect changes.
typedef enum sil_stream {
    SIL_STREAM_LAUNCH,      // Speed, and angle in the cone.
    SIL_STREAM_ROTATION,    // Initial rotation, and spin.
    SIL_STREAM_RECT,        // x and y.
    SIL_STREAM_DISC,        // Area within the radius, and angle.
    SIL_STREAM_SHAPE,       // Place on the outline, and radius.
    SIL_STREAM_PICKS,       // Size factor, and palette entry.
    SIL_STREAM_SIZE_ENDS,   // Size factors at birth and at death.
    SIL_STREAM_BIRTH_COLOR, // Four draws of 8 bits, red highest.
    SIL_STREAM_DEATH_COLOR, // Likewise.
    SIL_STREAM_ORBIT,       // Angular velocity, and angle.
    SIL_STREAM_RADII,       // At birth and at death.
    SIL_STREAM_NOISE,       // One draw of 32 bits.
    SIL_STREAM_FRAME,       // The flipbook's first frame.
    SIL_STREAM_PUSH,        // Radial and tangential acceleration.
    SIL_STREAM_FINAL_ROTATION,
    SIL_STREAM_WITHIN_PIXEL, // x and y.
    SIL_STREAM_SWEEP,
    SIL_STREAM_COUNT
} sil_stream;

enum { SIL_DRAW_LEVELS = 65536 };

// start + slope * x, where x is a 16-bit draw or the fraction of the life that has passed.
typedef struct sil_line {
    float start, slope;
} sil_line;

typedef struct sil_plan {
    sil_schedule schedule;
    uint64_t key;
    uint32_t stream_keys[SIL_STREAM_COUNT];

    sil_line lifetime;
    float shortest_life, longest_life;
    float longest_stay; // With any wait on an image.

    sil_line spawn_x, spawn_y;
    float disc_radius;
    sil_line speed;
    sil_line heading_quarters; // The launch angle, in right angles.
    sil_vec2 direction;        // Of length 1.
    sil_vec2 gravity;
    float friction, inverse_friction;

    sil_line rotation, spin;
    bool faces_direction;
    bool needs_launch_degrees;
    sil_line width, height;
    sil_line color[4];
    float inverse_fade_in, inverse_fade_out; // 0 where there is no ramp.

    sil_bounds reach; // Holds a quad at any age, measured from its origin. See bounds.c.
} sil_plan;

// Smaller magnitudes move no sample measurably, and their products would be subnormal.
#define SIL_NEGLIGIBLE 1e-18F

static inline float sil_significant(float value) {
    return fabsf(value) < SIL_NEGLIGIBLE ? 0 : value;
}

// The line that maps a draw into `range`. Draw k gives the middle of the k-th of 65536 equal parts.
sil_line sil_uniform(sil_range range);

// `desc` must be valid. The plan still needs its seed and its reach.
sil_plan sil_make_plan(const sil_desc *desc, const sil_schedule *schedule);

void sil_seed_plan(sil_plan *plan, uint64_t seed, uint32_t salt, int emitter);

// From the pivot to the farther side of a quad, in widths and in heights.
static inline sil_vec2 sil_pivot_arms(sil_vec2 pivot) {
    return (sil_vec2){fmaxf(pivot.x, 1 - pivot.x), fmaxf(pivot.y, 1 - pivot.y)};
}

// The `reach` of a basic emitter.
sil_bounds sil_find_reach(const sil_plan *plan, sil_vec2 pivot);

// The range of the cosine between any launch and the axis that is `axis_quarters` right angles from
// +x.
sil_range sil_launch_cosines(const sil_plan *plan, float axis_quarters);

// The counter that a birth's randomness comes from. It rises by one with each birth, except where
// the birth number passes a multiple of 2^32.
uint32_t sil_birth_counter(const sil_plan *plan, int64_t birth);

#endif
