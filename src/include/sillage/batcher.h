// Quads of many systems, merged into large batches of one sprite and blend mode.
#ifndef SILLAGE_BATCHER_H
#define SILLAGE_BATCHER_H

#include "sillage/quads.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most quads in one batch, whose vertices therefore fit 16-bit indices.
enum { SIL_BATCH_CAPACITY = 16384 };

/// One draw call. Its vertices are laid out as in `sil_quads`, and valid only during the call.
typedef struct sil_quad_batch {
    const sil_vec2 *positions, *uvs;
    const sil_rgba8 *colors;
    const uint16_t *indices; ///< Two triangles for each quad; the same in every batch.
    int count;               ///< Quads, at least 1.
    const char *sprite;
    sil_blend blend;
} sil_quad_batch;

/// Runs on the thread that called the batcher, and must not call into it.
typedef void sil_batch_fn(const sil_quad_batch *batch, void *user);

typedef struct sil_batcher sil_batcher;

/// Allocates all that it will need: 1.3 MB for each of the host's threads, up to 16 of them. NULL
/// when out of memory.
sil_batcher *sil_create_batcher(const sil_host *host, sil_batch_fn *draw, void *user);

/// Accepts NULL.
void sil_destroy_batcher(sil_batcher *batcher);

/// Adds the system's quads, `alpha` (0 to 1) of the way through its last step, and draws the
/// batches that this completes. The order is kept. A large system is built on the host's threads.
void sil_batcher_add(sil_batcher *batcher, const sil_system *system, float alpha, sil_view view);

/// The same for one of its emitters, or nothing past the last.
void sil_batcher_add_emitter(sil_batcher *batcher, const sil_system *system, int emitter,
                             float alpha, sil_view view);

/// Draws what is waiting. Call it before drawing anything else on top.
void sil_batcher_flush(sil_batcher *batcher);

#ifdef __cplusplus
}
#endif

#endif
