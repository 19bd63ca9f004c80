// Quads of many systems, merged into large batches of one sprite, blend mode and filter.
#ifndef SILLAGE_BATCHER_H
#define SILLAGE_BATCHER_H

#include "sillage/sprite.h"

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
    sil_filter filter;
    void *texture;     ///< As the `sil_sprite_fn` gave it; NULL without one.
    sil_color recolor; ///< What its texels need; zeros unless that function said `has_colors`.
} sil_quad_batch;

/// Runs on the thread that called the batcher, and must not call into it.
typedef void sil_batch_fn(const sil_quad_batch *batch, void *user);

/// What a renderer knows of an emitter's sprite.
typedef struct sil_batch_sprite {
    void *texture;   ///< Any handle. Emitters that have the same one can share a batch.
    sil_sheet sheet; ///< Its atlas must last until the next flush.
    bool has_colors; ///< Systems then share a batch only if their styles have the same `recolor`.
} sil_batch_sprite;

/// Fills in `sprite`, which starts zeroed, or returns false to leave the emitter out. Runs on the
/// thread that called the batcher, and must not call into it.
typedef bool sil_sprite_fn(const sil_desc *desc, sil_batch_sprite *sprite, void *user);

typedef struct sil_batcher sil_batcher;

/// Allocates all that it will need: 0.8 MB, and 1.3 MB for each of the host's threads, up to 16
/// of them. NULL when out of memory.
sil_batcher *sil_create_batcher(const sil_host *host, sil_batch_fn *draw, void *user);

/// Accepts NULL.
void sil_destroy_batcher(sil_batcher *batcher);

/// From now on quads come as from `sil_build_sheet_quads`, which a `sprite_rect` or a
/// `sprite_frame` needs. `find` gets the batcher's `user`. NULL goes back to whole sprites by name.
void sil_batcher_set_sprites(sil_batcher *batcher, sil_sprite_fn *find);

/// Adds the system's quads, `alpha` (0 to 1) of the way through its last step, and draws the
/// batches that this completes. The order is kept. A large system is built on the host's threads.
void sil_batcher_add(sil_batcher *batcher, const sil_system *system, float alpha, sil_view view);

/// The same for one of its emitters, or nothing past the last.
void sil_batcher_add_emitter(sil_batcher *batcher, const sil_system *system, int emitter,
                             float alpha, sil_view view);

/// As `sil_batcher_add`, but the systems that are queued in a row are drawn layer by layer, so that
/// emitters with the same sprite and blend share batches. Each system's own emitters keep their
/// order; the systems do not. They must stay unchanged until the next flush.
void sil_batcher_queue(sil_batcher *batcher, const sil_system *system, float alpha, sil_view view);

/// Draws what is waiting. Call it before drawing anything else on top.
void sil_batcher_flush(sil_batcher *batcher);

#ifdef __cplusplus
}
#endif

#endif
