// Doubles in AVX2. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_DOUBLE_AVX2_H
#define SIL_CORE_WIDE_DOUBLE_AVX2_H

#include <immintrin.h>

typedef __m256d wd;
typedef __m256d wdm;
enum { WD_LANES = 4 };

SIL_INLINE wd wd_set(double value) { return _mm256_set1_pd(value); }
SIL_INLINE wd wd_iota(void) { return _mm256_setr_pd(0, 1, 2, 3); }
SIL_INLINE wd wd_load(const double *from) { return _mm256_loadu_pd(from); }
SIL_INLINE wd wd_load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
SIL_INLINE void wd_store(double *to, wd a) { _mm256_storeu_pd(to, a); }
SIL_INLINE void wd_store_floats(float *to, wd a) { _mm_storeu_ps(to, _mm256_cvtpd_ps(a)); }
SIL_INLINE wd wd_add(wd a, wd b) { return _mm256_add_pd(a, b); }
SIL_INLINE wd wd_sub(wd a, wd b) { return _mm256_sub_pd(a, b); }
SIL_INLINE wd wd_mul(wd a, wd b) { return _mm256_mul_pd(a, b); }
SIL_INLINE wd wd_div(wd a, wd b) { return _mm256_div_pd(a, b); }
SIL_INLINE wd wd_min(wd a, wd b) { return _mm256_min_pd(a, b); }
SIL_INLINE wd wd_max(wd a, wd b) { return _mm256_max_pd(a, b); }
SIL_INLINE wd wd_sqrt(wd a) { return _mm256_sqrt_pd(a); }
SIL_INLINE wd wd_round(wd a) {
    return _mm256_round_pd(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
SIL_INLINE wdm wd_lt(wd a, wd b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
SIL_INLINE wd wd_select(wdm mask, wd yes, wd no) { return _mm256_blendv_pd(no, yes, mask); }
SIL_INLINE wd wd_select_negative(wd sign, wd yes, wd no) { return _mm256_blendv_pd(no, yes, sign); }
SIL_INLINE wd wd_keep(wdm mask, wd a) { return _mm256_and_pd(mask, a); }
SIL_INLINE wd wd_shift_up(wd a) {
    return _mm256_shuffle_pd(_mm256_permute2f128_pd(a, a, 0x08), a, 5);
}
SIL_INLINE wd wd_shift_down(wd a) {
    return _mm256_shuffle_pd(a, _mm256_permute2f128_pd(a, a, 0x81), 5);
}
SIL_INLINE wd wd_shift_in(wd before, wd a) {
    return _mm256_shuffle_pd(_mm256_permute2f128_pd(before, a, 0x21), a, 5);
}

#endif
