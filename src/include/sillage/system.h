// A particle system: one descriptor, a seed and a clock, from which any particle can be sampled.
#ifndef SILLAGE_SYSTEM_H
#define SILLAGE_SYSTEM_H

#include "sillage/desc.h"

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

/// Copies `desc` and starts it at `now`, on any clock that counts seconds. This counts as a
/// completed update at age 0. Asserts that `desc` is valid. Fails when out of memory, which only a
/// WORLD descriptor with more slots than any before it can be.
bool sil_play(sil_system *system, const sil_desc *desc, double now, sil_vec2 position);

/// Plays the active descriptor again, giving the same particles. Does nothing without one.
void sil_restart(sil_system *system, double now, sil_vec2 position);

/// Disables the system at once. It keeps its descriptor.
void sil_stop(sil_system *system);

/// Completes a step: moves the clock to `now` and the emitter, in a straight line, to `position`.
/// Costs O(1) in LOCAL space and at most O(slots) in WORLD space, after any gap. Fails if `now` is
/// before the last update. The emitter of a disabled system moves too.
/// Asserts that the numbers are finite and within the limits above.
bool sil_update(sil_system *system, double now, sil_vec2 position);

/// Receives where `count` particles died, oldest first. It must not call into the system.
typedef void sil_deaths_fn(const sil_vec2 *positions, int count, void *user);

/// `sil_update`, reporting each particle that died during the step exactly once, also those that
/// were born in it. Costs O(slots + deaths).
bool sil_update_with_deaths(sil_system *system, double now, sil_vec2 position,
                            sil_deaths_fn *report, void *user);

/// Moves the emitter without leaving a line of births behind.
void sil_teleport(sil_system *system, sil_vec2 position);

bool sil_is_enabled(const sil_system *system);
bool sil_has_desc(const sil_system *system);

/// A copy of the active descriptor, or `sil_default_desc()` while there is none.
sil_desc sil_get_desc(const sil_system *system);

/// The emitter, `alpha` (0 to 1) of the way through the last step.
sil_vec2 sil_get_position(const sil_system *system, float alpha);

/// Seconds from the start to the last update.
double sil_get_elapsed(const sil_system *system);

/// Particles alive at the last update. Costs O(slots).
uint32_t sil_get_living_count(const sil_system *system);

/// Birth records in use: the slots in WORLD space, 0 in LOCAL.
uint32_t sil_get_record_count(const sil_system *system);

/// Bytes of simulation state in use, the descriptor aside.
size_t sil_get_state_bytes(const sil_system *system);

void sil_set_layer(sil_system *system, int32_t layer, float z_offset);
int32_t sil_get_layer(const sil_system *system);
float sil_get_z_offset(const sil_system *system);

/// Given systems in their order of creation, fills `order` with their indices in draw order.
void sil_get_draw_order(const sil_system *const *systems, size_t count, size_t *order);

// Sampling. Particles come in blocks, oldest first, which is also their draw order. Blocks are
// independent: any thread may sample any of them. Output aligned to 64 bytes is fastest.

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

/// Up to `SIL_BLOCK_SIZE` living particles. Entries from `count` on hold no meaning.
typedef struct sil_block {
    sil_samples samples;
    float lifetime[SIL_BLOCK_SIZE];
    /// Particle i is birth j = first_birth + birth_offset[i], life j / slots of slot j % slots.
    uint32_t birth_offset[SIL_BLOCK_SIZE];
    uint64_t first_birth;
    int count;
} sil_block;

/// How many blocks there are to sample; 0 while disabled. Any of them may turn out empty.
int sil_get_block_count(const sil_system *system);

/// The particles of block `index` at the last update. Returns `block->count`.
int sil_sample(const sil_system *system, int index, sil_block *block);

/// `sil_sample`, and in `previous` the same lives at the update before, or at birth for those born
/// since. Rotations are unwrapped, so that all of a pair can be blended linearly.
int sil_sample_pair(const sil_system *system, int index, sil_block *block, sil_samples *previous);

/// What is drawn `alpha` (0 to 1) of the way through the last step: the pair blended, without the
/// particles that are not born by then. With 1 it equals `sil_sample`.
int sil_sample_blended(const sil_system *system, int index, float alpha, sil_block *block);

#ifdef __cplusplus
}
#endif

#endif
