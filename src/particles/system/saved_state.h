// A system's state without its descriptors, as plain structs and arrays that are copied whole.
//
// A state is a head, and then for each root a `sil_saved_root`, its ring of birth records, and the
// records that the last step wrote over. Each part is a multiple of 8 bytes, has no padding, and
// lies in the processor's byte order. A root says how its records were laid out, so that a state
// also fits an effect that has been edited since: see swap.c.
#ifndef SIL_PARTICLES_SYSTEM_SAVED_STATE_H
#define SIL_PARTICLES_SYSTEM_SAVED_STATE_H

#include "core/words.h"
#include "particles/system/state.h"

typedef struct sil_saved_root {
    sil_record_layout layout;
    int64_t births; // So far.
    double cut;     // The last birth if the births were ended early, and otherwise infinity.
    uint64_t replaced_count;
} sil_saved_root;

typedef struct sil_saved_head {
    sil_identity identity;
    uint32_t flags, roots;
    sil_step step;
    double anchor_now, anchor_elapsed, now, rate;
    sil_vec2 start_position;
    sil_controls start_controls, controls;
    sil_step_extras extras;
    double last_distance;
    int64_t world_start;
    uint64_t seed;
    int32_t layer;
    float z_offset;
    sil_color recolor, tint;
    float opacity, scale;
} sil_saved_head;

// A root as it lies in the bytes, which need not be aligned.
typedef struct sil_root_reading {
    sil_saved_root saved;
    const uint8_t *records, *replaced;
} sil_root_reading;

size_t sil_state_size(const sil_system *system);

// Returns the end of what it wrote.
uint8_t *sil_put_state(const sil_system *system, uint8_t *to);

// Reads past a state. Fails if it is malformed, or of another effect than `identity`.
bool sil_check_state(sil_reader *reader, sil_identity identity, sil_error *error);

// Gives the system a state that has passed that check, or that `sil_put_state` has just written.
// Returns its end. `limit` is when a pool ends the births of the emitters that have no end of their
// own, in clock counts, or infinity.
const uint8_t *sil_apply_state(sil_system *system, const uint8_t *bytes, double limit);

// Whether nothing but `limit` has ended any births. Stopping them also ends those by distance. The
// saved cuts then follow from the old schedules alone, and mean nothing to other ones.
static inline bool sil_is_only_limited(const sil_system *system, double limit) {
    return isfinite(limit) && isinf(system->last_distance);
}

// Ends a root's births at `limit` if it is endless, and otherwise at its own end.
void sil_limit_births(sil_system *system, sil_track *root, double limit);

// Gives the system's roots their records and last births from roots that are laid out differently.
void sil_convert_roots(sil_system *system, const sil_root_reading *roots, int count, double limit);

// Puts other valid emitters in place of the system's, and keeps its state. The system must already
// have the storage for them, and `scratch` must hold `sil_state_size`.
void sil_swap_emitters(sil_system *system, const sil_desc *descs, const sil_parent_link *links,
                       int count, double limit, uint8_t *scratch);

#endif
