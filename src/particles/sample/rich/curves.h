// Curves over the life, and the distance covered under a speed curve.
#ifndef SIL_PARTICLES_SAMPLE_RICH_CURVES_H
#define SIL_PARTICLES_SAMPLE_RICH_CURVES_H

#include "particles/sample/rich/birth_block.h"

// The share of a segment's length that has passed, from 0 to 1.
SIL_INLINE wf share_behind(const sil_curve_segment *segment, wf progress) {
    return between(
        wf_mul(wf_sub(progress, wf_set(segment->start)), wf_set(segment->inverse_length)), 0, 1);
}

// The share of the segment's rise that has been made.
SIL_INLINE wf share_risen(const sil_curve_segment *segment, wf progress) {
    if (segment->inverse_length == 0) {
        return wf_select(wf_le(wf_set(segment->end), progress), wf_set(1), wf_set(0));
    }
    const wf t = share_behind(segment, progress);
    switch (segment->ease) {
    case SIL_EASE_IN:
        return wf_mul(t, t);
    case SIL_EASE_OUT:
        return wf_mul(t, wf_sub(wf_set(2), t));
    case SIL_EASE_SMOOTH:
        return wf_mul(wf_mul(t, t), wf_affine(t, -2, 3));
    case SIL_EASE_LINEAR:
    case SIL_EASE_STEP: // Dealt with above. A new ease also needs its row in `powers` below.
        break;
    }
    return t;
}

SIL_INLINE void find_progress(const birth_block *births, const float *ages, float *progress) {
    FOR_EACH_VECTOR(i, births->count) {
        wf_store(progress + i, wf_div(wf_load(ages + i), load(births, LIFETIME, i)));
    }
}

// A flat segment adds nothing, and is passed over.
SIL_INLINE void curve_at(const sil_curve *curve, wf progress, int channels, wf *values) {
    for (int channel = 0; channel < channels; channel++) {
        values[channel] = wf_set(curve->first[channel]);
    }
    FOR_EACH_BIT(index, curve->changing) {
        const sil_curve_segment *const segment = &curve->segments[index];
        const wf risen = share_risen(segment, progress);
        for (int channel = 0; channel < channels; channel++) {
            values[channel] = wf_mul_add(risen, wf_set(segment->rise[channel]), values[channel]);
        }
    }
}

// Of a curve with one channel.
static inline void store_curve(const sil_curve *curve, const float *progress, int count,
                               float *values) {
    FOR_EACH_VECTOR(i, count) {
        wf value;
        curve_at(curve, wf_load(progress + i), 1, &value);
        wf_store(values + i, value);
    }
}

// moments[n] is the integral of y^n e^(-x y) from 0 to 1. A recurrence gives each from its
// neighbour. To avoid cancellation, it runs down from n = 3 for a small x, and up for a large one.
SIL_INLINE void find_moments(wf x, wf decay, wf moments[4]) {
    static const float series[] = {
        1 / 1037836800.0F, 1 / 79833600.0F, 1.0F / 6652800, 1.0F / 604800, 1.0F / 60480,
        1.0F / 6720,       1.0F / 840,      1.0F / 120,     1.0F / 20,     1.0F / 4};
    const wm is_small = wf_lt(x, wf_set(2));
    const wf small = wf_min(x, wf_set(2));
    wf down = wf_set(0);
    for (size_t i = 0; i < SIL_COUNT_OF(series); i++) {
        down = wf_horner(down, small, series[i]);
    }
    moments[3] = wf_mul(down, decay);
    for (int n = 3; n > 0; n--) {
        moments[n - 1] = wf_mul(wf_mul_add(small, moments[n], decay), wf_set(1 / (float)n));
    }
    const wf inverse = wf_div(wf_set(1), wf_max(x, wf_set(2)));
    wf up = wf_set(1);
    for (int n = 0; n < 4; n++) {
        up = wf_mul(wf_sub(n == 0 ? up : wf_mul(up, wf_set((float)n)), decay), inverse);
        moments[n] = wf_select(is_small, moments[n], up);
    }
}

// The integral of the curve times e^(-friction t), from birth to `age`.
static inline wf distance_under_curve(const sil_curve *curve, float friction, wf age, wf lifetime) {
    // Each ease as a t + b t² + c t³, in the order of `sil_ease`.
    static const float powers[][3] = {{1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {2, -1, 0}, {0, 3, -2}};
    const wf progress = wf_div(age, lifetime);
    wf way = wf_set(0);
    wf decayed = wf_set(1);
    float level = curve->first[0];
    for (const sil_curve_segment *segment = curve->segments;
         segment < curve->segments + curve->count; level += segment++->rise[0]) {
        const wf seconds = wf_mul(
            between(wf_sub(progress, wf_set(segment->start)), 0, segment->end - segment->start),
            lifetime);
        wf moments[4] = {wf_set(1), wf_set(1.0F / 2), wf_set(1.0F / 3), wf_set(1.0F / 4)};
        wf decay = wf_set(1);
        if (friction > 0) {
            const wf x = wf_mul(seconds, wf_set(friction));
            decay = wf_exp_negative(x);
            find_moments(x, decay, moments);
        }
        const wf t = share_behind(segment, progress);
        wf rise = wf_set(0);
        for (int n = 3; n > 0; n--) {
            rise = wf_mul(wf_mul_add(moments[n], wf_set(powers[segment->ease][n - 1]), rise), t);
        }
        const wf mean =
            wf_mul_add(moments[0], wf_set(level), wf_mul(rise, wf_set(segment->rise[0])));
        way = wf_mul_add(wf_mul(decayed, seconds), mean, way);
        decayed = wf_mul(decayed, decay);
        decayed = wf_select(wf_lt(decayed, wf_set(SIL_NEGLIGIBLE)), wf_set(0), decayed);
    }
    return way;
}

#endif
