// Operations for pixels in WebAssembly's SIMD128. Include core/wide_gather.h instead.
#ifndef SIL_CORE_WIDE_PIXEL_WASM_H
#define SIL_CORE_WIDE_PIXEL_WASM_H

SIL_INLINE wi wi_gather_scaled(const uint8_t *from, wi index, size_t scale) {
    wi lanes = wasm_v128_load32_zero(from + scale * (uint32_t)wasm_i32x4_extract_lane(index, 0));
    lanes =
        wasm_v128_load32_lane(from + scale * (uint32_t)wasm_i32x4_extract_lane(index, 1), lanes, 1);
    lanes =
        wasm_v128_load32_lane(from + scale * (uint32_t)wasm_i32x4_extract_lane(index, 2), lanes, 2);
    return wasm_v128_load32_lane(from + scale * (uint32_t)wasm_i32x4_extract_lane(index, 3), lanes,
                                 3);
}
SIL_INLINE wi wi_gather(const uint32_t *from, wi index) {
    return wi_gather_scaled((const uint8_t *)from, index, 4);
}
SIL_INLINE wi wi_gather_halves(const uint16_t *from, const uint32_t *indices) {
    return wi_gather_scaled((const uint8_t *)from, wi_load(indices), 2);
}
SIL_INLINE wf wf_gather(const float *from, wi index) {
    return wi_gather_scaled((const uint8_t *)from, index, 4);
}

SIL_INLINE wi wi_join_high_halves(wi low, wi high) {
    return wi_or(wi_shr(low, 16), wi_and(high, wi_set(0xffff0000)));
}
SIL_INLINE wi wi_repeat_low_half(wi a) { return wasm_i16x8_shuffle(a, a, 0, 0, 2, 2, 4, 4, 6, 6); }
SIL_INLINE wi wi_shr_halves(wi a, int bits) { return wasm_u16x8_shr(a, (uint32_t)bits); }
SIL_INLINE wi wi_dot_halves(wi a, wi b) { return wasm_i32x4_dot_i16x8(a, b); }
SIL_INLINE wi wi_clamp_halves(wi a, wi top) {
    return wasm_i16x8_min(wasm_i16x8_max(a, wi_set(0)), top);
}

#endif
