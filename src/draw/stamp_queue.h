// The stamps that wait to be drawn. When the queue is full, they are drawn to make room. Their
// tiles are then parked: kept as floats instead of being stored in the picture, so that the result
// is rounded only once, however many stamps follow.
#ifndef SIL_DRAW_STAMP_QUEUE_H
#define SIL_DRAW_STAMP_QUEUE_H

#include "draw/raster.h"

// Starts as zeros. The functions that return bool fail when out of memory.
typedef struct sil_stamp_queue {
    const sil_host *host;
    sil_simd simd;
    sil_target target;
    bool keeps_alpha;
    int tile_columns, tile_rows;
    int count, capacity;
    bool has_parked;  // Since the last flush.
    bool has_nearest; // Whether any quad of the picture has the nearest filter.

    sil_stamp *stamps;     // NULL until the picture's first quad.
    sil_segment *segments; // One for each stamp; NULL until the picture's first ribbon.
    uint32_t *row_ranges, *column_ranges; // The tiles that each stamp meets.
    struct sil_queue_worker *workers;
    sil_tile *parked; // One for each tile; with an empty box until it is first drawn on.
    sil_scratch stamp_memory, segment_memory, list_memory, worker_memory, parked_memory;
} sil_stamp_queue;

void sil_begin_stamp_queue(sil_stamp_queue *queue, const sil_host *host, const sil_target *target,
                           bool keeps_alpha);

// These may read the target, which must hold what lies under the quads.
bool sil_queue_quads(sil_stamp_queue *queue, const sil_quads *quads,
                     const sil_stamp_source *source);
bool sil_queue_emitter(sil_stamp_queue *queue, const sil_system *system, int emitter, float alpha,
                       sil_view view, const sil_stamp_source *source);

// Draws what is waiting and writes it, with the parked tiles, to the target.
void sil_flush_stamp_queue(sil_stamp_queue *queue);

void sil_release_stamp_queue(sil_stamp_queue *queue, const sil_host *host);

#endif
