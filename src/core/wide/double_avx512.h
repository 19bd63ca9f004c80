// Doubles in AVX-512. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_DOUBLE_AVX512_H
#define SIL_CORE_WIDE_DOUBLE_AVX512_H

#include <immintrin.h>

typedef __m512d wd;
typedef __mmask8 wdm;
enum { WD_LANES = 8 };

SIL_INLINE wd wd_set(double value) { return _mm512_set1_pd(value); }
SIL_INLINE wd wd_iota(void) { return _mm512_setr_pd(0, 1, 2, 3, 4, 5, 6, 7); }
SIL_INLINE wd wd_load(const double *from) { return _mm512_loadu_pd(from); }
SIL_INLINE wd wd_load_floats(const float *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }
SIL_INLINE void wd_store(double *to, wd a) { _mm512_storeu_pd(to, a); }
SIL_INLINE void wd_store_floats(float *to, wd a) { _mm256_storeu_ps(to, _mm512_cvtpd_ps(a)); }
SIL_INLINE wd wd_add(wd a, wd b) { return _mm512_add_pd(a, b); }
SIL_INLINE wd wd_sub(wd a, wd b) { return _mm512_sub_pd(a, b); }
SIL_INLINE wd wd_mul(wd a, wd b) { return _mm512_mul_pd(a, b); }
SIL_INLINE wd wd_div(wd a, wd b) { return _mm512_div_pd(a, b); }
SIL_INLINE wd wd_min(wd a, wd b) { return _mm512_min_pd(a, b); }
SIL_INLINE wd wd_max(wd a, wd b) { return _mm512_max_pd(a, b); }
SIL_INLINE wd wd_sqrt(wd a) { return _mm512_sqrt_pd(a); }
SIL_INLINE wd wd_round(wd a) {
    return _mm512_roundscale_pd(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
SIL_INLINE wdm wd_lt(wd a, wd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
SIL_INLINE wd wd_select(wdm mask, wd yes, wd no) { return _mm512_mask_blend_pd(mask, no, yes); }
SIL_INLINE wd wd_select_negative(wd sign, wd yes, wd no) {
    return wd_select(wd_lt(sign, wd_set(0)), yes, no);
}
SIL_INLINE wd wd_keep(wdm mask, wd a) { return _mm512_maskz_mov_pd(mask, a); }
SIL_INLINE wd wd_shift_up(wd a) {
    return _mm512_castsi512_pd(
        _mm512_alignr_epi64(_mm512_castpd_si512(a), _mm512_setzero_si512(), 7));
}
SIL_INLINE wd wd_shift_down(wd a) {
    return _mm512_castsi512_pd(
        _mm512_alignr_epi64(_mm512_setzero_si512(), _mm512_castpd_si512(a), 1));
}
SIL_INLINE wd wd_shift_in(wd before, wd a) {
    return _mm512_castsi512_pd(
        _mm512_alignr_epi64(_mm512_castpd_si512(a), _mm512_castpd_si512(before), 7));
}

#endif
