// The operations of core/wide.h, with those that load each lane from a place of its own, and those
// on 16-bit halves.
#ifndef SIL_CORE_WIDE_GATHER_H
#define SIL_CORE_WIDE_GATHER_H

#include <string.h>

#include "core/wide.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

#if defined(SIL_WIDE_AVX512)
#include "core/wide/pixel_avx512.h"
#elif defined(SIL_WIDE_AVX2)
#include "core/wide/pixel_avx2.h"
#elif defined(SIL_WIDE_SSE2)
#include "core/wide/pixel_sse2.h"
#elif defined(SIL_WIDE_WASM)
#include "core/wide/pixel_wasm.h"
#elif defined(SIL_WIDE_NEON)
#include "core/wide/pixel_neon.h"
#else
#include "core/wide/pixel_scalar.h"
#endif

// A hint that this memory will be used soon.
SIL_INLINE void sil_prefetch(const void *address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#elif defined(_M_ARM64)
    __prefetch(address);
#elif defined(_M_X64)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

// The same as `wi_gather`, for indices below WF_LANES. That many words may be read.
SIL_INLINE wi wi_gather_near(const uint32_t *from, wi index) {
#if defined(SIL_WIDE_AVX2)
    return _mm256_permutevar8x32_epi32(wi_load(from), index);
#elif defined(SIL_WIDE_AVX512)
    return _mm512_permutexvar_epi32(index, wi_load(from));
#else
    return wi_gather(from, index);
#endif
}

SIL_INLINE wf wf_gather_near(const float *from, wi index) {
#if defined(SIL_WIDE_AVX2) || defined(SIL_WIDE_AVX512)
    return wf_from_bits(wi_gather_near((const uint32_t *)from, index));
#else
    return wf_gather(from, index);
#endif
}

// The index of the lowest bit that is set. There must be one.
SIL_INLINE int sil_lowest_bit(unsigned bits) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctz(bits);
#else
    unsigned long index;
    _BitScanForward(&index, bits);
    return (int)index;
#endif
}

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared here.
#define FOR_EACH_BIT(i, bits)                                                                      \
    for (unsigned i##_left = (bits), i = 0;                                                        \
         i##_left != 0 && ((i) = (unsigned)sil_lowest_bit(i##_left), true);                        \
         i##_left &= i##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

// Lane k gets the four floats that start `offsets[k]` words after `from`.
SIL_INLINE void wf_gather_transposed4(const void *from, const uint32_t *offsets, wf values[4]) {
    const float *const words = from;
#if defined(SIL_WIDE_AVX2)
    wf rows[4];
    for (int lane = 0; lane < 4; lane++) {
        const __m128 low = _mm_loadu_ps(words + offsets[lane]);
        const __m128 high = _mm_loadu_ps(words + offsets[lane + 4]);
        rows[lane] = _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
    }
    wf_transpose_fours(rows, values);
#elif defined(SIL_WIDE_AVX512)
    for (size_t k = 0; k < 4; k++) {
        values[k] = wf_from_bits(wi_gather((const uint32_t *)(words + k), wi_load(offsets)));
    }
#else
    for (size_t k = 0; k < 4; k++) {
        float lanes[WF_LANES];
        for (int lane = 0; lane < WF_LANES; lane++) {
            memcpy(&lanes[lane], words + offsets[lane] + k, sizeof(float));
        }
        values[k] = wf_load(lanes);
    }
#endif
}

SIL_INLINE void wf_gather_transposed8(const void *from, const uint32_t *offsets, wf values[8]) {
    wf_gather_transposed4(from, offsets, values);
    wf_gather_transposed4((const float *)from + 4, offsets, values + 4);
}

#endif
