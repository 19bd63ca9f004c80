// Floats and words in WebAssembly's SIMD128. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_FLOAT_WASM_H
#define SIL_CORE_WIDE_FLOAT_WASM_H

#include <wasm_simd128.h>

typedef v128_t wf;
typedef v128_t wi;
typedef v128_t wm;
enum { WF_LANES = 4 };

SIL_INLINE wf wf_set(float value) { return wasm_f32x4_splat(value); }
SIL_INLINE wf wf_load(const float *from) { return wasm_v128_load(from); }
SIL_INLINE void wf_store(float *to, wf a) { wasm_v128_store(to, a); }
SIL_INLINE wf wf_add(wf a, wf b) { return wasm_f32x4_add(a, b); }
SIL_INLINE wf wf_sub(wf a, wf b) { return wasm_f32x4_sub(a, b); }
SIL_INLINE wf wf_mul(wf a, wf b) { return wasm_f32x4_mul(a, b); }
SIL_INLINE wf wf_div(wf a, wf b) { return wasm_f32x4_div(a, b); }
// pmin and pmax give their first operand for a NaN or a tie, where plain C gives its second.
SIL_INLINE wf wf_min(wf a, wf b) { return wasm_f32x4_pmin(b, a); }
SIL_INLINE wf wf_max(wf a, wf b) { return wasm_f32x4_pmax(b, a); }
SIL_INLINE wf wf_abs(wf a) { return wasm_f32x4_abs(a); }
SIL_INLINE wf wf_sqrt(wf a) { return wasm_f32x4_sqrt(a); }
SIL_INLINE wf wf_round(wf a) { return wasm_f32x4_nearest(a); }

SIL_INLINE wm wf_lt(wf a, wf b) { return wasm_f32x4_lt(a, b); }
SIL_INLINE wm wf_le(wf a, wf b) { return wasm_f32x4_le(a, b); }
SIL_INLINE wm wf_eq(wf a, wf b) { return wasm_f32x4_eq(a, b); }
SIL_INLINE wf wf_select(wm mask, wf yes, wf no) { return wasm_v128_bitselect(yes, no, mask); }
SIL_INLINE wm wm_and(wm a, wm b) { return wasm_v128_and(a, b); }
SIL_INLINE wm wm_or(wm a, wm b) { return wasm_v128_or(a, b); }
SIL_INLINE unsigned wm_bits(wm mask) { return (unsigned)wasm_i32x4_bitmask(mask); }
SIL_INLINE int wm_count(wm mask) { return __builtin_popcount(wm_bits(mask)); }

SIL_INLINE wi wi_set(uint32_t value) { return wasm_i32x4_splat((int32_t)value); }
SIL_INLINE wi wi_iota(void) { return wasm_i32x4_make(0, 1, 2, 3); }
SIL_INLINE wi wi_load(const uint32_t *from) { return wasm_v128_load(from); }
SIL_INLINE void wi_store(uint32_t *to, wi a) { wasm_v128_store(to, a); }
SIL_INLINE wi wi_add(wi a, wi b) { return wasm_i32x4_add(a, b); }
SIL_INLINE wi wi_sub(wi a, wi b) { return wasm_i32x4_sub(a, b); }
SIL_INLINE wi wi_mul(wi a, wi b) { return wasm_i32x4_mul(a, b); }
SIL_INLINE wi wi_and(wi a, wi b) { return wasm_v128_and(a, b); }
SIL_INLINE wi wi_or(wi a, wi b) { return wasm_v128_or(a, b); }
SIL_INLINE wi wi_xor(wi a, wi b) { return wasm_v128_xor(a, b); }
SIL_INLINE wi wi_shl(wi a, int bits) { return wasm_i32x4_shl(a, (uint32_t)bits); }
SIL_INLINE wi wi_shr(wi a, int bits) { return wasm_u32x4_shr(a, (uint32_t)bits); }
SIL_INLINE wm wi_sign(wi a) { return wasm_i32x4_shr(a, 31); }

SIL_INLINE wf wf_from_int(wi a) { return wasm_f32x4_convert_i32x4(a); }
SIL_INLINE wi wf_truncate(wf a) { return wasm_i32x4_trunc_sat_f32x4(a); }
SIL_INLINE wi wf_to_bits(wf a) { return a; }
SIL_INLINE wf wf_from_bits(wi bits) { return bits; }

SIL_INLINE wi wi_compress(wm mask, wi a) {
    // For each mask, the bytes of the lanes that the result's lanes come from.
    enum { A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c };
    static const uint32_t sources[16][WF_LANES] = {
        {A, A, A, A}, {A, A, A, A}, {B, A, A, A}, {A, B, A, A}, {C, A, A, A}, {A, C, A, A},
        {B, C, A, A}, {A, B, C, A}, {D, A, A, A}, {A, D, A, A}, {B, D, A, A}, {A, B, D, A},
        {C, D, A, A}, {A, C, D, A}, {B, C, D, A}, {A, B, C, D}};
    return wasm_i8x16_swizzle(a, wi_load(sources[wm_bits(mask)]));
}

SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    for (size_t half = 0; half < 8; half += 4) {
        const wf ab_low = wasm_i32x4_shuffle(values[half], values[half + 1], 0, 4, 1, 5);
        const wf ab_high = wasm_i32x4_shuffle(values[half], values[half + 1], 2, 6, 3, 7);
        const wf cd_low = wasm_i32x4_shuffle(values[half + 2], values[half + 3], 0, 4, 1, 5);
        const wf cd_high = wasm_i32x4_shuffle(values[half + 2], values[half + 3], 2, 6, 3, 7);
        wf_store(to + half, wasm_i64x2_shuffle(ab_low, cd_low, 0, 2));
        wf_store(to + half + 8, wasm_i64x2_shuffle(ab_low, cd_low, 1, 3));
        wf_store(to + half + 16, wasm_i64x2_shuffle(ab_high, cd_high, 0, 2));
        wf_store(to + half + 24, wasm_i64x2_shuffle(ab_high, cd_high, 1, 3));
    }
}

SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    wasm_v128_store(to, wasm_i32x4_shuffle(a, a, 0, 0, 0, 0));
    wasm_v128_store(to + 16, wasm_i32x4_shuffle(a, a, 1, 1, 1, 1));
    wasm_v128_store(to + 32, wasm_i32x4_shuffle(a, a, 2, 2, 2, 2));
    wasm_v128_store(to + 48, wasm_i32x4_shuffle(a, a, 3, 3, 3, 3));
}

#endif
