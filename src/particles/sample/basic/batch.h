// The basic sampler's working memory for one job, which its stages fill in turn.
#ifndef SIL_PARTICLES_SAMPLE_BASIC_BATCH_H
#define SIL_PARTICLES_SAMPLE_BASIC_BATCH_H

#include "core/hash.h"
#include "core/host.h"
#include "core/wide_math.h"
#include "particles/sample/basic/sampler.h"

// The last vector may run past `count`, over values that are set but mean nothing.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define FOR_EACH_VECTOR(i, count) for (int i = 0, i##_end = (count); (i) < i##_end; (i) += WF_LANES)

typedef struct batch {
    _Alignas(SIL_CACHE_LINE) uint32_t identity[SIL_BLOCK_SIZE]; // A hash of the birth number.
    // A particle's origin is the emitter: where it is now in LOCAL space, or was at the birth in
    // WORLD.
    float origin_x[SIL_BLOCK_SIZE], origin_y[SIL_BLOCK_SIZE];
    float spawn_x[SIL_BLOCK_SIZE], spawn_y[SIL_BLOCK_SIZE];   // From the origin.
    float launch_x[SIL_BLOCK_SIZE], launch_y[SIL_BLOCK_SIZE]; // The start velocity.
    float launch_degrees[SIL_BLOCK_SIZE];                     // Only if the plan needs it.
    float rotation[SIL_BLOCK_SIZE], spin[SIL_BLOCK_SIZE];
    int count;
} batch;

SIL_INLINE wf along(sil_line line, wf x) {
    return wf_affine(x, line.slope, line.start);
}

SIL_INLINE wf high_draw(wi word) {
    return wf_from_int(wi_shr(word, 16));
}

SIL_INLINE wf low_draw(wi word) {
    return wf_from_int(wi_and(word, wi_set(0xffff)));
}

// The age `seconds` ago, or 0 before the birth.
SIL_INLINE wf earlier(wf age, float seconds) {
    return wf_max(wf_sub(age, wf_set(seconds)), wf_set(0));
}

SIL_INLINE void fill(float *values, int count, float value) {
    FOR_EACH_VECTOR(i, count) {
        wf_store(values + i, wf_set(value));
    }
}

#endif
