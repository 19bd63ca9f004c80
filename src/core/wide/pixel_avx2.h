// Operations for pixels in AVX2. Include core/wide_gather.h instead.
#ifndef SIL_CORE_WIDE_PIXEL_AVX2_H
#define SIL_CORE_WIDE_PIXEL_AVX2_H

#include <string.h>

SIL_INLINE wi wi_load_repeated(const uint8_t *from) {
    float word;
    memcpy(&word, from, sizeof word);
    return wf_to_bits(wf_set(word));
}
SIL_INLINE wi wi_gather_two(const uint8_t *from, uint64_t indices, size_t scale) {
    return _mm256_blend_epi32(wi_load_repeated(from + scale * (uint32_t)indices),
                              wi_load_repeated(from + scale * (indices >> 32)), 0xaa);
}
SIL_INLINE wi wi_gather_four(const uint8_t *from, __m128i index, size_t scale) {
    return _mm256_blend_epi32(wi_gather_two(from, (uint64_t)_mm_cvtsi128_si64(index), scale),
                              wi_gather_two(from, (uint64_t)_mm_extract_epi64(index, 1), scale),
                              0xcc);
}
// Separate loads, because the gather instruction is slower on many processors.
SIL_INLINE wi wi_gather_scaled(const uint8_t *from, wi index, size_t scale) {
    return _mm256_blend_epi32(wi_gather_four(from, _mm256_castsi256_si128(index), scale),
                              wi_gather_four(from, _mm256_extracti128_si256(index, 1), scale),
                              0xf0);
}
SIL_INLINE wi wi_gather(const uint32_t *from, wi index) {
    return wi_gather_scaled((const uint8_t *)from, index, 4);
}
SIL_INLINE wi wi_gather_two_halves(const uint16_t *from, const uint32_t *indices) {
    return _mm256_blend_epi32(wi_load_repeated((const uint8_t *)(from + indices[0])),
                              wi_load_repeated((const uint8_t *)(from + indices[1])), 0xaa);
}
SIL_INLINE wi wi_gather_four_halves(const uint16_t *from, const uint32_t *indices) {
    return _mm256_blend_epi32(wi_gather_two_halves(from, indices),
                              wi_gather_two_halves(from, indices + 2), 0xcc);
}
SIL_INLINE wi wi_gather_halves(const uint16_t *from, const uint32_t *indices) {
    return _mm256_blend_epi32(wi_gather_four_halves(from, indices),
                              wi_gather_four_halves(from, indices + 4), 0xf0);
}
SIL_INLINE wf wf_gather(const float *from, wi index) {
    return wf_from_bits(wi_gather_scaled((const uint8_t *)from, index, 4));
}

SIL_INLINE wi wi_join_high_halves(wi low, wi high) {
    return _mm256_blend_epi16(wi_shr(low, 16), high, 0xaa);
}
SIL_INLINE wi wi_repeat_low_half(wi a) {
    return _mm256_shuffle_epi8(a, _mm256_broadcastsi128_si256(_mm_setr_epi32(
                                      0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c)));
}
SIL_INLINE wi wi_shr_halves(wi a, int bits) { return _mm256_srli_epi16(a, bits); }
SIL_INLINE wi wi_dot_halves(wi a, wi b) { return _mm256_madd_epi16(a, b); }
SIL_INLINE wi wi_clamp_halves(wi a, wi top) {
    return _mm256_min_epi16(_mm256_max_epi16(a, wi_set(0)), top);
}

// Byte 1 of each word, in the bytes of that word where `pattern` has 1, and 0 where it has 0x80.
SIL_INLINE wi wi_spread_byte(wi a, uint32_t pattern) {
    const wi word_starts = _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c, 0, 0x04040404,
                                             0x08080808, 0x0c0c0c0c);
    return _mm256_shuffle_epi8(a, wi_or(word_starts, wi_set(pattern)));
}
// As in draw/wide_pixel.h. The instruction for bytes takes one side as signed, so the texels are
// lowered by 128 meanwhile.
SIL_INLINE wf wf_mix_texels(wi texels, wi u, wi v) {
    const wi across = wi_xor(wi_spread_byte(u, 0x80018001), wi_set(0x000000ff));
    const wi down = wi_xor(wi_spread_byte(v, 0x01010101), wi_set(0x00ff00ff));
    const wi columns = _mm256_maddubs_epi16(down, wi_xor(texels, wi_set(0x80808080)));
    return wf_from_int(wi_add(wi_dot_halves(columns, across), wi_set(128 * 255 * 255)));
}

#endif
