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
// Not every compiler takes a parameter where a shift has an immediate.
SIL_INLINE wi wi_shl(wi a, int bits) { return _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits)); }
SIL_INLINE wi wi_shr(wi a, int bits) { return _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits)); }
SIL_INLINE wm wi_sign(wi a) { return _mm512_movepi32_mask(a); }

SIL_INLINE wf wf_from_int(wi a) { return _mm512_cvtepi32_ps(a); }
SIL_INLINE wi wf_truncate(wf a) { return _mm512_cvttps_epi32(a); }
SIL_INLINE wi wf_to_bits(wf a) { return _mm512_castps_si512(a); }
SIL_INLINE wf wf_from_bits(wi bits) { return _mm512_castsi512_ps(bits); }

SIL_INLINE wi wi_compress(wm mask, wi a) { return _mm512_mask_compress_epi32(a, mask, a); }

// Deals the first half of the 128 values alternately with the second. Three rounds transpose them.
SIL_INLINE void wf_riffle8(const wf from[8], wf to[8]) {
    const wi low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const wi high = wi_add(low, wi_set(8));
    for (size_t i = 0; i < 4; i++) {
        to[2 * i] = _mm512_permutex2var_ps(from[i], low, from[i + 4]);
        to[2 * i + 1] = _mm512_permutex2var_ps(from[i], high, from[i + 4]);
    }
}

SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    wf odd_rounds[8];
    wf even_round[8];
    wf_riffle8(values, odd_rounds);
    wf_riffle8(odd_rounds, even_round);
    wf_riffle8(even_round, odd_rounds);
    for (size_t i = 0; i < 8; i++) {
        wf_store(to + WF_LANES * i, odd_rounds[i]);
    }
}

SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    for (size_t part = 0; part < 4; part++) {
        const wi from = wi_add(wi_shr(wi_iota(), 2), wi_set((uint32_t)(4 * part)));
        _mm512_storeu_si512(to + 64 * part, _mm512_permutexvar_epi32(from, a));
    }
}

#endif
