// What a world holds, and what particles and scenes ask of it.
//
// Time is in whole clock counts, as in a system. Step k of the grid starts at k * SIL_STEP_COUNTS.
// A change acts from the first step that starts at or after the update before it, so a step that
// any particle has begun never changes.
#ifndef SIL_WORLD_STATE_H
#define SIL_WORLD_STATE_H

#include <math.h>

#include "world/thing.h"

#define SIL_WORLD_COUNTS_PER_SECOND 72e6
enum { SIL_STEP_COUNTS = 1200000 };

// Later than any time, and a whole number of steps. Its negative is earlier than any.
#define SIL_NEVER ((int64_t)SIL_STEP_COUNTS << 40)

// `seconds` is within 1e10 of 0.
static inline int64_t sil_world_counts(double seconds) {
    return (int64_t)rint(seconds * SIL_WORLD_COUNTS_PER_SECOND);
}

// The step that holds `time`, and the first one that starts at or after it.
static inline int64_t sil_step_at(int64_t time) {
    return time / SIL_STEP_COUNTS - (time % SIL_STEP_COUNTS < 0);
}

static inline int64_t sil_step_from(int64_t time) {
    return -sil_step_at(-time);
}

// How far a wind has blown, in 2^-32 units. Only differences have a meaning. As integers that wrap,
// they are the same however much of the past the world has forgotten.
typedef struct sil_travel {
    uint64_t x, y;
} sil_travel;

// One call of `sil_world_move`.
typedef struct sil_thing_move {
    int64_t made_at;    // The update that carried it out.
    int64_t start, end; // A wind takes its new value at the start.
    sil_vec2 from, to;
    sil_travel travel; // Of a wind's moves, by the start.
} sil_thing_move;

// A wind that varies with place, on the faces of a grid that is centred on the origin. Each array
// holds the speeds along x through the upright faces, and then those along y through the level
// ones.
typedef struct sil_wind_grid {
    int32_t columns, rows; // 0 without a grid.
    double spacing;
    // What becomes of a unit wind along x and along y, if the thing's own wind goes round walls.
    bool is_bent;
    float *speeds;   // For each face: the added speed, and with `is_bent` those two.
    float top_speed; // The largest magnitude among them.
} sil_wind_grid;

// Whose a thing is. All but the first are a scene's, and hidden from the game.
typedef enum sil_role {
    SIL_ROLE_OWN,
    SIL_ROLE_FIELD_WALL, // A part of the field's walls, as tiles with a border.
    SIL_ROLE_FIELD_WIND,
    SIL_ROLE_DRIFT, // A wind for the effects that have none of the world's keys.
    SIL_ROLE_COUNT
} sil_role;

// A thing in a world, with its past. It stays until no particle can have met it.
typedef struct sil_entry {
    sil_thing thing;
    sil_role role;
    sil_thing_handle handle;
    int64_t added_at, removed_at; // The updates that did so, or SIL_NEVER.
    int64_t first, end;           // The times from which those two act.
    sil_thing_move *moves;
    size_t move_count, move_capacity;
    bool is_moving, is_leaving; // It waits for an update to move to `destination`, or to go.
    sil_vec2 destination;
    sil_wind_grid grid;

    // The rest follows from the above.
    int64_t own_start, own_end, period; // The thing's seconds.
    int64_t *key_times;                 // Of its path.
    sil_point *key_integrals;           // Of a wind's path, from its first key.
    sil_collider_edge *edges;
    size_t edge_count;
    sil_bounds offsets; // Holds all that it remembers.
    uint64_t hash;      // Of the thing.
    bool is_settled;    // It is in the index of still colliders.
    struct sil_entry *next_of_kind;
} sil_entry;

// An edge with a box that holds it, thickness included, wherever it has been.
typedef struct sil_indexed_edge {
    sil_bounds box;
    // Nothing meets it at points p whose normal · p is all above `front` or all below `back`.
    sil_vec2 normal;
    float front, back;
    const sil_entry *entry;
    const sil_collider_edge *edge;
} sil_indexed_edge;

// A grid that lists the edges in each cell. The outermost cells reach to infinity. It only saves
// time: no result depends on it.
typedef struct sil_edge_index {
    size_t edge_count;
    sil_bounds box; // Of all edges.
    sil_vec2 origin;
    float cells_per_unit;
    int32_t columns, rows;
    sil_indexed_edge *edges;
    uint32_t *starts;  // Where each cell's list starts in `members`, and where the last one ends.
    uint32_t *members; // Indices in `edges`. SIL_SPARE_MEMBERS more may be read.
    uint32_t
        *clearances; // For each cell, the side of the largest empty square from it up and right.
    size_t edge_capacity, word_capacity;
} sil_edge_index;

enum { SIL_SPARE_MEMBERS = 8 };

enum { SIL_INDEX_STILL, SIL_INDEX_MOVING, SIL_INDEX_COUNT };

// An update that changed something.
typedef struct sil_revision {
    int64_t made_at;
    int64_t first_step; // That it acts on.
    uint64_t hash;      // Of all changes so far.
    sil_thing_handle next_handle;
} sil_revision;

struct sil_world {
    sil_host host;
    double anchor_now, rate; // The time is `anchor_time` + (now - anchor_now) * rate.
    int64_t anchor_time;
    double now; // Of the last update.
    int64_t time;
    int64_t began;         // The first update, or SIL_NEVER before it.
    int64_t history, life; // It remembers for the sum of these.
    int64_t forgotten;     // What came before this time may be lost.
    int64_t life_gained;   // Since `forgotten` was set.
    bool has_varying_wind; // It has had a wind with a grid.
    sil_thing_handle next_handle;

    sil_entry **entries; // By handle.
    size_t entry_count, entry_capacity;
    sil_revision *revisions;
    size_t revision_count, revision_capacity;
    bool has_changes; // That wait for an update.

    // The rest follows from the above.
    sil_thing_counts counts; // Of the game's things that have not ended.
    sil_entry *first_of_kind[SIL_KIND_COUNT];
    bool has_drift, has_moving_collider;
    sil_edge_index indices[SIL_INDEX_COUNT];
    bool is_indexed; // False if memory ran out. Every collider is then tested.
};

// entry.c

// `thing` is valid. With a grid, its speeds are left for the caller to fill. NULL when out of
// memory.
sil_entry *sil_create_entry(const sil_host *host, const sil_thing *thing, sil_role role,
                            sil_wind_grid grid);
void sil_destroy_entry(const sil_host *host, sil_entry *entry);

size_t sil_count_grid_speeds(const sil_wind_grid *grid);

// The time that a thing's path, start and end see.
static inline int64_t sil_own_time(const sil_entry *entry, int64_t time) {
    const int64_t within = entry->period > 0 ? time % entry->period : time;
    return entry->period > 0 && within < 0 ? within + entry->period : within;
}

static inline bool sil_exists_at(const sil_entry *entry, int64_t time) {
    const int64_t own = sil_own_time(entry, time);
    return time >= entry->first && time < entry->end && own >= entry->own_start &&
           own < entry->own_end;
}

// How many of a path's keys have come by the thing's own time.
size_t sil_count_keys_by(const sil_entry *entry, int64_t own_time);

sil_point sil_path_offset(const sil_entry *entry, int64_t own_time);

// The last move that has started by `time`, or NULL.
const sil_thing_move *sil_move_at(const sil_entry *entry, int64_t time);

// By its moves alone, and by its path too.
sil_point sil_moved_offset(const sil_entry *entry, int64_t time);
sil_point sil_offset_at(const sil_entry *entry, int64_t time);

// Where a collider travels to in the step that starts at `time`. That is its offset at the step's
// end, unless its path starts again elsewhere: it jumps there afterwards.
sil_point sil_offset_after_step(const sil_entry *entry, int64_t time);

void sil_find_offsets(sil_entry *entry);

// world.c

// Makes room for one more item. Returns the array, which may have moved, or NULL when out of
// memory.
void *sil_make_room(const sil_host *host, void *items, size_t count, size_t *capacity, size_t size);

// Takes the entry over, also when it fails. NULL is a failure.
sil_thing_handle sil_add_entry(sil_world *world, sil_entry *entry, sil_error *error);

bool sil_move_entry(sil_world *world, sil_entry *entry, sil_vec2 offset, sil_error *error);

// Fails when out of memory.
bool sil_remove_entry(sil_world *world, sil_entry *entry);

static inline bool sil_is_removed(const sil_entry *entry) {
    return entry->is_leaving || entry->removed_at != SIL_NEVER;
}

bool sil_has_ended(const sil_world *world, const sil_entry *entry);

void sil_clear_world(sil_world *world);

// Whether the game's things at `time` hold a target of that name, and where.
bool sil_target_at(const sil_world *world, const char *name, int64_t time, sil_vec2 *position);

// history.c

// The world's time at `now` on the caller's clock, kept within 1e10 seconds of 0.
int64_t sil_world_time_at(const sil_world *world, double now);

// Makes the world remember enough for particles that take so long to die out.
void sil_remember_life(sil_world *world, double seconds);
void sil_remember_counts(sil_world *world, int64_t life);

// Changes whenever the world before `step` does.
uint64_t sil_fingerprint_before(const sil_world *world, int64_t step);

// Works out what follows from the entries. `has_lost_still` says that one which was in the index of
// still colliders has gone.
void sil_arrange_world(sil_world *world, bool has_lost_still);

// index.c

void sil_index_colliders(sil_world *world, bool has_lost_still);
void sil_free_index(const sil_host *host, sil_edge_index *index);

// The column or the row of a coordinate. The stepping kernel does the same sums.
static inline int32_t sil_index_cell(float at, float origin, float cells_per_unit, int32_t cells) {
    const float cell = (at - origin) * cells_per_unit;
    const float last = (float)(cells - 1);
    const float below_last = cell < last ? cell : last;
    return (int32_t)(below_last > 0 ? below_last : 0);
}

// wind.c

// Call it once a grid's speeds are filled in. `top_speed` is then NaN if one of them is.
void sil_finish_grid(sil_entry *wind);

sil_travel sil_moved_travel(const sil_entry *wind, int64_t time);

// By the start of `step`: of the drift, or else of the winds that are the same everywhere.
sil_travel sil_uniform_travel(const sil_world *world, bool is_drift, int64_t step);

static inline sil_point sil_travel_between(sil_travel from, sil_travel to) {
    return (sil_point){(double)(int64_t)(to.x - from.x) * 0x1p-32,
                       (double)(int64_t)(to.y - from.y) * 0x1p-32};
}

// Adds the winds that vary with place during `step` to the velocities at `count` points.
void sil_add_varying_wind(const sil_world *world, int64_t step, int count, const float *x,
                          const float *y, float *wind_x, float *wind_y);

// No particle is accelerated, or carried by wind, by more than this.
double sil_top_acceleration(const sil_world *world);
double sil_top_wind(const sil_world *world);

// snapshot.c

void sil_put_world(sil_writer *writer, const sil_world *world);

// A new world, or NULL.
sil_world *sil_take_world(sil_reader *reader, const sil_host *host, sil_error *error);

// `world` becomes `saved`, which is destroyed.
void sil_adopt_world(sil_world *world, sil_world *saved);

#endif
