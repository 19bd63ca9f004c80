// The vector operations that pixels need.
#ifndef SIL_DRAW_WIDE_PIXEL_H
#define SIL_DRAW_WIDE_PIXEL_H

#include "core/wide_gather.h"

#define SIL_TEXEL_UNIT 65536.0F // Texel coordinates have 16 bits of fraction.
#define SIL_PER_FULL_SAMPLE (1.0F / (UINT8_MAX * UINT8_MAX * UINT8_MAX))

// The bilinear mix of four bytes: upper left, lower left, upper right, lower right. Byte 1 of `u`
// is the weight of the right, and that of `v` of the lower, out of 255. The result is a whole
// number up to 255 cubed, which a float holds exactly. AVX2 has a shorter way to it.
#if !defined(SIL_WIDE_AVX2)
SIL_INLINE wf wf_mix_texels(wi texels, wi u, wi v) {
    const wi across = wi_xor(wi_shr_halves(wi_repeat_low_half(u), 8), wi_set(UINT8_MAX));
    const wf down = wf_from_int(wi_and(wi_shr(v, 8), wi_set(UINT8_MAX)));
    const wi upper = wi_dot_halves(wi_and(texels, wi_set(0x00ff00ff)), across);
    const wi lower = wi_dot_halves(wi_shr_halves(texels, 8), across);
    return wf_add(wf_mul(wf_from_int(upper), wf_set(UINT8_MAX)),
                  wf_mul(wf_from_int(wi_sub(lower, upper)), down));
}
#endif

// NaN becomes `low`.
SIL_INLINE wf wf_confine(wf a, float low, float high) {
    return wf_min(wf_max(a, wf_set(low)), wf_set(high));
}

#endif
