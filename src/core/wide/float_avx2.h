// Floats and words in AVX2. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_FLOAT_AVX2_H
#define SIL_CORE_WIDE_FLOAT_AVX2_H

#include <immintrin.h>

typedef __m256 wf;
typedef __m256i wi;
typedef __m256 wm;
enum { WF_LANES = 8 };

SIL_INLINE wf wf_set(float value) { return _mm256_set1_ps(value); }
SIL_INLINE wf wf_load(const float *from) { return _mm256_loadu_ps(from); }
SIL_INLINE void wf_store(float *to, wf a) { _mm256_storeu_ps(to, a); }
SIL_INLINE wf wf_add(wf a, wf b) { return _mm256_add_ps(a, b); }
SIL_INLINE wf wf_sub(wf a, wf b) { return _mm256_sub_ps(a, b); }
SIL_INLINE wf wf_mul(wf a, wf b) { return _mm256_mul_ps(a, b); }
SIL_INLINE wf wf_div(wf a, wf b) { return _mm256_div_ps(a, b); }
SIL_INLINE wf wf_min(wf a, wf b) { return _mm256_min_ps(a, b); }
SIL_INLINE wf wf_max(wf a, wf b) { return _mm256_max_ps(a, b); }
SIL_INLINE wf wf_abs(wf a) { return _mm256_andnot_ps(wf_set(-0.0F), a); }
SIL_INLINE wf wf_sqrt(wf a) { return _mm256_sqrt_ps(a); }
SIL_INLINE wf wf_round(wf a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

SIL_INLINE wm wf_lt(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
SIL_INLINE wm wf_le(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
SIL_INLINE wm wf_eq(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
SIL_INLINE wf wf_select(wm mask, wf yes, wf no) { return _mm256_blendv_ps(no, yes, mask); }
SIL_INLINE wm wm_and(wm a, wm b) { return _mm256_and_ps(a, b); }
SIL_INLINE wm wm_or(wm a, wm b) { return _mm256_or_ps(a, b); }
SIL_INLINE unsigned wm_bits(wm mask) { return (unsigned)_mm256_movemask_ps(mask); }
SIL_INLINE int wm_count(wm mask) { return _mm_popcnt_u32(wm_bits(mask)); }

SIL_INLINE wi wi_set(uint32_t value) { return _mm256_set1_epi32((int)value); }
SIL_INLINE wi wi_iota(void) { return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }
SIL_INLINE wi wi_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
SIL_INLINE void wi_store(uint32_t *to, wi a) { _mm256_storeu_si256((void *)to, a); }
SIL_INLINE wi wi_add(wi a, wi b) { return _mm256_add_epi32(a, b); }
SIL_INLINE wi wi_sub(wi a, wi b) { return _mm256_sub_epi32(a, b); }
SIL_INLINE wi wi_mul(wi a, wi b) { return _mm256_mullo_epi32(a, b); }
SIL_INLINE wi wi_and(wi a, wi b) { return _mm256_and_si256(a, b); }
SIL_INLINE wi wi_or(wi a, wi b) { return _mm256_or_si256(a, b); }
SIL_INLINE wi wi_xor(wi a, wi b) { return _mm256_xor_si256(a, b); }
SIL_INLINE wi wi_shl(wi a, int bits) { return _mm256_slli_epi32(a, bits); }
SIL_INLINE wi wi_shr(wi a, int bits) { return _mm256_srli_epi32(a, bits); }
SIL_INLINE wm wi_sign(wi a) { return _mm256_castsi256_ps(_mm256_srai_epi32(a, 31)); }

SIL_INLINE wf wf_from_int(wi a) { return _mm256_cvtepi32_ps(a); }
SIL_INLINE wi wf_truncate(wf a) { return _mm256_cvttps_epi32(a); }
SIL_INLINE wi wf_to_bits(wf a) { return _mm256_castps_si256(a); }
SIL_INLINE wf wf_from_bits(wi bits) { return _mm256_castsi256_ps(bits); }

SIL_INLINE wi wi_compress(wm mask, wi a) {
    // For each four-lane mask, its chosen lanes in order, a nibble each.
    static const uint16_t sources[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                         0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    const unsigned low = wm_bits(mask) & 15;
    const unsigned high = wm_bits(mask) >> 4;
    const uint32_t from = sources[low] | (sources[high] + 0x4444U) << (4 * _mm_popcnt_u32(low));
    return _mm256_permutevar8x32_epi32(a, _mm256_srlv_epi32(wi_set(from), wi_shl(wi_iota(), 2)));
}

// A 4 by 4 transpose within each 128-bit part.
SIL_INLINE void wf_transpose_fours(const wf values[4], wf rows[4]) {
    const wf low01 = _mm256_unpacklo_ps(values[0], values[1]);
    const wf low23 = _mm256_unpacklo_ps(values[2], values[3]);
    const wf high01 = _mm256_unpackhi_ps(values[0], values[1]);
    const wf high23 = _mm256_unpackhi_ps(values[2], values[3]);
    rows[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    rows[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    rows[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    rows[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    wf front[4];
    wf back[4];
    wf_transpose_fours(values, front);
    wf_transpose_fours(values + 4, back);
    for (size_t row = 0; row < 4; row++) {
        wf_store(to + 8 * row, _mm256_permute2f128_ps(front[row], back[row], 0x20));
        wf_store(to + 8 * row + 32, _mm256_permute2f128_ps(front[row], back[row], 0x31));
    }
}

SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    const wi pairs = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    _mm256_storeu_si256((void *)to, _mm256_shuffle_epi32(pairs, 0x00));
    _mm256_storeu_si256((void *)(to + 32), _mm256_shuffle_epi32(pairs, 0x55));
    _mm256_storeu_si256((void *)(to + 64), _mm256_shuffle_epi32(pairs, 0xaa));
    _mm256_storeu_si256((void *)(to + 96), _mm256_shuffle_epi32(pairs, 0xff));
}

#endif
