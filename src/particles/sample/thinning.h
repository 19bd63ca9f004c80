// Which births are drawn at a quality below 1.
//
// Births are taken in rounds of 89. Birth n has the rank 55n mod 89, and is drawn if that is below
// the number to keep. 55/89 is close to the golden ratio, so the kept births spread evenly.
// Lowering the quality only removes particles, and since 89 is prime, no place of an evenly spaced
// shape is favoured.
#ifndef SIL_PARTICLES_SAMPLE_THINNING_H
#define SIL_PARTICLES_SAMPLE_THINNING_H

#include "particles/system/track.h"

enum { SIL_ROUND = 89, SIL_RANK_STEP = 55 };

static inline uint32_t sil_rank_of(uint64_t number) {
    return (uint32_t)(number % SIL_ROUND) * SIL_RANK_STEP % SIL_ROUND;
}

// How many of each round a track draws.
uint32_t sil_kept_of_round(const sil_track *track, float quality);

// The most consecutive births of a root among which no more than `length` are kept.
int sil_thinned_span(const sil_track *root, uint32_t kept, int length);

// The kept ones among a span's births, as offsets from its first. The list is padded to a block.
typedef struct sil_kept_births {
    uint32_t offsets[SIL_BLOCK_SIZE + 1];
    int count;
} sil_kept_births;

void sil_thin_births(const sil_track *root, uint32_t kept, sil_births births, sil_kept_births *out);

#endif
