// A pool of playing effects, called shots: fire and forget them, or keep a handle to move them.
#ifndef SILLAGE_POOL_H
#define SILLAGE_POOL_H

#include "sillage/system.h"

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_pool sil_pool;

typedef struct sil_pool_def {
    sil_host host;
    size_t capacity; ///< Effects at once.
    /// When there is no room, a new shot ends those of a lower priority, lowest and oldest first.
    /// With this it also ends those of its own. If that would not be enough, it fails and ends
    /// none.
    bool replaces_oldest;
    /// A budget for the sum of `sil_get_effect_particle_count` over all shots; 0 is none.
    uint64_t max_particles;
} sil_pool_def;

/// Room for 64 effects, which are never cut short.
sil_pool_def sil_default_pool_def(void);

/// Allocates all that plain shots of single emitters without `inherit` will ever need. NULL when
/// out of memory.
sil_pool *sil_create_pool(const sil_pool_def *def);

/// Accepts NULL.
void sil_destroy_pool(sil_pool *pool);

/// For `emit_seconds`.
#define SIL_UNTIL_STOPPED HUGE_VAL

/// How a shot starts.
typedef struct sil_shot {
    sil_vec2 position;
    /// Unless they are 0, 1 and 1, they act as after `sil_make_steerable`.
    float rotation_degrees, scale, amount;
    uint64_t seed;
    double emit_seconds;    ///< How long an emitter without an end of its own emits.
    int32_t priority;       ///< Higher ones keep their place when there is no room.
    const sil_style *style; ///< It is copied. NULL is the default style.
} sil_shot;

/// At the origin, unturned and in full, with seed 0, emitting for one second.
sil_shot sil_default_shot(void);

/// Copies `desc` and starts it at `now`, which may be in the future. It stands still. Fails if
/// there is no room. A place in the pool allocates when it first holds so many emitters or birth
/// records, and firing fails if that does. Asserts as `sil_play` does.
bool sil_pool_fire(sil_pool *pool, const sil_desc *desc, double now, const sil_shot *shot);

/// The same for several emitters.
bool sil_pool_fire_effect(sil_pool *pool, const sil_effect *effect, double now,
                          const sil_shot *shot);

/// An effect that the pool keeps. They count from 1, in the order of adding; 0 is none.
typedef uint32_t sil_effect_id;

/// Checks and copies `effect` once, for `sil_pool_play`. Returns 0 if it is invalid or memory is
/// out.
sil_effect_id sil_pool_add_effect(sil_pool *pool, const sil_effect *effect, sil_error *error);

/// As `sil_swap_effect`, for every shot of that id, also those played or rolled back to later. The
/// shots may then exceed the budget until the next one starts.
bool sil_pool_swap_effect(sil_pool *pool, sil_effect_id id, const sil_effect *effect,
                          sil_error *error);

/// Names a shot. 0 is none. No two shots share one, except that after a restore the pool gives out
/// the same handles as it did after the save.
typedef uint64_t sil_shot_handle;

/// As `sil_pool_fire_effect`, but quicker, and the shot can be moved. Returns 0 where that fails.
sil_shot_handle sil_pool_play(sil_pool *pool, sil_effect_id effect, double now,
                              const sil_shot *shot);

// A shot may end at any time. For its handle, and for 0, these then do nothing and return false.

/// The emitter travels there during the next update.
bool sil_pool_move(sil_pool *pool, sil_shot_handle shot, sil_vec2 position);
bool sil_pool_teleport(sil_pool *pool, sil_shot_handle shot, sil_vec2 position);

/// As `sil_set_rotation`, `sil_set_scale` and `sil_set_amount`. The first values other than 0, 1
/// and 1 make the shot steerable, which allocates and can fail.
bool sil_pool_steer(sil_pool *pool, sil_shot_handle shot, float rotation_degrees, float scale,
                    float amount);

bool sil_pool_set_style(sil_pool *pool, sil_shot_handle shot, const sil_style *style);

/// The living finish, and the shot then ends.
bool sil_pool_stop_emitting(sil_pool *pool, sil_shot_handle shot);

/// Ends it at once.
bool sil_pool_stop(sil_pool *pool, sil_shot_handle shot);

/// The shot's system, or NULL. Valid until the pool next changes.
const sil_system *sil_pool_find(const sil_pool *pool, sil_shot_handle shot);

/// Updates every effect, and frees the places of those that have finished. For an earlier `now` it
/// seeks, as if each emitter had stood still, so after a change of clock call `sil_pool_set_clock`
/// first. To go back over moves, restore a snapshot.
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

/// As `sil_set_quality`, likewise.
void sil_pool_set_quality(sil_pool *pool, float quality);

/// Ends every effect at once.
void sil_pool_clear(sil_pool *pool);

size_t sil_pool_get_count(const sil_pool *pool);

/// What the shots take of `max_particles`.
uint64_t sil_pool_get_particle_count(const sil_pool *pool);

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

/// As `sil_save_system_state`, for rollbacks. The pool that restores it must have had the same
/// effects added, in the same order. A shot of `sil_pool_fire` is saved whole, and is as slow as
/// ever. Restoring allocates only as playing the shots would, and for the pixels of those fired.
size_t sil_save_pool_state(const sil_pool *pool, uint8_t *buffer, size_t capacity);
bool sil_restore_pool_state(sil_pool *pool, const uint8_t *bytes, size_t size, sil_error *error);

/// Of the effects' checksums, in order, and of any handles and priorities.
uint64_t sil_pool_get_checksum(const sil_pool *pool);

#ifdef __cplusplus
}
#endif

#endif
