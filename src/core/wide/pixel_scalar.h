// Operations for pixels in plain C: what each means. Include core/wide_gather.h instead.
#ifndef SIL_CORE_WIDE_PIXEL_SCALAR_H
#define SIL_CORE_WIDE_PIXEL_SCALAR_H

SIL_INLINE wi wi_gather(const uint32_t *from, wi index) { return from[index]; }
// For each lane's index, from[index] in the low half and from[index + 1] in the high half.
SIL_INLINE wi wi_gather_halves(const uint16_t *from, const uint32_t *indices) {
    return from[*indices] | (uint32_t)from[*indices + 1] << 16;
}
SIL_INLINE wf wf_gather(const float *from, wi index) { return from[index]; }

// The high half of `low` below the high half of `high`.
SIL_INLINE wi wi_join_high_halves(wi low, wi high) { return low >> 16 | (high & 0xffff0000); }
// The low half in both halves.
SIL_INLINE wi wi_repeat_low_half(wi a) { return (a & 0xffff) | a << 16; }
// Each half shifted on its own.
SIL_INLINE wi wi_shr_halves(wi a, int bits) { return (a & 0xffff) >> bits | a >> 16 >> bits << 16; }
// Low times low plus high times high. No half may exceed 32767.
SIL_INLINE wi wi_dot_halves(wi a, wi b) {
    return (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
}
// Each half, counted as signed, brought between 0 and that half of `top`.
SIL_INLINE wi wi_clamp_halves(wi a, wi top) {
    const wi low = a & 0x8000 ? 0 : a & 0xffff;
    const wi high = a & 0x80000000 ? 0 : a >> 16;
    return (low < (top & 0xffff) ? low : top & 0xffff) | (high < top >> 16 ? high : top >> 16)
                                                             << 16;
}

#endif
