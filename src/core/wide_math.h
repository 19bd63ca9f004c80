// Elementary functions over the wide layer. libm's differ between platforms, and these do not.
// The polynomials are minimax fits, good to about one float rounding.
#ifndef SIL_CORE_WIDE_MATH_H
#define SIL_CORE_WIDE_MATH_H

#include "core/wide.h"

// Adding this to a float below 2^22 rounds it to a whole number, left in the low bits.
#define WF_ROUNDER 0x1.8p23F

// a * b + c, rounded twice.
SIL_INLINE wf wf_mul_add(wf a, wf b, wf c) {
    return wf_add(wf_mul(a, b), c);
}

// a * scale + offset.
SIL_INLINE wf wf_affine(wf a, float scale, float offset) {
    return wf_mul_add(a, wf_set(scale), wf_set(offset));
}

// One step of Horner's rule.
SIL_INLINE wf wf_horner(wf sum, wf x, float coefficient) {
    return wf_mul_add(sum, x, wf_set(coefficient));
}

// Flips the sign of `a` where the top bit of `signs` is set.
SIL_INLINE wf wf_flip_sign(wf a, wi signs) {
    return wf_from_bits(wi_xor(wf_to_bits(a), wi_and(signs, wi_set(0x80000000))));
}

SIL_INLINE bool wm_any(wm mask) {
    return wm_bits(mask) != 0;
}

SIL_INLINE bool wm_all(wm mask) {
    return wm_bits(mask) == (1U << WF_LANES) - 1;
}

// Which lanes of the vector that starts at index `i` are below `count`.
SIL_INLINE wm wm_below(int i, int count) {
    return wi_sign(wi_add(wi_iota(), wi_set((uint32_t)(i - count))));
}

// e^-x for x of 0 or more, and exactly 0 above 40.
SIL_INLINE wf wf_exp_negative(wf x) {
    const wf limit = wf_set(40);
    const wf bounded = wf_min(x, limit);
    const wf rounded = wf_affine(bounded, 1.44269502F, WF_ROUNDER);
    const wf halvings = wf_sub(rounded, wf_set(WF_ROUNDER));
    // ln 2 in two parts, so that the first product is exact.
    const wf coarse = wf_sub(wf_mul(halvings, wf_set(0.693359375F)), bounded);
    const wf r = wf_mul_add(halvings, wf_set(-2.12194442e-4F), coarse);

    wf sum = wf_affine(r, 0.00837459322F, 0.0418974757F);
    sum = wf_horner(sum, r, 0.166664585F);
    sum = wf_horner(sum, r, 0.499991566F);
    sum = wf_horner(wf_horner(sum, r, 1), r, 1);
    const wf value = wf_from_bits(wi_sub(wf_to_bits(sum), wi_shl(wf_to_bits(rounded), 23)));
    return wf_select(wf_le(x, limit), value, wf_set(0));
}

typedef struct wf_heading {
    wf cos, sin;
} wf_heading;

// Of an angle in quarter turns, below 2^22 of them. Exact at whole quarters.
SIL_INLINE wf_heading wf_heading_of_quarters(wf quarters) {
    const wf rounded = wf_add(quarters, wf_set(WF_ROUNDER));
    const wf r = wf_sub(quarters, wf_sub(rounded, wf_set(WF_ROUNDER)));
    const wf r2 = wf_mul(r, r);

    wf sin = wf_affine(r2, -0.00460217707F, 0.0796802267F);
    sin = wf_mul(wf_horner(wf_horner(sin, r2, -0.64596349F), r2, 1.57079637F), r);
    wf cos = wf_affine(r2, -0.020427227F, 0.253606737F);
    cos = wf_horner(wf_horner(cos, r2, -1.23369801F), r2, 1);

    const wi odd = wi_shl(wf_to_bits(rounded), 31);
    const wi opposite = wi_shl(wf_to_bits(rounded), 30);
    const wm swapped = wi_sign(odd);
    return (wf_heading){
        .cos = wf_flip_sign(wf_select(swapped, sin, cos), wi_xor(opposite, odd)),
        .sin = wf_flip_sign(wf_select(swapped, cos, sin), opposite),
    };
}

// Of any finite angle.
SIL_INLINE wf_heading wf_heading_of_degrees(wf degrees) {
    const wf turns = wf_mul(degrees, wf_set(1.0F / 360));
    return wf_heading_of_quarters(wf_mul(wf_sub(turns, wf_round(turns)), wf_set(4)));
}

// The same angle, from -180 to 180.
SIL_INLINE wf wf_wrap_degrees(wf degrees) {
    const wf turns = wf_round(wf_mul(degrees, wf_set(1.0F / 360)));
    return wf_sub(degrees, wf_mul(turns, wf_set(360)));
}

// The angle of (x, y) in degrees, from -180 to 180, or `otherwise` where both are zero.
SIL_INLINE wf wf_atan2_degrees(wf y, wf x, wf otherwise) {
    const wf across = wf_abs(x);
    const wf up = wf_abs(y);
    const wf longer = wf_max(across, up);
    const wf shorter = wf_min(across, up);
    // Slopes this small count as level, which keeps their squares clear of subnormal numbers.
    const wf raw_slope = wf_div(shorter, longer);
    const wf slope = wf_select(wf_lt(wf_set(1e-12F), raw_slope), raw_slope, wf_set(0));
    const wf slope2 = wf_mul(slope, slope);

    wf sum = wf_affine(slope2, -0.273899645F, 1.40701866F);
    sum = wf_horner(wf_horner(sum, slope2, -3.43228602F), slope2, 5.6967802F);
    sum = wf_horner(wf_horner(sum, slope2, -8.03826523F), slope2, 11.4427547F);
    sum = wf_horner(wf_horner(sum, slope2, -19.0978832F), slope2, 57.2957726F);

    wf angle = wf_mul(sum, slope);
    angle = wf_select(wf_lt(across, up), wf_sub(wf_set(90), angle), angle);
    angle = wf_select(wf_lt(x, wf_set(0)), wf_sub(wf_set(180), angle), angle);
    angle = wf_select(wf_lt(y, wf_set(0)), wf_sub(wf_set(0), angle), angle);
    return wf_select(wf_lt(wf_set(0), longer), angle, otherwise);
}

#endif
