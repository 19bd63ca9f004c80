// The stamps that wait to be drawn. Their number is limited: a full batch is drawn on tiles that
// are then parked, unrounded, until the next one.
#ifndef SIL_DRAW_BATCH_H
#define SIL_DRAW_BATCH_H

#include "draw/scratch.h"
#include "draw/segment.h"

// Starts as zeros. The functions that return bool fail when out of memory.
typedef struct sil_batch {
    const sil_host *host;
    sil_simd simd;
    sil_target target;
    bool keeps_alpha;
    int tile_columns, tile_rows;
    int count, capacity;
    bool has_parked; // Since the last flush.

    sil_stamp *stamps;     // NULL until the picture's first quad.
    sil_segment *segments; // One for each stamp; NULL until the picture's first ribbon.
    uint32_t *row_ranges, *column_ranges; // The tiles that each stamp meets.
    struct sil_batch_worker *workers;
    sil_tile *parked; // One for each tile; with an empty box until it is first drawn on.
    sil_scratch stamp_memory, segment_memory, list_memory, worker_memory, parked_memory;
} sil_batch;

void sil_begin_batch(sil_batch *batch, const sil_host *host, const sil_target *target,
                     bool keeps_alpha);

// These may read the target, which must hold what lies under the quads.
bool sil_batch_quads(sil_batch *batch, const sil_quads *quads, const sil_stamp_source *brush);
bool sil_batch_emitter(sil_batch *batch, const sil_system *system, int emitter, float alpha,
                       sil_view view, const sil_stamp_source *brush);

// Draws what is waiting and writes it, with the parked tiles, to the target.
void sil_flush_batch(sil_batch *batch);

void sil_release_batch(sil_batch *batch, const sil_host *host);

#endif
