// A birth block holds what is settled at birth for up to SIL_BLOCK_SIZE particles of one emitter.
// Each kind of value has an array, and a particle's index in the arrays is its lane.
#ifndef SIL_PARTICLES_SAMPLE_RICH_BIRTH_BLOCK_H
#define SIL_PARTICLES_SAMPLE_RICH_BIRTH_BLOCK_H

#include "core/wide_gather.h"
#include "particles/sample/basic/batch.h"
#include "particles/sample/rich/rich.h"

typedef enum word_kind {
    IDENTITY,  // A hash of the birth number, from which all its random words come.
    NUMBER,    // The birth number, less that of the block's first.
    CANDIDATE, // Its number among the candidates of its level.
    PLACE,     // On an evenly spaced shape, or among all the pixels of an image.
    PHASE,     // Of the noise.
    PARENT,    // The parent's lane in the parents' birth block.
    // The next two only in a world.
    BIRTH_STEP,   // The low 32 bits of the world's step that holds the birth.
    BIRTH_COUNTS, // Since that step's start.
    SLOT,         // In the cache, if the system has one.
    HIT,          // For `on_hit`: which of the parent's hits it comes from.
    PIXEL_COLOR,  // On an image.
    WORD_COUNT
} word_kind;

typedef enum value_kind {
    AGE,
    LIFETIME,
    END,      // The age at death, where the ground or a collider may cut the life short.
    ORIGIN_X, // The emitter at the root's birth, in WORLD space.
    ORIGIN_Y,
    PARENT_AGE, // At this one's birth.
    CENTRE_X,   // The parent's position then, from the origin.
    CENTRE_Y,
    CARRIED_X, // The velocity of the emitter or the parent then.
    CARRIED_Y,
    TURN, // The inherited rotation, scale and colour.
    SCALE,
    TINT_R,
    TINT_G,
    TINT_B,
    NORMAL,  // For `on_hit`: the angle of the surface's normal.
    PIXEL_X, // On an image, from its centre.
    PIXEL_Y,
    WAIT, // For an image's sweep: see image.h.
    VALUE_COUNT
} value_kind;

// A vector that starts at any lane fits.
enum { BIRTH_ARRAY_LENGTH = SIL_BLOCK_SIZE + WF_LANES };

// Only the arrays that an emitter uses are filled, each up to a whole number of vectors.
typedef struct birth_block {
    _Alignas(SIL_CACHE_LINE) uint32_t words[WORD_COUNT][BIRTH_ARRAY_LENGTH];
    float values[VALUE_COUNT][BIRTH_ARRAY_LENGTH];
    double born[BIRTH_ARRAY_LENGTH];  // Birth times in clock counts, until the dead are dropped.
    unsigned used_words, used_values; // A bit for each kind that is filled.
    int count;
} birth_block;

SIL_INLINE int padded(int count) {
    return (count + WF_LANES - 1) / WF_LANES * WF_LANES;
}

SIL_INLINE void start_birth_block(birth_block *births, int count) {
    births->used_words = births->used_values = 0;
    births->count = count;
}

SIL_INLINE uint32_t *new_words(birth_block *births, word_kind which) {
    births->used_words |= 1U << which;
    return births->words[which];
}

SIL_INLINE float *new_values(birth_block *births, value_kind which) {
    births->used_values |= 1U << which;
    return births->values[which];
}

SIL_INLINE bool has(const birth_block *births, value_kind which) {
    return births->used_values >> which & 1;
}

SIL_INLINE wf load(const birth_block *births, value_kind which, int i) {
    return wf_load(births->values[which] + i);
}

SIL_INLINE wf load_or(const birth_block *births, value_kind which, int i, float otherwise) {
    return has(births, which) ? load(births, which, i) : wf_set(otherwise);
}

SIL_INLINE const float *ends_of(const birth_block *births) {
    return births->values[has(births, END) ? END : LIFETIME];
}

// One vector of a list of lanes. Mostly they lie close together, and then a shuffle fetches them.
typedef struct lane_choice {
    wi offsets; // From `first`.
    uint32_t first;
    bool is_near;
} lane_choice;

// The lanes must rise or fall throughout, and may repeat.
SIL_INLINE lane_choice choose_lanes(const uint32_t *lanes) {
    const uint32_t a = lanes[0];
    const uint32_t b = lanes[WF_LANES - 1];
    const uint32_t first = a < b ? a : b;
    return (lane_choice){wi_sub(wi_load(lanes), wi_set(first)), first,
                         (a < b ? b : a) - first < WF_LANES};
}

SIL_INLINE wi chosen_words(const uint32_t *words, lane_choice lanes) {
    return lanes.is_near ? wi_gather_near(words + lanes.first, lanes.offsets)
                         : wi_gather(words + lanes.first, lanes.offsets);
}

SIL_INLINE wf chosen_values(const float *values, lane_choice lanes) {
    return lanes.is_near ? wf_gather_near(values + lanes.first, lanes.offsets)
                         : wf_gather(values + lanes.first, lanes.offsets);
}

// Repeats the last of `count` lanes up to a whole number of vectors. A vector more must fit.
SIL_INLINE void pad_lanes(uint32_t *lanes, int count) {
    wi_store(lanes + count, wi_set(count > 0 ? lanes[count - 1] : 0));
}

// Copies the lanes of a padded list, without their birth times. `to` may be `from` if the lanes
// rise without repeating.
static inline void pick(const birth_block *from, const uint32_t *lanes, int count,
                        birth_block *to) {
    const unsigned words = from->used_words;
    const unsigned values = from->used_values;
    FOR_EACH_VECTOR(i, count) {
        const lane_choice choice = choose_lanes(lanes + i);
        FOR_EACH_BIT(which, words) {
            wi_store(to->words[which] + i, chosen_words(from->words[which], choice));
        }
        FOR_EACH_BIT(which, values) {
            wf_store(to->values[which] + i, chosen_values(from->values[which], choice));
        }
    }
    to->used_words = words;
    to->used_values = values;
    to->count = count;
}

// Keeps only `count` rising lanes, with their birth times. The list gets padded.
static inline void keep_listed(uint32_t *lanes, int count, birth_block *births) {
    pad_lanes(lanes, count);
    for (int i = 0; i < padded(count); i++) {
        births->born[i] = births->born[lanes[i]];
    }
    pick(births, lanes, count, births);
}

SIL_INLINE wi word_of(const sil_track *track, sil_stream stream, const birth_block *births, int i) {
    return wi_remix(
        wi_xor(wi_load(births->words[IDENTITY] + i), wi_set(track->plan.stream_keys[stream])));
}

// A 16-bit draw, as a share from 0 to 1.
SIL_INLINE wf share_of(wf draw) {
    return wf_affine(draw, 0x1p-16F, 0x1p-17F);
}

SIL_INLINE wf between(wf x, float least, float most) {
    return wf_max(wf_min(x, wf_set(most)), wf_set(least));
}

SIL_INLINE wf rounded_down(wf x) {
    const wf nearest = wf_round(x);
    return wf_select(wf_lt(x, nearest), wf_sub(nearest, wf_set(1)), nearest);
}

// Rounds to a multiple of about 1e-28, so that it does not matter whether the processor flushes
// subnormal numbers to zero. A magnitude above 1e-13 stays as it is.
SIL_INLINE wf flushed(wf x) {
    return wf_sub(wf_add(x, wf_set(0x1p-69F)), wf_set(0x1p-69F));
}

#endif
