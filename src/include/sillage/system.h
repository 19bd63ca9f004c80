// A particle system: one effect, a seed and a clock, from which any particle can be sampled.
//
// `now` is always in seconds on the caller's clock, whichever that is. Only creating, playing,
// swapping and restoring allocate. Different systems may be used on different threads at once.
#ifndef SILLAGE_SYSTEM_H
#define SILLAGE_SYSTEM_H

#include "sillage/effect.h"
#include "sillage/style.h"
#include "sillage/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The longest that a system can run, in seconds: over three centuries.
#define SIL_MAX_SECONDS 1e10

/// The largest magnitude of an emitter's coordinate.
#define SIL_MAX_COORDINATE 1e12

typedef struct sil_system sil_system;

typedef struct sil_system_def {
    sil_host host;
    uint64_t seed;  ///< The only source of randomness.
    int32_t layer;  ///< Lower layers are drawn first,
    float z_offset; ///< then lower offsets.
} sil_system_def;

sil_system_def sil_default_system_def(void);

/// An inert system: no descriptor, disabled, drawing nothing. NULL when out of memory.
sil_system *sil_create_system(const sil_system_def *def);

/// Accepts NULL.
void sil_destroy_system(sil_system *system);

/// Takes effect at once, on the living particles too.
void sil_set_seed(sil_system *system, uint64_t seed);

/// Copies `desc` and starts it at `now`, with the emitter at `position` then. For a late joiner
/// both are in the past. This counts as a completed update at age 0. Asserts that `desc` is valid,
/// and that an image shape has its pixels.
/// Fails when out of memory, which it can be only for more birth records than it ever held.
bool sil_play(sil_system *system, const sil_desc *desc, double now, sil_vec2 position);

/// `sil_play` for several emitters. Those after the first need memory too. With either function,
/// emitters that the system already holds are only compared, and not checked or planned again.
bool sil_play_effect(sil_system *system, const sil_effect *effect, double now, sil_vec2 position);

/// Puts `effect` in place of the one that is playing, as if it had played from the start: for hot
/// reload. The clock and the seed stay, and so does a trail in WORLD space, as far back as the old
/// effect remembered it. Fails if `effect` is invalid, nothing was played, or memory is out.
bool sil_swap_effect(sil_system *system, const sil_effect *effect, sil_error *error);

/// Plays the active descriptor again, giving the same particles. Does nothing without one.
void sil_restart(sil_system *system, double now, sil_vec2 position);

/// Disables the system at once. It keeps its descriptor.
void sil_stop(sil_system *system);

/// Ends the births at the last update. The living finish and still have their children, and the
/// system then disables itself.
void sil_stop_emitting(sil_system *system);

/// Completes a step: moves the clock to `now` and the emitter, in a straight line, to `position`.
/// Costs O(1) without birth records and at most O(slots) with them, after any gap. Fails if `now`
/// is before the last update: seek instead. The emitter of a disabled system moves too. Asserts
/// that the numbers are finite and within the limits above.
bool sil_update(sil_system *system, double now, sil_vec2 position);

/// Where some of one emitter's particles died, oldest first.
typedef struct sil_deaths {
    const sil_vec2 *positions;
    int count;
    int emitter;
} sil_deaths;

/// It must not call into the system, except to read an emitter's descriptor.
typedef void sil_deaths_fn(const sil_deaths *deaths, void *user);

/// `sil_update`, reporting each particle that died during the step exactly once, also those that
/// were born in it. Costs O(slots + deaths).
bool sil_update_with_deaths(sil_system *system, double now, sil_vec2 position,
                            sil_deaths_fn *report, void *user);

typedef enum sil_event_kind { SIL_EVENT_HIT, SIL_EVENT_DEATH } sil_event_kind;

/// A particle's hit on a collider, or its death. One that a hit kills has both.
typedef struct sil_event {
    sil_event_kind kind;
    int emitter;
    size_t system; ///< In a scene, its index. Otherwise 0.
    /// The same when a rollback plays the event again. It is below 2^53, and so fits a double.
    uint64_t id;
    double time; ///< On the caller's clock.
    sil_vec2 position;
    sil_vec2 velocity;         ///< For a hit, just before it.
    sil_vec2 normal;           ///< Of the surface that was hit.
    sil_thing_handle collider; ///< 0 for a death, and for a wall of a scene's field.
} sil_event;

/// It must not call into the system or change its world, but may read an emitter's descriptor.
typedef void sil_event_fn(const sil_event *event, void *user);

/// `sil_update`, reporting each hit and each death of the step exactly once, in no order of time.
/// A particle that rests or slides on a collider has no further hits.
bool sil_update_with_events(sil_system *system, double now, sil_vec2 position, sil_event_fn *report,
                            void *user);

/// Puts the system in a world, or with NULL in none. The effect's age 0 is the world's time at the
/// `now` of `sil_play`. The world must outlive the system's use of it, and be updated before the
/// system is. This call, playing and restoring may make the world remember more, and so count as
/// changes to it. A snapshot of the system does not hold the world.
void sil_set_world(sil_system *system, sil_world *world);

/// Whether the world has, or remembers, every target that a valid effect names, and no wind that
/// varies with place unless the effect can feel it. Playing does not ask this: particles whose
/// target is absent fly free.
bool sil_check_effect_in_world(const sil_effect *effect, const sil_world *world, sil_error *error);

/// Emitters that are stepped through a world or pushed keep some states of each particle, so that a
/// frame costs the same at any age. This frees them, which changes no result. The next update or
/// seek makes them again, and goes on more slowly without them if memory is out.
void sil_drop_cache(sil_system *system);
size_t sil_get_cache_bytes(const sil_system *system);

/// Moves the emitter without leaving a line of births behind. It takes the rotation and the scale
/// that were last set at once, too.
void sil_teleport(sil_system *system, sil_vec2 position);

/// The largest scale of an emitter.
#define SIL_MAX_SCALE 1000

// What the emitter gives to new particles whose descriptor's `inherit` asks for it. Each value
// holds for the next update, or for the start if it is set before `sil_play`, and from then on.

/// The emitter turns there the short way round during the next update. It starts at 0.
void sil_set_rotation(sil_system *system, float degrees);
float sil_get_rotation(const sil_system *system);

/// From 0 to `SIL_MAX_SCALE`, reached during the next update. It starts at 1.
void sil_set_scale(sil_system *system, float scale);
float sil_get_scale(const sil_system *system);

/// The share of births that happen, from 0 to 1. The living are left alone. It starts at 1.
void sil_set_amount(sil_system *system, float amount);
float sil_get_amount(const sil_system *system);

/// How far the emitter has travelled since the start: the sum, in doubles, of sqrt(dx² + dy²) over
/// the updates in which the effect aged. Only an effect that emits by distance counts it.
double sil_get_distance(const sil_system *system);

bool sil_is_enabled(const sil_system *system);
bool sil_has_desc(const sil_system *system);

/// Whether nothing is left to draw from the last update on: the system is inert or stopped, or its
/// last birth is `lifetime.max` and any sweep in the past, and that of any children too.
bool sil_is_finished(const sil_system *system);

/// A copy of the first emitter's descriptor, or `sil_default_desc()` while there is none.
sil_desc sil_get_desc(const sil_system *system);

/// A copy of the active effect, which has no emitters while the system is inert.
void sil_get_effect(const sil_system *system, sil_effect *effect);

int sil_get_emitter_count(const sil_system *system);

/// NULL past the last. Valid until the system next plays or is restored.
const sil_desc *sil_get_emitter(const sil_system *system, int emitter);

/// An emitter's slots; a child's are those for all of its parents. 0 past the last.
uint32_t sil_get_slot_count(const sil_system *system, int emitter);

/// The emitter, `alpha` (0 to 1) of the way through the last step.
sil_vec2 sil_get_position(const sil_system *system, float alpha);

/// A rectangle that holds every quad of the last step, at any alpha, found without sampling: in
/// one pass over the birth records, if there are any. False if nothing can be drawn. It is huge for
/// particles that meet moving colliders, which may throw them anywhere.
bool sil_get_bounds(const sil_system *system, sil_bounds *bounds);

/// Particles alive at the last update. Costs O(slots).
uint32_t sil_get_living_count(const sil_system *system);

/// Birth records in use: the slots in WORLD space, and 0 in LOCAL unless particles inherit.
uint32_t sil_get_record_count(const sil_system *system);

/// Bytes of simulation state in use, without the descriptor and the copies of the birth records
/// that the last step wrote over.
size_t sil_get_state_bytes(const sil_system *system);

/// Takes effect at once, on the living particles too, and lasts through `sil_play`. Snapshots hold
/// it, and checksums do not. Asserts that the colours and the opacity are from 0 to 1.
void sil_set_style(sil_system *system, const sil_style *style);
sil_style sil_get_style(const sil_system *system);

/// The share of the particles that become quads, from 0 to 1. The others cost no time. Props,
/// trails and `every_pixel` stay whole, and each other emitter keeps about four particles. It is
/// this machine's setting, and starts at 1: samples, events, snapshots and checksums do not depend
/// on it.
void sil_set_quality(sil_system *system, float quality);
float sil_get_quality(const sil_system *system);

void sil_set_layer(sil_system *system, int32_t layer, float z_offset);
int32_t sil_get_layer(const sil_system *system);
float sil_get_z_offset(const sil_system *system);

/// Given systems in their order of creation, fills `order` with their indices in draw order.
void sil_get_draw_order(const sil_system *const *systems, size_t count, size_t *order);

// Time.

/// The effect's age at the last update, in its own seconds. Negative after a seek to before it.
double sil_get_elapsed(const sil_system *system);

/// The emitter at one update.
typedef struct sil_emitter_state {
    sil_vec2 position;
    bool teleported; ///< It got there by `sil_teleport`, just before the update.
    float rotation_degrees, scale, amount;
    double distance; ///< For emission by distance: what `sil_get_distance` gives after the update.
} sil_emitter_state;

/// Fills `state` for the update at `now`. It starts with the system's present rotation, scale and
/// amount, and otherwise as zeros. It must not call into the system. An effect that
/// inherits none of those three takes them too, unless one is out of range, or the scale and the
/// amount are both 0.
typedef void sil_emitter_fn(double now, sil_emitter_state *state, void *user);

/// Where the emitter has been. Updates fall at `first_update + k * interval`, for every whole k.
typedef struct sil_emitter_path {
    sil_emitter_fn *locate;
    void *user;
    double interval;     ///< Seconds between updates, such as 1.0 / 60.
    double first_update; ///< The time of any one update; 0 for a clock that counts whole ticks.
} sil_emitter_path;

/// Jumps to `now`, forwards or backwards, in O(1) without birth records and O(slots) with them.
///
/// With a path, the system is exactly as if it had been updated at each of the path's updates since
/// its start and then at `now`, at its present time scale. Only the updates around a birth that
/// holds a slot in the last step, and the last two, are asked for; emission by distance finds them
/// by bisection. With NULL, the emitter has stood where it is. No deaths are reported. Asserts that
/// `now` is finite, and that updates are a microsecond or more apart. A position that is not finite
/// asserts too, and stops the system.
bool sil_seek(sil_system *system, double now, const sil_emitter_path *path);

/// The `now` at which the effect is `elapsed` seconds old, for seeking by the effect's own time.
double sil_get_clock_time(const sil_system *system, double elapsed);

/// From the last update on, the effect ages `scale` seconds a second, from 0 to 1e6. A scale
/// below 1e-6 stands still, as 0 does. The scale lasts through `sil_play` and `sil_restart`, as a
/// pause does.
void sil_set_time_scale(sil_system *system, double scale);
double sil_get_time_scale(const sil_system *system);

/// While paused, updates move the emitter and nothing ages. Seeks still work. The effect resumes
/// from its last update, so keep updating, or call `sil_set_clock` before resuming.
void sil_set_paused(sil_system *system, bool paused);
bool sil_is_paused(const sil_system *system);

/// Moves the system to another clock, on which its last update was at `now`: after loading a saved
/// game, say. The particles do not change.
void sil_set_clock(sil_system *system, double now);

// Snapshots: flat, versioned bytes that are the same on every platform.

/// Returns the snapshot's size. Writes it only if it fits, so NULL and 0 ask for the size.
size_t sil_save_system(const sil_system *system, uint8_t *buffer, size_t capacity);

/// Becomes the saved system, descriptor included, and keeps its own host. A truncated or corrupt
/// snapshot is refused. Allocates only as `sil_play` would, and for the pixels of any image.
bool sil_restore_system(sil_system *system, const uint8_t *bytes, size_t size, sil_error *error);

/// The same two without the descriptor, for rollbacks: many times as fast, and restoring never
/// allocates. The system must be playing the effect that was saved, or one swapped in since, which
/// then stays.
size_t sil_save_system_state(const sil_system *system, uint8_t *buffer, size_t capacity);
bool sil_restore_system_state(sil_system *system, const uint8_t *bytes, size_t size,
                              sil_error *error);

/// Of the descriptor and the state, but not of the caller's clock, so that peers can compare.
uint64_t sil_get_checksum(const sil_system *system);

// Sampling. Particles come in blocks, in their draw order: emitter by emitter, by each one's
// `draw_order`, and children by their parent. Blocks are independent: any thread may sample any of
// them. Output aligned to 64 bytes is fastest.

enum { SIL_BLOCK_SIZE = 128 };

/// The particles of one block at one instant, an array for each quantity.
typedef struct sil_samples {
    float age[SIL_BLOCK_SIZE];
    float x[SIL_BLOCK_SIZE], y[SIL_BLOCK_SIZE];
    float vx[SIL_BLOCK_SIZE], vy[SIL_BLOCK_SIZE]; ///< Without the emitter's own motion.
    float width[SIL_BLOCK_SIZE], height[SIL_BLOCK_SIZE];
    float rotation[SIL_BLOCK_SIZE];
    float r[SIL_BLOCK_SIZE], g[SIL_BLOCK_SIZE], b[SIL_BLOCK_SIZE], a[SIL_BLOCK_SIZE];
} sil_samples;

/// Up to `SIL_BLOCK_SIZE` particles. Entries from `count` on hold no meaning.
typedef struct sil_block {
    sil_samples samples;
    float lifetime[SIL_BLOCK_SIZE];
    /// Particle i is birth j = first_birth + birth_offset[i], life j / slots of slot j % slots.
    uint32_t birth_offset[SIL_BLOCK_SIZE];
    /// Of the flipbook's grid; 0 without one. For a `sprite_frame` that starts at random it is a
    /// draw below `SIL_MAX_FRAMES`, from which drawing finds the frame.
    uint32_t frame[SIL_BLOCK_SIZE];
    uint64_t first_birth;
    int count;
    int emitter; ///< Its index in the effect.
} sil_block;

/// How many blocks there are to sample, at any alpha. Any of them may turn out empty. 0 while the
/// system is stopped, and from the update after the one in which it finished.
int sil_get_block_count(const sil_system *system);

/// Blocks `first` up to, and without, `end`.
typedef struct sil_block_range {
    int first, end;
} sil_block_range;

/// The blocks of one emitter; none past the last.
sil_block_range sil_get_emitter_blocks(const sil_system *system, int emitter);

/// The particles of block `index` at the last update. Returns `block->count`.
int sil_sample(const sil_system *system, int index, sil_block *block);

/// `sil_sample`, and in `previous` the same lives at the update before, or at birth for those born
/// since. Rotations are unwrapped, so that all of a pair can be blended linearly.
int sil_sample_pair(const sil_system *system, int index, sil_block *block, sil_samples *previous);

/// What is drawn `alpha` (0 to 1) of the way through the last step: the particles that are alive
/// then, each as its pair blended. Those that die later in the step, and so have no pair, are
/// sampled at that instant instead. So is an emitter with more than the basic fields, so that it
/// cuts no corner. With 1 it equals `sil_sample`; otherwise a particle may be in another block than
/// there.
int sil_sample_blended(const sil_system *system, int index, float alpha, sil_block *block);

#ifdef __cplusplus
}
#endif

#endif
