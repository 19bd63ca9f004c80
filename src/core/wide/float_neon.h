// Floats and words in NEON, on aarch64. Include core/wide.h instead.
#ifndef SIL_CORE_WIDE_FLOAT_NEON_H
#define SIL_CORE_WIDE_FLOAT_NEON_H

#include <arm_neon.h>

typedef float32x4_t wf;
typedef uint32x4_t wi;
typedef uint32x4_t wm;
enum { WF_LANES = 4 };

SIL_INLINE wf wf_set(float value) { return vdupq_n_f32(value); }
SIL_INLINE wf wf_load(const float *from) { return vld1q_f32(from); }
SIL_INLINE void wf_store(float *to, wf a) { vst1q_f32(to, a); }
SIL_INLINE wf wf_add(wf a, wf b) { return vaddq_f32(a, b); }
SIL_INLINE wf wf_sub(wf a, wf b) { return vsubq_f32(a, b); }
SIL_INLINE wf wf_mul(wf a, wf b) { return vmulq_f32(a, b); }
SIL_INLINE wf wf_div(wf a, wf b) { return vdivq_f32(a, b); }
// NEON's own minimum and maximum differ from plain C for NaN and for zeros of opposite sign.
SIL_INLINE wf wf_min(wf a, wf b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
SIL_INLINE wf wf_max(wf a, wf b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
SIL_INLINE wf wf_abs(wf a) { return vabsq_f32(a); }
SIL_INLINE wf wf_sqrt(wf a) { return vsqrtq_f32(a); }
SIL_INLINE wf wf_round(wf a) { return vrndnq_f32(a); }

SIL_INLINE wm wf_lt(wf a, wf b) { return vcltq_f32(a, b); }
SIL_INLINE wm wf_le(wf a, wf b) { return vcleq_f32(a, b); }
SIL_INLINE wm wf_eq(wf a, wf b) { return vceqq_f32(a, b); }
SIL_INLINE wf wf_select(wm mask, wf yes, wf no) { return vbslq_f32(mask, yes, no); }
SIL_INLINE wm wm_and(wm a, wm b) { return vandq_u32(a, b); }
SIL_INLINE wm wm_or(wm a, wm b) { return vorrq_u32(a, b); }
SIL_INLINE unsigned wm_bits(wm mask) {
    static const uint32_t bits[WF_LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}
SIL_INLINE int wm_count(wm mask) { return -vaddvq_s32(vreinterpretq_s32_u32(mask)); }

SIL_INLINE wi wi_set(uint32_t value) { return vdupq_n_u32(value); }
SIL_INLINE wi wi_iota(void) {
    static const uint32_t lanes[WF_LANES] = {0, 1, 2, 3};
    return vld1q_u32(lanes);
}
SIL_INLINE wi wi_load(const uint32_t *from) { return vld1q_u32(from); }
SIL_INLINE void wi_store(uint32_t *to, wi a) { vst1q_u32(to, a); }
SIL_INLINE wi wi_add(wi a, wi b) { return vaddq_u32(a, b); }
SIL_INLINE wi wi_sub(wi a, wi b) { return vsubq_u32(a, b); }
SIL_INLINE wi wi_mul(wi a, wi b) { return vmulq_u32(a, b); }
SIL_INLINE wi wi_and(wi a, wi b) { return vandq_u32(a, b); }
SIL_INLINE wi wi_or(wi a, wi b) { return vorrq_u32(a, b); }
SIL_INLINE wi wi_xor(wi a, wi b) { return veorq_u32(a, b); }
// The shifts by an immediate need a constant expression, which a parameter is not.
SIL_INLINE wi wi_shl(wi a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
SIL_INLINE wi wi_shr(wi a, int bits) { return wi_shl(a, -bits); }
SIL_INLINE wm wi_sign(wi a) { return vcltzq_s32(vreinterpretq_s32_u32(a)); }

SIL_INLINE wf wf_from_int(wi a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }
SIL_INLINE wi wf_truncate(wf a) { return vreinterpretq_u32_s32(vcvtq_s32_f32(a)); }
SIL_INLINE wi wf_to_bits(wf a) { return vreinterpretq_u32_f32(a); }
SIL_INLINE wf wf_from_bits(wi bits) { return vreinterpretq_f32_u32(bits); }

SIL_INLINE wi wi_compress(wm mask, wi a) {
    // For each mask, its chosen lanes in order.
    static const uint32_t sources[16][WF_LANES] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const wi bytes = vmlaq_n_u32(wi_set(0x03020100), wi_load(sources[wm_bits(mask)]), 0x04040404);
    return vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(bytes)));
}

SIL_INLINE void wf_store_transposed8(float *to, const wf values[8]) {
    float32x4x4_t front;
    float32x4x4_t back;
    for (size_t i = 0; i < 4; i++) {
        front.val[i] = vzip1q_f32(values[i], values[i + 4]);
        back.val[i] = vzip2q_f32(values[i], values[i + 4]);
    }
    vst4q_f32(to, front);
    vst4q_f32(to + 16, back);
}

SIL_INLINE void wi_store_repeated4(uint8_t *to, wi a) {
    vst1q_u8(to, vreinterpretq_u8_u32(vdupq_laneq_u32(a, 0)));
    vst1q_u8(to + 16, vreinterpretq_u8_u32(vdupq_laneq_u32(a, 1)));
    vst1q_u8(to + 32, vreinterpretq_u8_u32(vdupq_laneq_u32(a, 2)));
    vst1q_u8(to + 48, vreinterpretq_u8_u32(vdupq_laneq_u32(a, 3)));
}

#endif
