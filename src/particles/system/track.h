// One emitter of a playing effect: its descriptor, what derives from that, and its birth records.
#ifndef SIL_PARTICLES_SYSTEM_TRACK_H
#define SIL_PARTICLES_SYSTEM_TRACK_H

#include "particles/sample/features.h"
#include "particles/schedule/family.h"

typedef enum sil_column {
    SIL_COLUMN_X,
    SIL_COLUMN_Y,
    SIL_COLUMN_ROTATION,
    SIL_COLUMN_SCALE,
    SIL_COLUMN_VX,
    SIL_COLUMN_VY,
    SIL_COLUMN_KEPT, // 0 where the amount thinned the birth away, and otherwise 1.
    SIL_COLUMN_COUNT
} sil_column;

// What the emitter was at each of a root's latest births, in a ring. Which births those are follows
// from the schedule. An array is NULL where the descriptor has no use for it.
typedef struct sil_records {
    float *columns[SIL_COLUMN_COUNT];
    double *born; // Only by distance, where no schedule says when.
    uint32_t count;
} sil_records;

typedef struct sil_track {
    bool is_rich;
    bool is_world; // Its root is.
    sil_records records;
    // The records that the last step wrote over, oldest first. Their particles may have lived for a
    // part of that step, and are drawn there. There is room for a whole ring, unless no slot is
    // ever used twice. The count may be stale: ask `sil_find_record_ranges`.
    sil_records replaced;
    sil_plan plan; // Its schedule is the one in force.
    sil_parent_link link;
    sil_desc desc;
    sil_features features; // Only if it is rich or a parent.
} sil_track;

static inline bool sil_emits_by_distance(const sil_desc *desc) {
    return desc->emission.mode == SIL_EMISSION_DISTANCE;
}

bool sil_needs_column(const sil_desc *desc, sil_column column);

// 0 for a child.
size_t sil_record_bytes(const sil_desc *desc);

// The most records that one step can write over.
uint32_t sil_replaced_capacity(const sil_desc *desc, const sil_parent_link *link);

#endif
