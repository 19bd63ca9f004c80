// Floats and words in plain C, one lane: what each operation means. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_FLOAT_SCALAR_H
#define SIL_CORE_WIDE_FLOAT_SCALAR_H

#include <math.h>
#include <string.h>

typedef float wf;
typedef uint32_t wi;
typedef bool wm;
enum { WF_LANES = 1 };

SIL_INLINE wf wf_set(float value) { return value; }
SIL_INLINE wf wf_load(const float *from) { return *from; }
SIL_INLINE void wf_store(float *to, wf a) { *to = a; }
SIL_INLINE wf wf_add(wf a, wf b) { return a + b; }
SIL_INLINE wf wf_sub(wf a, wf b) { return a - b; }
SIL_INLINE wf wf_mul(wf a, wf b) { return a * b; }
SIL_INLINE wf wf_div(wf a, wf b) { return a / b; }
SIL_INLINE wf wf_min(wf a, wf b) { return a < b ? a : b; }
SIL_INLINE wf wf_max(wf a, wf b) { return a > b ? a : b; }
SIL_INLINE wf wf_abs(wf a) { return fabsf(a); }
SIL_INLINE wf wf_sqrt(wf a) { return sqrtf(a); }
// To the nearest whole number, ties to even, as rintf, which many targets would call. From 2^23
// on, every float is whole.
SIL_INLINE wf wf_round(wf a) {
    const wf size = fabsf(a);
    return size < 0x1p23F ? copysignf(size + 0x1p23F - 0x1p23F, a) : a;
}

SIL_INLINE wm wf_lt(wf a, wf b) { return a < b; }
SIL_INLINE wm wf_le(wf a, wf b) { return a <= b; }
SIL_INLINE wm wf_eq(wf a, wf b) { return a == b; }
SIL_INLINE wf wf_select(wm mask, wf yes, wf no) { return mask ? yes : no; }
SIL_INLINE wm wm_and(wm a, wm b) { return a && b; }
SIL_INLINE wm wm_or(wm a, wm b) { return a || b; }
// Bit i is lane i.
SIL_INLINE unsigned wm_bits(wm mask) { return mask ? 1 : 0; }
SIL_INLINE int wm_count(wm mask) { return mask ? 1 : 0; }

SIL_INLINE wi wi_set(uint32_t value) { return value; }
// Each lane's own index.
SIL_INLINE wi wi_iota(void) { return 0; }
SIL_INLINE wi wi_load(const uint32_t *from) { return *from; }
SIL_INLINE void wi_store(uint32_t *to, wi a) { *to = a; }
SIL_INLINE wi wi_add(wi a, wi b) { return a + b; }
SIL_INLINE wi wi_sub(wi a, wi b) { return a - b; }
SIL_INLINE wi wi_mul(wi a, wi b) { return a * b; }
SIL_INLINE wi wi_and(wi a, wi b) { return a & b; }
SIL_INLINE wi wi_or(wi a, wi b) { return a | b; }
SIL_INLINE wi wi_xor(wi a, wi b) { return a ^ b; }
SIL_INLINE wi wi_shl(wi a, int bits) { return a << bits; }
SIL_INLINE wi wi_shr(wi a, int bits) { return a >> bits; }
// Whether the top bit is set.
SIL_INLINE wm wi_sign(wi a) { return a >> 31 != 0; }

// Words count as signed.
SIL_INLINE wf wf_from_int(wi a) { return (float)(int32_t)a; }
// Towards zero. The value must fit an int32_t.
SIL_INLINE wi wf_truncate(wf a) { return (uint32_t)(int32_t)a; }
SIL_INLINE wi wf_to_bits(wf a) {
    wi bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}
SIL_INLINE wf wf_from_bits(wi bits) {
    wf a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

// The chosen lanes first, in order. Each other lane holds some lane of `a`.
SIL_INLINE wi wi_compress(wm mask, wi a) {
    (void)mask;
    return a;
}

// Lane after lane, that lane of all eight values: 8 * WF_LANES floats.
SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    memcpy(to, values, 8 * sizeof(float));
}

// Each lane four times, low byte first: 16 * WF_LANES bytes.
SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    for (int i = 0; i < 16; i++) {
        to[i] = (uint8_t)(a >> (i % 4 * 8));
    }
}

#endif
