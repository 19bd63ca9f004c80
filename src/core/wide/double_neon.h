// Doubles in NEON, on aarch64. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_DOUBLE_NEON_H
#define SIL_CORE_WIDE_DOUBLE_NEON_H

#include <arm_neon.h>

typedef float64x2_t wd;
typedef uint64x2_t wdm;
enum { WD_LANES = 2 };

SIL_INLINE wd wd_set(double value) { return vdupq_n_f64(value); }
SIL_INLINE wd wd_iota(void) { return vcombine_f64(vdup_n_f64(0), vdup_n_f64(1)); }
SIL_INLINE wd wd_load(const double *from) { return vld1q_f64(from); }
SIL_INLINE wd wd_load_floats(const float *from) { return vcvt_f64_f32(vld1_f32(from)); }
SIL_INLINE void wd_store(double *to, wd a) { vst1q_f64(to, a); }
SIL_INLINE void wd_store_floats(float *to, wd a) { vst1_f32(to, vcvt_f32_f64(a)); }
SIL_INLINE wd wd_add(wd a, wd b) { return vaddq_f64(a, b); }
SIL_INLINE wd wd_sub(wd a, wd b) { return vsubq_f64(a, b); }
SIL_INLINE wd wd_mul(wd a, wd b) { return vmulq_f64(a, b); }
SIL_INLINE wd wd_div(wd a, wd b) { return vdivq_f64(a, b); }
SIL_INLINE wd wd_min(wd a, wd b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
SIL_INLINE wd wd_max(wd a, wd b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }
SIL_INLINE wd wd_sqrt(wd a) { return vsqrtq_f64(a); }
SIL_INLINE wd wd_round(wd a) { return vrndnq_f64(a); }
SIL_INLINE wdm wd_lt(wd a, wd b) { return vcltq_f64(a, b); }
SIL_INLINE wd wd_select(wdm mask, wd yes, wd no) { return vbslq_f64(mask, yes, no); }
SIL_INLINE wd wd_select_negative(wd sign, wd yes, wd no) {
    return wd_select(wd_lt(sign, wd_set(0)), yes, no);
}
SIL_INLINE wd wd_keep(wdm mask, wd a) {
    return vreinterpretq_f64_u64(vandq_u64(mask, vreinterpretq_u64_f64(a)));
}
SIL_INLINE wd wd_shift_up(wd a) { return vextq_f64(vdupq_n_f64(0), a, 1); }
SIL_INLINE wd wd_shift_down(wd a) { return vextq_f64(a, vdupq_n_f64(0), 1); }
SIL_INLINE wd wd_shift_in(wd before, wd a) { return vextq_f64(before, a, 1); }

#endif
