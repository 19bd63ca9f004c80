// Floats and words in AVX-512. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_FLOAT_AVX512_H
#define SIL_CORE_WIDE_FLOAT_AVX512_H

#include <immintrin.h>

typedef __m512 wf;
typedef __m512i wi;
typedef __mmask16 wm;
enum { WF_LANES = 16 };

SIL_INLINE wf wf_set(float value) { return _mm512_set1_ps(value); }
SIL_INLINE wf wf_load(const float *from) { return _mm512_loadu_ps(from); }
SIL_INLINE void wf_store(float *to, wf a) { _mm512_storeu_ps(to, a); }
SIL_INLINE wf wf_add(wf a, wf b) { return _mm512_add_ps(a, b); }
SIL_INLINE wf wf_sub(wf a, wf b) { return _mm512_sub_ps(a, b); }
SIL_INLINE wf wf_mul(wf a, wf b) { return _mm512_mul_ps(a, b); }
SIL_INLINE wf wf_div(wf a, wf b) { return _mm512_div_ps(a, b); }
SIL_INLINE wf wf_min(wf a, wf b) { return _mm512_min_ps(a, b); }
SIL_INLINE wf wf_max(wf a, wf b) { return _mm512_max_ps(a, b); }
SIL_INLINE wf wf_abs(wf a) { return _mm512_andnot_ps(wf_set(-0.0F), a); }
SIL_INLINE wf wf_sqrt(wf a) { return _mm512_sqrt_ps(a); }
SIL_INLINE wf wf_round(wf a) {
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

SIL_INLINE wm wf_lt(wf a, wf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
SIL_INLINE wm wf_le(wf a, wf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
SIL_INLINE wm wf_eq(wf a, wf b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
SIL_INLINE wf wf_select(wm mask, wf yes, wf no) { return _mm512_mask_blend_ps(mask, no, yes); }
SIL_INLINE wm wm_and(wm a, wm b) { return (wm)(a & b); }
SIL_INLINE wm wm_or(wm a, wm b) { return (wm)(a | b); }
SIL_INLINE unsigned wm_bits(wm mask) { return mask; }
SIL_INLINE int wm_count(wm mask) { return _mm_popcnt_u32(wm_bits(mask)); }

SIL_INLINE wi wi_set(uint32_t value) { return _mm512_set1_epi32((int)value); }
SIL_INLINE wi wi_iota(void) {
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}
SIL_INLINE wi wi_load(const uint32_t *from) { return _mm512_loadu_si512((const void *)from); }
SIL_INLINE void wi_store(uint32_t *to, wi a) { _mm512_storeu_si512((void *)to, a); }
SIL_INLINE wi wi_add(wi a, wi b) { return _mm512_add_epi32(a, b); }
SIL_INLINE wi wi_sub(wi a, wi b) { return _mm512_sub_epi32(a, b); }
SIL_INLINE wi wi_mul(wi a, wi b) { return _mm512_mullo_epi32(a, b); }
SIL_INLINE wi wi_and(wi a, wi b) { return _mm512_and_si512(a, b); }
SIL_INLINE wi wi_or(wi a, wi b) { return _mm512_or_si512(a, b); }
SIL_INLINE wi wi_xor(wi a, wi b) { return _mm512_xor_si512(a, b); }
SIL_INLINE wi wi_shl(wi a, int bits) { return _mm512_slli_epi32(a, (unsigned)bits); }
SIL_INLINE wi wi_shr(wi a, int bits) { return _mm512_srli_epi32(a, (unsigned)bits); }
SIL_INLINE wm wi_sign(wi a) { return _mm512_movepi32_mask(a); }

SIL_INLINE wf wf_from_int(wi a) { return _mm512_cvtepi32_ps(a); }
SIL_INLINE wi wf_truncate(wf a) { return _mm512_cvttps_epi32(a); }
SIL_INLINE wi wf_to_bits(wf a) { return _mm512_castps_si512(a); }
SIL_INLINE wf wf_from_bits(wi bits) { return _mm512_castsi512_ps(bits); }

SIL_INLINE wi wi_compress(wm mask, wi a) { return _mm512_mask_compress_epi32(a, mask, a); }

// A 4 by 4 transpose within each 128-bit part.
SIL_INLINE void wf_transpose_fours(const wf values[4], wf rows[4]) {
    const wf low01 = _mm512_unpacklo_ps(values[0], values[1]);
    const wf low23 = _mm512_unpacklo_ps(values[2], values[3]);
    const wf high01 = _mm512_unpackhi_ps(values[0], values[1]);
    const wf high23 = _mm512_unpackhi_ps(values[2], values[3]);
    rows[0] = _mm512_shuffle_ps(low01, low23, 0x44);
    rows[1] = _mm512_shuffle_ps(low01, low23, 0xee);
    rows[2] = _mm512_shuffle_ps(high01, high23, 0x44);
    rows[3] = _mm512_shuffle_ps(high01, high23, 0xee);
}

SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    wf front[4];
    wf back[4];
    wf_transpose_fours(values, front);
    wf_transpose_fours(values + 4, back);
    const wi low = _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
    const wi high = wi_add(low, wi_set(8));
    for (size_t row = 0; row < 4; row++) {
        const wf first = _mm512_permutex2var_ps(front[row], low, back[row]);
        const wf second = _mm512_permutex2var_ps(front[row], high, back[row]);
        _mm256_storeu_ps(to + 8 * row, _mm512_castps512_ps256(first));
        _mm256_storeu_ps(to + 8 * row + 32, _mm512_extractf32x8_ps(first, 1));
        _mm256_storeu_ps(to + 8 * row + 64, _mm512_castps512_ps256(second));
        _mm256_storeu_ps(to + 8 * row + 96, _mm512_extractf32x8_ps(second, 1));
    }
}

SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    for (size_t part = 0; part < 4; part++) {
        const wi from = wi_add(wi_shr(wi_iota(), 2), wi_set((uint32_t)(4 * part)));
        _mm512_storeu_si512(to + 64 * part, _mm512_permutexvar_epi32(from, a));
    }
}

#endif
