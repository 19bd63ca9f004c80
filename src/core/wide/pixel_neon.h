// Operations for pixels in NEON, on aarch64. Include core/wide_gather.h instead.
#ifndef SIL_CORE_WIDE_PIXEL_NEON_H
#define SIL_CORE_WIDE_PIXEL_NEON_H

#include <string.h>

SIL_INLINE uint32_t sil_load_word(const uint8_t *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return word;
}
SIL_INLINE wi wi_gather_scaled(const uint8_t *from, wi index, size_t scale) {
    wi words = wi_set(sil_load_word(from + scale * vgetq_lane_u32(index, 0)));
    words = vsetq_lane_u32(sil_load_word(from + scale * vgetq_lane_u32(index, 1)), words, 1);
    words = vsetq_lane_u32(sil_load_word(from + scale * vgetq_lane_u32(index, 2)), words, 2);
    return vsetq_lane_u32(sil_load_word(from + scale * vgetq_lane_u32(index, 3)), words, 3);
}
SIL_INLINE wi wi_gather(const uint32_t *from, wi index) {
    return wi_gather_scaled((const uint8_t *)from, index, 4);
}
SIL_INLINE wi wi_gather_halves(const uint16_t *from, const uint32_t *indices) {
    return wi_gather_scaled((const uint8_t *)from, wi_load(indices), 2);
}
SIL_INLINE wf wf_gather(const float *from, wi index) {
    return wf_from_bits(wi_gather_scaled((const uint8_t *)from, index, 4));
}

SIL_INLINE wi wi_join_high_halves(wi low, wi high) { return vsriq_n_u32(high, low, 16); }
SIL_INLINE wi wi_repeat_low_half(wi a) { return vsliq_n_u32(a, a, 16); }
SIL_INLINE wi wi_shr_halves(wi a, int bits) {
    return vreinterpretq_u32_u16(vshlq_u16(vreinterpretq_u16_u32(a), vdupq_n_s16((int16_t)-bits)));
}
SIL_INLINE wi wi_dot_halves(wi a, wi b) {
    const uint16x8_t left = vreinterpretq_u16_u32(a);
    const uint16x8_t right = vreinterpretq_u16_u32(b);
    return vpaddq_u32(vmull_u16(vget_low_u16(left), vget_low_u16(right)),
                      vmull_high_u16(left, right));
}
SIL_INLINE wi wi_clamp_halves(wi a, wi top) {
    const int16x8_t positive = vmaxq_s16(vreinterpretq_s16_u32(a), vdupq_n_s16(0));
    return vreinterpretq_u32_s16(vminq_s16(positive, vreinterpretq_s16_u32(top)));
}

#endif
