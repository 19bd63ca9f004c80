// The two integer mixers behind all randomness. Their bits are a promise: see docs/particles.md.
#ifndef SIL_CORE_HASH_H
#define SIL_CORE_HASH_H

#include "core/wide.h"

#define SIL_GOLDEN_64 UINT64_C(0x9e3779b97f4a7c15)

// The finaliser of SplitMix64.
static inline uint64_t sil_mix64(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

// Two rounds of multiply and shift, for a word that is already spread over all its bits.
SIL_INLINE wi wi_remix(wi x) {
    x = wi_mul(x, wi_set(0x21f0aaad));
    x = wi_mul(wi_xor(x, wi_shr(x, 15)), wi_set(0x735a2d97));
    return wi_xor(x, wi_shr(x, 15));
}

SIL_INLINE wi wi_mix(wi x) {
    return wi_remix(wi_xor(x, wi_shr(x, 16)));
}

#endif
