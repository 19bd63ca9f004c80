// Doubles in plain C, one lane: what each operation means. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_DOUBLE_SCALAR_H
#define SIL_CORE_WIDE_DOUBLE_SCALAR_H

#include <math.h>

typedef double wd;
typedef bool wdm;
enum { WD_LANES = 1 };

SIL_INLINE wd wd_set(double value) { return value; }
// Each lane's own index.
SIL_INLINE wd wd_iota(void) { return 0; }
SIL_INLINE wd wd_load(const double *from) { return *from; }
SIL_INLINE wd wd_load_floats(const float *from) { return (double)*from; }
SIL_INLINE void wd_store(double *to, wd a) { *to = a; }
SIL_INLINE void wd_store_floats(float *to, wd a) { *to = (float)a; }
SIL_INLINE wd wd_add(wd a, wd b) { return a + b; }
SIL_INLINE wd wd_sub(wd a, wd b) { return a - b; }
SIL_INLINE wd wd_mul(wd a, wd b) { return a * b; }
SIL_INLINE wd wd_div(wd a, wd b) { return a / b; }
// Both give `b` if either is a NaN.
SIL_INLINE wd wd_min(wd a, wd b) { return a < b ? a : b; }
SIL_INLINE wd wd_max(wd a, wd b) { return a > b ? a : b; }
SIL_INLINE wd wd_sqrt(wd a) { return sqrt(a); }
// To the nearest whole number, ties to even, as wf_round.
SIL_INLINE wd wd_round(wd a) {
    const wd size = fabs(a);
    return size < 0x1p52 ? copysign(size + 0x1p52 - 0x1p52, a) : a;
}
SIL_INLINE wdm wd_lt(wd a, wd b) { return a < b; }
SIL_INLINE wd wd_select(wdm mask, wd yes, wd no) { return mask ? yes : no; }
// `sign` is neither -0 nor a NaN.
SIL_INLINE wd wd_select_negative(wd sign, wd yes, wd no) { return sign < 0 ? yes : no; }
// `a` where the mask is true, and +0 elsewhere.
SIL_INLINE wd wd_keep(wdm mask, wd a) { return mask ? a : 0; }
// Each lane moves to the next higher one, and +0 enters the lowest.
SIL_INLINE wd wd_shift_up(wd a) { return (void)a, 0; }
// Each lane moves to the next lower one, and +0 enters the highest.
SIL_INLINE wd wd_shift_down(wd a) { return (void)a, 0; }
// As wd_shift_up, but the highest lane of `before` enters the lowest.
SIL_INLINE wd wd_shift_in(wd before, wd a) { return (void)a, before; }

#endif
