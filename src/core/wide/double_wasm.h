// Doubles in WebAssembly's SIMD128. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_DOUBLE_WASM_H
#define SIL_CORE_WIDE_DOUBLE_WASM_H

#include <wasm_simd128.h>

typedef v128_t wd;
typedef v128_t wdm;
enum { WD_LANES = 2 };

SIL_INLINE wd wd_set(double value) { return wasm_f64x2_splat(value); }
SIL_INLINE wd wd_iota(void) { return wasm_f64x2_make(0, 1); }
SIL_INLINE wd wd_load(const double *from) { return wasm_v128_load(from); }
SIL_INLINE wd wd_load_floats(const float *from) {
    return wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from));
}
SIL_INLINE void wd_store(double *to, wd a) { wasm_v128_store(to, a); }
SIL_INLINE void wd_store_floats(float *to, wd a) {
    wasm_v128_store64_lane(to, wasm_f32x4_demote_f64x2_zero(a), 0);
}
SIL_INLINE wd wd_add(wd a, wd b) { return wasm_f64x2_add(a, b); }
SIL_INLINE wd wd_sub(wd a, wd b) { return wasm_f64x2_sub(a, b); }
SIL_INLINE wd wd_mul(wd a, wd b) { return wasm_f64x2_mul(a, b); }
SIL_INLINE wd wd_div(wd a, wd b) { return wasm_f64x2_div(a, b); }
SIL_INLINE wd wd_min(wd a, wd b) { return wasm_f64x2_pmin(b, a); }
SIL_INLINE wd wd_max(wd a, wd b) { return wasm_f64x2_pmax(b, a); }
SIL_INLINE wd wd_sqrt(wd a) { return wasm_f64x2_sqrt(a); }
SIL_INLINE wd wd_round(wd a) { return wasm_f64x2_nearest(a); }
SIL_INLINE wdm wd_lt(wd a, wd b) { return wasm_f64x2_lt(a, b); }
SIL_INLINE wd wd_select(wdm mask, wd yes, wd no) { return wasm_v128_bitselect(yes, no, mask); }
SIL_INLINE wd wd_select_negative(wd sign, wd yes, wd no) {
    return wd_select(wd_lt(sign, wd_set(0)), yes, no);
}
SIL_INLINE wd wd_keep(wdm mask, wd a) { return wasm_v128_and(mask, a); }
SIL_INLINE wd wd_shift_in(wd before, wd a) { return wasm_i64x2_shuffle(before, a, 1, 2); }
SIL_INLINE wd wd_shift_up(wd a) { return wd_shift_in(wd_set(0), a); }
SIL_INLINE wd wd_shift_down(wd a) { return wd_shift_in(a, wd_set(0)); }

#endif
