// A trail is one strip through all of an emitter's particles, from the oldest to the newest, and on
// to the emitter itself. Each block draws a part of it.
#ifndef SIL_PARTICLES_SAMPLE_TRAIL_H
#define SIL_PARTICLES_SAMPLE_TRAIL_H

#include "particles/system/birth_records.h"

// A part is one strip, and so has at most SIL_MAX_SEGMENTS.
enum { SIL_TRAIL_PART = 60 };

// The points are the block's particles, oldest first, and perhaps one more at the emitter. Those
// from `first` to `last` are joined. One on each side belongs to a neighbouring part, and is there
// so that both parts give their shared rib the same direction.
typedef struct sil_trail_part {
    int points, first, last;
    float amounts[SIL_BLOCK_SIZE];     // The emitter's, at each birth.
    bool breaks_after[SIL_BLOCK_SIZE]; // The emitter was teleported before the next point.
} sil_trail_part;

// The births that a part needs, if it owns the segments that start at births `own` and after.
static inline sil_births sil_trail_births(sil_births all, int64_t own) {
    return sil_common_births(all, (sil_births){own - 1, own + SIL_TRAIL_PART + 2});
}

// Completes the part from the sampled `block`, whose births have these records. `end` is the first
// birth that is still to come at `alpha`.
void sil_find_trail_part(const sil_system *system, const sil_track *track, float alpha, int64_t own,
                         int64_t end, const sil_record_block *records, sil_block *block,
                         sil_trail_part *part);

#endif
