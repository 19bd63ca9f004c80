// What is kept of particles that are stepped through a world or pushed, so that a sample need not
// start from their births. No result depends on it. Only updates and seeks write it.
//
// A checkpoint holds a state for every slot. An entry is used only if its tag, a hash of all that
// the particle started from, matches.
//
// In a world, a checkpoint is of the start of one step, and holds only while the world before that
// is unchanged. An emitter keeps those of the last two updates, a few ever older ones for
// rollbacks, and for ribbons and followers one for each recent step.
//
// The steps of a push count from each birth, so each entry says how many its particle has taken.
// Entries may therefore lag, and an update renews only some. An emitter keeps one checkpoint, and
// for ribbons and followers an older one before it.
#ifndef SIL_PARTICLES_SYSTEM_CACHE_H
#define SIL_PARTICLES_SYSTEM_CACHE_H

#include "sillage/system.h"
#include "world/state.h"

// The floats of a stepped particle. An emitter uses the first 8, 10 or 12.
typedef enum sil_state_column {
    SIL_STATE_END,  // Its age at death, or SIL_STILL_ALIVE.
    SIL_STATE_HITS, // Their number plus 1, and negated while it touches a collider.
    SIL_STATE_X,
    SIL_STATE_Y,
    SIL_STATE_VX, // Its own velocity, without the wind, and under a speed curve without the launch.
    SIL_STATE_VY,
    // If it faces its direction, the last one that it had. Otherwise it has spun for a + b * age.
    SIL_STATE_TURN_A,
    SIL_STATE_TURN_B,
    SIL_STATE_SHOWN_X, // The whole velocity, if that is more than its own.
    SIL_STATE_SHOWN_Y,
    SIL_STATE_LAUNCH_X, // What drag and bounces have left of the launch, under a speed curve.
    SIL_STATE_LAUNCH_Y,
    SIL_STATE_COUNT
} sil_state_column;

#define SIL_STILL_ALIVE 1e30F

static inline int sil_count_state_columns(const sil_desc *desc) {
    if (desc->speed_over_lifetime.count > 0) {
        return SIL_STATE_COUNT;
    }
    const bool is_carried =
        desc->wind_share != 0 || (desc->collide.enabled && desc->noise.strength != 0);
    return is_carried ? SIL_STATE_LAUNCH_X : SIL_STATE_SHOWN_X;
}

// The floats of a pushed particle. One more fills the entry up to 32 bytes.
typedef enum sil_push_column {
    SIL_PUSH_STEPS,
    SIL_PUSH_X,
    SIL_PUSH_Y,
    SIL_PUSH_VX,
    SIL_PUSH_VY,
    SIL_PUSH_COLUMNS = 6
} sil_push_column;

typedef struct sil_hit {
    double age; // In clock counts.
    sil_vec2 position, velocity, normal;
    sil_thing_handle collider;
} sil_hit;

// The first hits of each particle of a block.
typedef struct sil_hit_lists {
    uint32_t counts[SIL_BLOCK_SIZE];
    sil_hit hits[SIL_BLOCK_SIZE][SIL_MAX_HITS];
} sil_hit_lists;

typedef struct sil_logged_hit {
    uint32_t tag[2];
    sil_hit hit;
} sil_logged_hit;

typedef struct sil_checkpoint {
    int64_t step;
    uint64_t fingerprint; // Of the world before that step.
    uint32_t serial;   // Goes into the tags, so that what its memory held before matches nothing.
    uint32_t *entries; // For each slot, the two words of the tag and then the state.
} sil_checkpoint;

typedef enum sil_cache_kind { SIL_CACHE_NONE, SIL_CACHE_STEPPED, SIL_CACHE_PUSHED } sil_cache_kind;

typedef struct sil_cache {
    uint64_t effect_hash; // Of what the entries depend on. A system's first cache has it for all,
    bool is_for_world;    // and also whether any emitter is stepped.
    sil_cache_kind kind;
    int capacity;
    int complete, count; // Checkpoints from `complete` on are being written.
    int columns;
    sil_checkpoint *checkpoints; // Oldest first, and then the spare ones.

    // For a stepped emitter.
    uint64_t key; // Of the plan, which holds the seed.
    sil_logged_hit *hits;
    uint32_t logged_hits; // For each slot.
    int recent_steps;     // So many of the latest steps each have one.
    uint32_t next_serial;

    // For a pushed one.
    float look_back; // Seconds from the newer checkpoint to the older.
    double time;     // Of the latest renewal, in clock counts.
} sil_cache;

#endif
