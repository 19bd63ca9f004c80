// Floats and words in SSE2. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_FLOAT_SSE2_H
#define SIL_CORE_WIDE_FLOAT_SSE2_H

#include <emmintrin.h>

typedef __m128 wf;
typedef __m128i wi;
typedef __m128 wm;
enum { WF_LANES = 4 };

SIL_INLINE wf wf_set(float value) { return _mm_set1_ps(value); }
SIL_INLINE wf wf_load(const float *from) { return _mm_loadu_ps(from); }
SIL_INLINE void wf_store(float *to, wf a) { _mm_storeu_ps(to, a); }
SIL_INLINE wf wf_add(wf a, wf b) { return _mm_add_ps(a, b); }
SIL_INLINE wf wf_sub(wf a, wf b) { return _mm_sub_ps(a, b); }
SIL_INLINE wf wf_mul(wf a, wf b) { return _mm_mul_ps(a, b); }
SIL_INLINE wf wf_div(wf a, wf b) { return _mm_div_ps(a, b); }
SIL_INLINE wf wf_min(wf a, wf b) { return _mm_min_ps(a, b); }
SIL_INLINE wf wf_max(wf a, wf b) { return _mm_max_ps(a, b); }
SIL_INLINE wf wf_abs(wf a) { return _mm_andnot_ps(wf_set(-0.0F), a); }
SIL_INLINE wf wf_sqrt(wf a) { return _mm_sqrt_ps(a); }
SIL_INLINE wf wf_round(wf a) {
    const wf whole_from = wf_set(0x1p23F);
    const wf size = wf_abs(a);
    const wf shift = _mm_and_ps(_mm_cmplt_ps(size, whole_from), whole_from);
    return _mm_or_ps(wf_sub(wf_add(size, shift), shift), _mm_and_ps(a, wf_set(-0.0F)));
}

SIL_INLINE wm wf_lt(wf a, wf b) { return _mm_cmplt_ps(a, b); }
SIL_INLINE wm wf_le(wf a, wf b) { return _mm_cmple_ps(a, b); }
SIL_INLINE wm wf_eq(wf a, wf b) { return _mm_cmpeq_ps(a, b); }
SIL_INLINE wf wf_select(wm mask, wf yes, wf no) {
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
SIL_INLINE wm wm_and(wm a, wm b) { return _mm_and_ps(a, b); }
SIL_INLINE wm wm_or(wm a, wm b) { return _mm_or_ps(a, b); }
SIL_INLINE unsigned wm_bits(wm mask) { return (unsigned)_mm_movemask_ps(mask); }
SIL_INLINE int wm_count(wm mask) {
    const uint64_t count_by_nibble = 0x4332322132212110;
    return (int)(count_by_nibble >> (4 * wm_bits(mask)) & 15);
}

SIL_INLINE wi wi_set(uint32_t value) { return _mm_set1_epi32((int)value); }
SIL_INLINE wi wi_iota(void) { return _mm_setr_epi32(0, 1, 2, 3); }
SIL_INLINE wi wi_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
SIL_INLINE void wi_store(uint32_t *to, wi a) { _mm_storeu_si128((void *)to, a); }
SIL_INLINE wi wi_add(wi a, wi b) { return _mm_add_epi32(a, b); }
SIL_INLINE wi wi_sub(wi a, wi b) { return _mm_sub_epi32(a, b); }
SIL_INLINE wi wi_mul(wi a, wi b) {
    const wi even = _mm_mul_epu32(a, b);
    const wi odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}
SIL_INLINE wi wi_and(wi a, wi b) { return _mm_and_si128(a, b); }
SIL_INLINE wi wi_or(wi a, wi b) { return _mm_or_si128(a, b); }
SIL_INLINE wi wi_xor(wi a, wi b) { return _mm_xor_si128(a, b); }
SIL_INLINE wi wi_shl(wi a, int bits) { return _mm_slli_epi32(a, bits); }
SIL_INLINE wi wi_shr(wi a, int bits) { return _mm_srli_epi32(a, bits); }
SIL_INLINE wm wi_sign(wi a) { return _mm_castsi128_ps(_mm_srai_epi32(a, 31)); }

SIL_INLINE wf wf_from_int(wi a) { return _mm_cvtepi32_ps(a); }
SIL_INLINE wi wf_truncate(wf a) { return _mm_cvttps_epi32(a); }
SIL_INLINE wi wf_to_bits(wf a) { return _mm_castps_si128(a); }
SIL_INLINE wf wf_from_bits(wi bits) { return _mm_castsi128_ps(bits); }

SIL_INLINE wi wi_compress(wm mask, wi a) {
    const unsigned bits = wm_bits(mask);
    uint32_t lanes[WF_LANES];
    wi_store(lanes, a);
    // Two bits for each lane of each result: the lane that it comes from.
    static const uint8_t sources[16] = {0x00, 0x00, 0x01, 0x04, 0x02, 0x08, 0x09, 0x24,
                                        0x03, 0x0c, 0x0d, 0x34, 0x0e, 0x38, 0x39, 0xe4};
    const unsigned from = sources[bits];
    return _mm_setr_epi32((int)lanes[from & 3], (int)lanes[from >> 2 & 3],
                          (int)lanes[from >> 4 & 3], (int)lanes[from >> 6]);
}

SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        wf a = values[half];
        wf b = values[half + 1];
        wf c = values[half + 2];
        wf d = values[half + 3];
        _MM_TRANSPOSE4_PS(a, b, c, d);
        wf_store(to + half, a);
        wf_store(to + half + 8, b);
        wf_store(to + half + 16, c);
        wf_store(to + half + 24, d);
    }
}

SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    _mm_storeu_si128((void *)to, _mm_shuffle_epi32(a, 0x00));
    _mm_storeu_si128((void *)(to + 16), _mm_shuffle_epi32(a, 0x55));
    _mm_storeu_si128((void *)(to + 32), _mm_shuffle_epi32(a, 0xaa));
    _mm_storeu_si128((void *)(to + 48), _mm_shuffle_epi32(a, 0xff));
}

#endif
