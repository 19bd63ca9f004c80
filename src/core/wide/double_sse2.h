// Doubles in SSE2. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_DOUBLE_SSE2_H
#define SIL_CORE_WIDE_DOUBLE_SSE2_H

#include <emmintrin.h>

typedef __m128d wd;
typedef __m128d wdm;
enum { WD_LANES = 2 };

SIL_INLINE wd wd_set(double value) { return _mm_set1_pd(value); }
SIL_INLINE wd wd_iota(void) { return _mm_setr_pd(0, 1); }
SIL_INLINE wd wd_load(const double *from) { return _mm_loadu_pd(from); }
SIL_INLINE wd wd_load_floats(const float *from) {
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const void *)from)));
}
SIL_INLINE void wd_store(double *to, wd a) { _mm_storeu_pd(to, a); }
SIL_INLINE void wd_store_floats(float *to, wd a) {
    _mm_storel_epi64((void *)to, _mm_castps_si128(_mm_cvtpd_ps(a)));
}
SIL_INLINE wd wd_add(wd a, wd b) { return _mm_add_pd(a, b); }
SIL_INLINE wd wd_sub(wd a, wd b) { return _mm_sub_pd(a, b); }
SIL_INLINE wd wd_mul(wd a, wd b) { return _mm_mul_pd(a, b); }
SIL_INLINE wd wd_div(wd a, wd b) { return _mm_div_pd(a, b); }
SIL_INLINE wd wd_min(wd a, wd b) { return _mm_min_pd(a, b); }
SIL_INLINE wd wd_max(wd a, wd b) { return _mm_max_pd(a, b); }
SIL_INLINE wd wd_sqrt(wd a) { return _mm_sqrt_pd(a); }
SIL_INLINE wd wd_round(wd a) {
    const wd whole_from = wd_set(0x1p52);
    const wd size = _mm_andnot_pd(wd_set(-0.0), a);
    const wd shift = _mm_and_pd(_mm_cmplt_pd(size, whole_from), whole_from);
    return _mm_or_pd(wd_sub(wd_add(size, shift), shift), _mm_and_pd(a, wd_set(-0.0)));
}
SIL_INLINE wdm wd_lt(wd a, wd b) { return _mm_cmplt_pd(a, b); }
SIL_INLINE wd wd_select(wdm mask, wd yes, wd no) {
    return _mm_or_pd(_mm_and_pd(mask, yes), _mm_andnot_pd(mask, no));
}
SIL_INLINE wd wd_select_negative(wd sign, wd yes, wd no) {
    return wd_select(wd_lt(sign, wd_set(0)), yes, no);
}
SIL_INLINE wd wd_keep(wdm mask, wd a) { return _mm_and_pd(mask, a); }
SIL_INLINE wd wd_shift_up(wd a) { return _mm_unpacklo_pd(_mm_setzero_pd(), a); }
SIL_INLINE wd wd_shift_down(wd a) { return _mm_unpackhi_pd(a, _mm_setzero_pd()); }
SIL_INLINE wd wd_shift_in(wd before, wd a) { return _mm_shuffle_pd(before, a, 1); }

#endif
