// One thing in a world: its memory, and where it is at any time.
#include "core/host.h"
#include "world/state.h"

size_t sil_count_grid_speeds(const sil_wind_grid *grid) {
    const size_t columns = (size_t)grid->columns;
    const size_t rows = (size_t)grid->rows;
    return (2 * columns * rows + columns + rows) * (grid->is_bent ? 3 : 1);
}

static void integrate_path(sil_entry *wind) {
    const sil_path_key *const keys = wind->thing.path;
    sil_point sum = {0, 0};
    for (size_t i = 0; i < wind->thing.path_count; i++) {
        const size_t before = i > 0 ? i - 1 : 0;
        const double half = (double)(wind->key_times[i] - wind->key_times[before]) /
                            (2 * SIL_WORLD_COUNTS_PER_SECOND);
        sum.x += ((double)keys[before].offset.x + (double)keys[i].offset.x) * half;
        sum.y += ((double)keys[before].offset.y + (double)keys[i].offset.y) * half;
        wind->key_integrals[i] = sum;
    }
}

sil_entry *sil_create_entry(const sil_host *host, const sil_thing *thing, sil_role role,
                            sil_wind_grid grid) {
    const bool has_border = role == SIL_ROLE_FIELD_WALL;
    const size_t keys = thing->path_count;
    const size_t integrals = thing->type == SIL_THING_WIND ? keys : 0;
    const size_t edges = sil_find_edges(thing, has_border, NULL);
    const size_t speed_pairs = (sil_count_grid_speeds(&grid) + 1) / 2;
    // A polygon's copy may differ in its tiniest numbers, and then have more sides that face up.
    const size_t edge_room = thing->type == SIL_THING_POLYGON ? thing->point_count : edges;
    sil_entry *const entry =
        sil_allocate(host, 1,
                     sizeof *entry + edge_room * sizeof(sil_collider_edge) +
                         keys * sizeof(int64_t) + integrals * sizeof(sil_point) +
                         speed_pairs * 2 * sizeof(float) + sil_thing_array_bytes(thing));
    if (entry == NULL) {
        return NULL;
    }
    *entry = (sil_entry){.role = role,
                         .added_at = SIL_NEVER,
                         .removed_at = SIL_NEVER,
                         .first = SIL_NEVER,
                         .end = SIL_NEVER,
                         .grid = grid,
                         .own_start = sil_world_counts(thing->start_seconds),
                         .own_end = sil_world_counts(thing->end_seconds),
                         .period = sil_world_counts(thing->repeat_seconds),
                         .edges = (sil_collider_edge *)(entry + 1)};
    entry->key_times = (int64_t *)(entry->edges + edge_room);
    entry->key_integrals = (sil_point *)(entry->key_times + keys);
    entry->grid.speeds = (float *)(entry->key_integrals + integrals);
    entry->thing = sil_copy_thing(thing, entry->grid.speeds + 2 * speed_pairs);
    entry->edge_count = sil_find_edges(&entry->thing, has_border, entry->edges);
    for (size_t i = 0; i < keys; i++) {
        entry->key_times[i] = sil_world_counts(thing->path[i].seconds);
    }
    if (integrals > 0) {
        integrate_path(entry);
    }
    sil_writer hasher = {0};
    sil_put_thing(&hasher, &entry->thing);
    sil_put_word(&hasher, (uint64_t)role);
    entry->hash = sil_writer_checksum(&hasher);
    sil_find_offsets(entry);
    return entry;
}

void sil_destroy_entry(const sil_host *host, sil_entry *entry) {
    if (entry != NULL) {
        sil_release(host, entry->moves);
        sil_release(host, entry);
    }
}

static sil_point part_way(sil_vec2 from, sil_vec2 to, int64_t done, int64_t whole) {
    if (done >= whole) {
        return (sil_point){(double)to.x, (double)to.y};
    }
    const double share = (double)done / (double)whole;
    return (sil_point){(double)from.x + ((double)to.x - (double)from.x) * share,
                       (double)from.y + ((double)to.y - (double)from.y) * share};
}

size_t sil_count_keys_by(const sil_entry *entry, int64_t own_time) {
    size_t least = 0;
    for (size_t most = entry->thing.path_count; least < most;) {
        const size_t middle = (least + most) / 2;
        if (entry->key_times[middle] <= own_time) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return least;
}

sil_point sil_path_offset(const sil_entry *entry, int64_t own_time) {
    const size_t count = entry->thing.path_count;
    if (count == 0) {
        return (sil_point){0, 0};
    }
    const size_t passed = sil_count_keys_by(entry, own_time);
    const size_t from = passed > 0 ? passed - 1 : 0;
    const size_t to = passed < count ? passed : count - 1;
    return part_way(entry->thing.path[from].offset, entry->thing.path[to].offset,
                    passed > 0 ? own_time - entry->key_times[from] : 0,
                    entry->key_times[to] - entry->key_times[from]);
}

const sil_thing_move *sil_move_at(const sil_entry *entry, int64_t time) {
    size_t least = 0;
    for (size_t most = entry->move_count; least < most;) {
        const size_t middle = (least + most) / 2;
        if (entry->moves[middle].start <= time) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return least > 0 ? &entry->moves[least - 1] : NULL;
}

sil_point sil_moved_offset(const sil_entry *entry, int64_t time) {
    const sil_thing_move *const move = sil_move_at(entry, time);
    if (move != NULL) {
        return part_way(move->from, move->to, time - move->start, move->end - move->start);
    }
    // Before all that it remembers, it stands where the oldest move found it.
    const sil_vec2 oldest = entry->move_count > 0 ? entry->moves[0].from : (sil_vec2){0, 0};
    return (sil_point){(double)oldest.x, (double)oldest.y};
}

sil_point sil_offset_at(const sil_entry *entry, int64_t time) {
    const sil_point moved = sil_moved_offset(entry, time);
    const sil_point along = sil_path_offset(entry, sil_own_time(entry, time));
    return (sil_point){moved.x + along.x, moved.y + along.y};
}

sil_point sil_offset_after_step(const sil_entry *entry, int64_t time) {
    const int64_t end = time + SIL_STEP_COUNTS;
    if (entry->period > 0 && sil_own_time(entry, time) + SIL_STEP_COUNTS >= entry->period) {
        const sil_point first = sil_path_offset(entry, 0);
        const sil_point last = sil_path_offset(entry, entry->period);
        if (first.x != last.x || first.y != last.y) {
            const sil_point moved = sil_moved_offset(entry, end);
            return (sil_point){moved.x + last.x, moved.y + last.y};
        }
    }
    return sil_offset_at(entry, end);
}

static void widen(sil_bounds *box, sil_vec2 point) {
    box->min.x = point.x < box->min.x ? point.x : box->min.x;
    box->min.y = point.y < box->min.y ? point.y : box->min.y;
    box->max.x = point.x > box->max.x ? point.x : box->max.x;
    box->max.y = point.y > box->max.y ? point.y : box->max.y;
}

void sil_find_offsets(sil_entry *entry) {
    const sil_thing *const thing = &entry->thing;
    const sil_vec2 first_key = thing->path_count > 0 ? thing->path[0].offset : (sil_vec2){0, 0};
    const sil_vec2 first_move = entry->move_count > 0 ? entry->moves[0].from : (sil_vec2){0, 0};
    sil_bounds path = {first_key, first_key};
    sil_bounds moves = {first_move, first_move};
    for (size_t i = 0; i < thing->path_count; i++) {
        widen(&path, thing->path[i].offset);
    }
    for (size_t i = 0; i < entry->move_count; i++) {
        widen(&moves, entry->moves[i].from);
        widen(&moves, entry->moves[i].to);
    }
    entry->offsets = (sil_bounds){{path.min.x + moves.min.x, path.min.y + moves.min.y},
                                  {path.max.x + moves.max.x, path.max.y + moves.max.y}};
}
