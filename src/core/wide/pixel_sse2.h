// Operations for pixels in SSE2. Include core/wide_gather.h instead.
#ifndef SIL_CORE_WIDE_PIXEL_SSE2_H
#define SIL_CORE_WIDE_PIXEL_SSE2_H

#include <string.h>

SIL_INLINE wi wi_load_one(const uint8_t *from) {
    int word;
    memcpy(&word, from, sizeof word);
    return _mm_cvtsi32_si128(word);
}
SIL_INLINE wi wi_gather_scaled(const uint8_t *from, wi index, size_t scale) {
    const uint64_t low = (uint64_t)_mm_cvtsi128_si64(index);
    const uint64_t high = (uint64_t)_mm_cvtsi128_si64(_mm_unpackhi_epi64(index, index));
    return _mm_unpacklo_epi64(_mm_unpacklo_epi32(wi_load_one(from + scale * (uint32_t)low),
                                                 wi_load_one(from + scale * (low >> 32))),
                              _mm_unpacklo_epi32(wi_load_one(from + scale * (uint32_t)high),
                                                 wi_load_one(from + scale * (high >> 32))));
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

SIL_INLINE wi wi_join_high_halves(wi low, wi high) {
    return wi_or(wi_shr(low, 16), wi_and(high, wi_set(0xffff0000)));
}
SIL_INLINE wi wi_repeat_low_half(wi a) {
    return _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xa0), 0xa0);
}
SIL_INLINE wi wi_shr_halves(wi a, int bits) { return _mm_srli_epi16(a, bits); }
SIL_INLINE wi wi_dot_halves(wi a, wi b) { return _mm_madd_epi16(a, b); }
SIL_INLINE wi wi_clamp_halves(wi a, wi top) {
    return _mm_min_epi16(_mm_max_epi16(a, wi_set(0)), top);
}

#endif
