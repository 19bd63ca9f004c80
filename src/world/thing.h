// A thing by itself: its table, its limits, its edges and its saved words.
#ifndef SIL_WORLD_THING_H
#define SIL_WORLD_THING_H

#include "core/table.h"
#include "sillage/world.h"

extern const sil_table sil_thing_table;

// By `sil_thing_type`, and then NULL.
extern const char *const sil_thing_words[];

typedef enum sil_thing_kind {
    SIL_KIND_COLLIDER,
    SIL_KIND_FORCE,
    SIL_KIND_WIND,
    SIL_KIND_TARGET,
    SIL_KIND_COUNT
} sil_thing_kind;

sil_thing_kind sil_kind_of(sil_thing_type type);

// How much of each limit some things take.
typedef struct sil_thing_counts {
    size_t of_kind[SIL_KIND_COUNT];
    size_t edges;
} sil_thing_counts;

// Adds a thing to the counts, and fails if one is then past its limit.
bool sil_count_thing(sil_thing_counts *counts, sil_thing_type type, size_t edges, sil_error *error);

// Whether a world can hold all of these at once. The message names the one at fault as a file does,
// such as "world.colliders[2].".
bool sil_check_things(const sil_thing *things, size_t count, sil_error *error);

// A copy of a valid thing needs `sil_thing_array_bytes` for what its pointers lead to, aligned for
// a double. It keeps only the arrays that its type uses.
size_t sil_thing_array_bytes(const sil_thing *thing);
sil_thing sil_copy_thing(const sil_thing *thing, void *arrays);

void sil_put_thing(sil_writer *writer, const sil_thing *thing);

// Reads and validates a thing. Its arrays are in `*arrays`, which the caller releases, also after a
// failure.
bool sil_take_thing(sil_reader *reader, const sil_host *host, sil_thing *thing, void **arrays,
                    sil_error *error);

// The same without validating, for a thing that is still being edited.
bool sil_take_unchecked_thing(sil_reader *reader, const sil_host *host, sil_thing *thing,
                              void **arrays, sil_error *error);

typedef struct sil_point {
    double x, y;
} sil_point;

// One straight side of a collider. A disc has one of length 0.
typedef struct sil_collider_edge {
    sil_point from;
    sil_point way; // Of length 1. The outside is to its left.
    double length;
    bool is_two_sided;
    bool has_cap[2]; // Whether its start and its end are round corners that stick out.
} sil_collider_edge;

// Returns the number of a valid thing's edges, and writes them unless `edges` is NULL. With
// `has_border`, the outermost tiles of a map only say where it joins other maps.
size_t sil_find_edges(const sil_thing *thing, bool has_border, sil_collider_edge *edges);

// How far a collider reaches beyond its edges.
static inline double sil_thickness_of(const sil_thing *thing) {
    return thing->type == SIL_THING_DISC || thing->type == SIL_THING_LINE ? (double)thing->radius
                                                                          : 0;
}

#endif
