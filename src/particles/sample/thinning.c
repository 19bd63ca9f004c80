#include "particles/sample/thinning.h"

// An emitter of a few particles, such as a flash or a glow, is the effect's body and costs little.
enum { FEWEST_DRAWN = 4 };

uint32_t sil_kept_of_round(const sil_track *track, float quality) {
    if (quality == 1 || track->desc.prop || track->desc.trail ||
        sil_emits_every_pixel(&track->desc)) {
        return SIL_ROUND;
    }
    const uint32_t slots = track->link.depth == 0 ? track->plan.schedule.slots : track->link.slots;
    if (slots <= FEWEST_DRAWN) {
        return SIL_ROUND;
    }
    const uint32_t least = (FEWEST_DRAWN * SIL_ROUND + slots - 1) / slots;
    const uint32_t wanted = (uint32_t)(quality * SIL_ROUND + 0.5F);
    return wanted > least ? wanted : least;
}

// A loop starts its rounds afresh each time, so that it stays periodic. Any span of it may then be
// kept whole.
int sil_thinned_span(const sil_track *root, uint32_t kept, int length) {
    const int whole_rounds = root->plan.schedule.loop == 0 ? length / (int)kept * SIL_ROUND : 0;
    return whole_rounds > length ? whole_rounds : length;
}

void sil_thin_births(const sil_track *root, uint32_t kept, sil_births births,
                     sil_kept_births *out) {
    const sil_schedule *const schedule = &root->plan.schedule;
    const uint32_t span = sil_count_births(births);
    const int64_t number = sil_birth_in_loop(schedule, births.first);
    const int64_t in_a_loop = schedule->loop_waves * schedule->wave;
    const uint32_t tested = schedule->loop == 0 && span > SIL_ROUND ? SIL_ROUND : span;
    int64_t restart = schedule->loop == 0 ? -1 : in_a_loop - number;
    uint32_t rank = sil_rank_of((uint64_t)number);
    uint32_t *const offsets = out->offsets;
    int count = 0;
    for (uint32_t offset = 0; offset < tested; offset++) {
        if (offset == restart) {
            rank = 0;
            restart += in_a_loop;
        }
        offsets[count] = offset;
        count += rank < kept;
        rank = rank < SIL_ROUND - SIL_RANK_STEP ? rank + SIL_RANK_STEP
                                                : rank + SIL_RANK_STEP - SIL_ROUND;
    }
    // Later rounds repeat the first.
    for (int i = 0; tested < span && offsets[i] + SIL_ROUND < span; i++) {
        offsets[count++] = offsets[i] + SIL_ROUND;
    }
    out->count = count;
    for (int i = count; count > 0 && i < SIL_BLOCK_SIZE; i++) {
        offsets[i] = offsets[count - 1];
    }
}
