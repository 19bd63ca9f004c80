// What a pool holds.
#ifndef SIL_PARTICLES_POOL_STATE_H
#define SIL_PARTICLES_POOL_STATE_H

#include "core/host.h"
#include "particles/system/state.h"
#include "sillage/pool.h"

// Valid emitters, ready to be played.
typedef struct sil_prepared {
    const sil_desc *descs;
    const sil_parent_link *links;
    int count;
    uint64_t revision; // Different for each that a pool has ever kept, and 0 for any other.
} sil_prepared;

// An effect that was added to the pool: as it was given, and after `sil_make_steerable`.
typedef struct sil_pool_effect {
    sil_prepared forms[2];
    sil_identity identity;
    void *memory;
} sil_pool_effect;

// What the pool knows of a shot, besides its system. It is saved as it is, and has no padding.
typedef struct sil_shot_state {
    // A shot that was only fired has no handle. It holds the last one given out before it, so that
    // these never fall from the oldest shot to the newest.
    sil_shot_handle handle;
    double
        last_birth;  // In clock counts, for emitters without an end of their own. May be infinite.
    sil_vec2 target; // Where the next update takes the emitter.
    sil_effect_id effect; // 0 if its descriptors are its own.
    int32_t priority;
    uint32_t has_handle, is_steerable;
} sil_shot_state;

typedef struct sil_place {
    sil_shot_state shot;
    uint64_t revision; // Of the emitters that the system has.
    _Alignas(SIL_CACHE_LINE) sil_system system;
} sil_place;

struct sil_pool {
    sil_pool_def def;
    size_t count;
    sil_shot_handle last_handle;
    bool is_paused;
    double time_scale;
    sil_place *memory;
    // Those in use, oldest first; then those that finished in their last step; then the others.
    sil_place **places;
    sil_place **drawn; // The first two kinds together, oldest first.
    size_t drawn_count;
    sil_place **reordered;           // Where a restore works out the next `places`.
    sil_pixel_store restored_pixels; // Empty, except during a restore.
    sil_pool_effect *effects;
    size_t effect_count, effect_capacity;
    uint64_t last_revision;
};

// NULL if the pool has none of that id.
static inline const sil_pool_effect *sil_find_pool_effect(const sil_pool *pool, sil_effect_id id) {
    return id >= 1 && id <= pool->effect_count ? &pool->effects[id - 1] : NULL;
}

void sil_free_pool_effect(const sil_pool *pool, const sil_pool_effect *effect);

// Gives a system the pool's pause and time scale.
void sil_apply_pool_clock(const sil_pool *pool, sil_system *system);

// Starts a shot, as the newest. `state` needs only its effect and its two flags. NULL if it fails.
sil_place *sil_start_shot(sil_pool *pool, const sil_prepared *emitters, sil_shot_state state,
                          double now, const sil_shot *shot);

// Frees a place that is playing or still drawn.
void sil_free_place(sil_pool *pool, const sil_place *place);

// Makes the shot steerable, if it is not yet. Fails when out of memory.
bool sil_make_shot_steerable(sil_pool *pool, sil_place *place);

static inline bool sil_is_steered(float rotation_degrees, float scale, float amount) {
    return rotation_degrees != 0 || scale != 1 || amount != 1;
}

#endif
