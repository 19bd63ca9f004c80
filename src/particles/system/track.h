// A track is one emitter of a playing effect: its descriptor, the constants that the samplers
// derive from it, and its birth records.
//
// A birth record says what the emitter was doing at one birth: where it was, say, which a particle
// in WORLD space needs for its whole life. It is the only thing that is ever stored for a particle,
// and only a root has any.
#ifndef SIL_PARTICLES_SYSTEM_TRACK_H
#define SIL_PARTICLES_SYSTEM_TRACK_H

#include "particles/sample/rich/features.h"
#include "particles/schedule/parent_links.h"
#include "particles/system/cache.h"

// The values that a birth record can hold. Each has an array of its own.
typedef enum sil_column {
    SIL_COLUMN_X,
    SIL_COLUMN_Y,
    SIL_COLUMN_ROTATION,
    SIL_COLUMN_SCALE,
    SIL_COLUMN_VX,
    SIL_COLUMN_VY,
    SIL_COLUMN_KEPT, // 0 where the amount thinned the birth away, else 1. For a trail, the amount.
    SIL_COLUMN_COUNT
} sil_column;

// The records of a root's latest births, in a ring: with a `count` of 20, birth 53 is at index 13.
// Which births the ring holds follows from the schedule. An array is NULL where the descriptor has
// no use for it.
typedef struct sil_records {
    float *columns[SIL_COLUMN_COUNT];
    double *born; // Birth times. Only for emission by distance, which has no schedule.
    uint32_t count;
} sil_records;

// Which births a root's records belong to, and what each holds. A saved state has it as it is.
typedef struct sil_record_layout {
    uint64_t name_hash;
    double period, delay, loop; // With the next two and `wave`, the schedule.
    int64_t loop_waves, prewarmed;
    double per_unit; // Births for each unit of distance, or 0.
    uint32_t wave;
    uint32_t count, record_bytes;
    uint32_t columns; // A bit for each that it has.
} sil_record_layout;

// How many of the layout's columns come before this one.
static inline size_t sil_columns_before(const sil_record_layout *layout, sil_column column) {
    size_t count = 0;
    for (int i = 0; i < (int)column; i++) {
        count += layout->columns >> i & 1;
    }
    return count;
}

// A schedule that has not ended has had `births` at any time from `from` until before `until`. This
// only saves counting them again, and is no state: it holds whatever the clock does.
typedef struct sil_birth_count {
    double from, until;
    int64_t births;
} sil_birth_count;

// What every block asks of the descriptor and the links, whichever sampler it has. A descriptor is
// spread over fifty cache lines, which a game with many small effects cannot keep in the cache.
typedef struct sil_block_plan {
    uint32_t root_window; // How many of its root's latest births the track samples.
    uint32_t per_root;    // Candidates for each of those.
    int length;           // Candidates in a block.
    int segments;         // Of a ribbon, or 0.
    sil_vec2 pivot;
    sil_blend blend;
    sil_filter filter;
    bool is_child, is_by_distance, is_trail, is_prop, draws_newest_behind;
    bool has_frames, ever_turns;
} sil_block_plan;

typedef struct sil_track {
    sil_block_plan blocks;
    bool is_rich;
    bool is_world; // Whether its root is in WORLD space.
    sil_records records;
    // The records that the last step wrote over, oldest first. Their particles may have lived for a
    // part of that step, and are drawn there. There is room for a whole ring, unless no slot is
    // ever used twice. The count may be stale: ask `sil_find_record_ranges`.
    sil_records replaced;
    sil_record_layout layout;
    sil_birth_count counted; // Around the last step that was recorded.
    sil_plan plan; // Its schedule, unlike that of `link`, ends when the system stops emitting.
    sil_parent_link link;
    sil_desc desc;
    sil_features features; // Only if it is rich or a parent, or its system is in a world.
} sil_track;

// A bit for each column that the emitter's records need.
uint32_t sil_record_columns(const sil_desc *desc);

static inline bool sil_has_column(uint32_t columns, sil_column column) {
    return (columns >> column & 1U) != 0;
}

// Whether `counted` gives the births at `time`.
static inline bool sil_is_counted(const sil_track *root, double time) {
    return time >= root->counted.from && time < root->counted.until &&
           time <= root->plan.schedule.last_birth;
}

// The size of one record, which is 0 for a child.
size_t sil_record_bytes(const sil_desc *desc);

// The most records that one step can write over.
uint32_t sil_replaced_capacity(const sil_desc *desc, const sil_parent_link *link);

#endif
