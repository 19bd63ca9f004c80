// Operations for pixels in AVX-512. Include core/wide_gather.h instead.
#ifndef SIL_CORE_WIDE_PIXEL_AVX512_H
#define SIL_CORE_WIDE_PIXEL_AVX512_H

SIL_INLINE wi wi_gather(const uint32_t *from, wi index) {
    return _mm512_i32gather_epi32(index, from, 4);
}
SIL_INLINE wi wi_gather_halves(const uint16_t *from, const uint32_t *indices) {
    return _mm512_i32gather_epi32(wi_load(indices), from, 2);
}
SIL_INLINE wf wf_gather(const float *from, wi index) { return _mm512_i32gather_ps(index, from, 4); }

SIL_INLINE wi wi_join_high_halves(wi low, wi high) {
    return _mm512_mask_blend_epi16(0xaaaaaaaa, wi_shr(low, 16), high);
}
SIL_INLINE wi wi_repeat_low_half(wi a) {
    return _mm512_shuffle_epi8(
        a, _mm512_broadcast_i32x4(_mm_setr_epi32(0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c)));
}
SIL_INLINE wi wi_shr_halves(wi a, int bits) { return _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits)); }
SIL_INLINE wi wi_dot_halves(wi a, wi b) { return _mm512_madd_epi16(a, b); }
SIL_INLINE wi wi_clamp_halves(wi a, wi top) {
    return _mm512_min_epi16(_mm512_max_epi16(a, wi_set(0)), top);
}

#endif
