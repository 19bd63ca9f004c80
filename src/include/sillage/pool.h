// A pool of one-shot effects: fire them and forget them.
#ifndef SILLAGE_POOL_H
#define SILLAGE_POOL_H

#include "sillage/system.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_pool sil_pool;

typedef struct sil_pool_def {
    sil_host host;
    size_t capacity;      ///< Effects at once.
    bool replaces_oldest; ///< When full, a new effect ends the oldest instead of failing.
} sil_pool_def;

/// Room for 64 effects, which are never cut short.
sil_pool_def sil_default_pool_def(void);

/// Allocates all that plain shots of single emitters without `inherit` will ever need. NULL when
/// out of memory.
sil_pool *sil_create_pool(const sil_pool_def *def);

/// Accepts NULL.
void sil_destroy_pool(sil_pool *pool);

/// One firing. Its emitter stands still, so the descriptor's space makes no difference to it.
typedef struct sil_shot {
    sil_vec2 position;
    /// Unless they are 0, 1 and 1, they act as after `sil_make_steerable`.
    float rotation_degrees, scale, amount;
    uint64_t seed;
    double emit_seconds; ///< How long an emitter without an end of its own emits.
} sil_shot;

/// At the origin, unturned and in full, with seed 0, emitting for one second.
sil_shot sil_default_shot(void);

/// Copies `desc` and starts it at `now`, which may be in the future. Fails if the pool is full. A
/// place in the pool allocates when it first holds so many emitters or birth records, and firing
/// fails if that does. Asserts as `sil_play` does.
bool sil_pool_fire(sil_pool *pool, const sil_desc *desc, double now, const sil_shot *shot);

/// The same for several emitters.
bool sil_pool_fire_effect(sil_pool *pool, const sil_effect *effect, double now,
                          const sil_shot *shot);

/// Updates every effect, and frees the places of those that have finished. For an earlier `now` it
/// seeks, so after a change of clock call `sil_pool_set_clock` first.
void sil_pool_update(sil_pool *pool, double now);

/// The same, reporting as `sil_update_with_events` does. A seek reports nothing.
void sil_pool_update_with_events(sil_pool *pool, double now, sil_event_fn *report, void *user);

/// As `sil_set_world`, for every effect, also those fired or restored later.
void sil_pool_set_world(sil_pool *pool, sil_world *world);

/// Moves the pool to another clock, on which its last update was at `now`. An effect that has had
/// no update yet starts then.
void sil_pool_set_clock(sil_pool *pool, double now);

/// As `sil_set_paused` and `sil_set_time_scale`, for every effect, also those fired or restored
/// later.
void sil_pool_set_paused(sil_pool *pool, bool paused);
void sil_pool_set_time_scale(sil_pool *pool, double scale);

/// Ends every effect at once.
void sil_pool_clear(sil_pool *pool);

size_t sil_pool_get_count(const sil_pool *pool);

/// The effects that are playing, oldest first; NULL past the last. Valid until the pool next
/// changes.
const sil_system *sil_pool_get_system(const sil_pool *pool, size_t index);

/// The same for drawing between updates: also the effects that finished in the last update, whose
/// particles lived for a part of that step. Their places are free, and are the last to be taken. A
/// snapshot does not hold them.
size_t sil_pool_get_drawn_count(const sil_pool *pool);
const sil_system *sil_pool_get_drawn_system(const sil_pool *pool, size_t index);

/// As `sil_save_system`, of every effect in the pool.
size_t sil_save_pool(const sil_pool *pool, uint8_t *buffer, size_t capacity);

/// Holds the saved effects instead of its own. A snapshot that is truncated or corrupt, or has more
/// effects than the pool has room for, is refused.
bool sil_restore_pool(sil_pool *pool, const uint8_t *bytes, size_t size, sil_error *error);

/// Of the effects' checksums, in order.
uint64_t sil_pool_get_checksum(const sil_pool *pool);

#ifdef __cplusplus
}
#endif

#endif
