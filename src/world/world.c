// Making a world, asking for changes to it, and looking at it.
#include <inttypes.h>
#include <string.h>

#include "core/host.h"
#include "world/state.h"

sil_world_def sil_default_world_def(void) {
    return (sil_world_def){.host = sil_default_host(), .history_seconds = 2};
}

sil_world *sil_create_world(const sil_world_def *def) {
    sil_error error;
    if (!sil_check_number("history_seconds", def->history_seconds, 0, 3600, &error)) {
        sil_report_misuse(&def->host, error.message);
        return NULL;
    }
    sil_world *const world = sil_allocate(&def->host, 1, sizeof *world);
    if (world != NULL) {
        *world = (sil_world){.host = def->host,
                             .rate = 1,
                             .began = SIL_NEVER,
                             .history = sil_world_counts(def->history_seconds),
                             .forgotten = -SIL_NEVER,
                             .next_handle = 1,
                             .is_indexed = true};
    }
    return world;
}

void sil_clear_world(sil_world *world) {
    for (size_t i = 0; i < world->entry_count; i++) {
        sil_destroy_entry(&world->host, world->entries[i]);
    }
    world->entry_count = world->revision_count = 0;
    world->next_handle = 1;
    world->has_changes = false;
    sil_arrange_world(world, true);
}

void sil_destroy_world(sil_world *world) {
    if (world != NULL) {
        sil_clear_world(world);
        for (int i = 0; i < SIL_INDEX_COUNT; i++) {
            sil_free_index(&world->host, &world->indices[i]);
        }
        sil_release(&world->host, world->entries);
        sil_release(&world->host, world->revisions);
        sil_release(&world->host, world);
    }
}

void *sil_make_room(const sil_host *host, void *items, size_t count, size_t *capacity,
                    size_t size) {
    if (count < *capacity) {
        return items;
    }
    void *const larger = sil_allocate(host, 2 * count + 4, size);
    if (larger != NULL) {
        if (count > 0) {
            memcpy(larger, items, count * size);
        }
        sil_release(host, items);
        *capacity = 2 * count + 4;
    }
    return larger;
}

// An update must not fail, so the room for its revision is made beforehand.
static bool reserve_revision(sil_world *world) {
    sil_revision *const revisions =
        sil_make_room(&world->host, world->revisions, world->revision_count,
                      &world->revision_capacity, sizeof *revisions);
    world->revisions = revisions != NULL ? revisions : world->revisions;
    return revisions != NULL;
}

sil_thing_handle sil_add_entry(sil_world *world, sil_entry *entry, sil_error *error) {
    sil_entry **const entries =
        entry != NULL && reserve_revision(world)
            ? sil_make_room(&world->host, world->entries, world->entry_count,
                            &world->entry_capacity, sizeof(sil_entry *))
            : NULL;
    if (entries == NULL) {
        sil_destroy_entry(&world->host, entry);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for a thing of the world");
        return 0;
    }
    world->entries = entries;
    entries[world->entry_count++] = entry;
    world->has_changes = true;
    entry->handle = world->next_handle++;
    return entry->handle;
}

bool sil_has_ended(const sil_world *world, const sil_entry *entry) {
    return sil_is_removed(entry) ||
           (entry->added_at != SIL_NEVER && entry->period == 0 && entry->own_end <= world->time);
}

static bool check_name_is_free(const sil_world *world, const sil_thing *target, sil_error *error) {
    for (size_t i = 0; i < world->entry_count; i++) {
        const sil_entry *const other = world->entries[i];
        if (other->thing.type == SIL_THING_TARGET && !sil_has_ended(world, other) &&
            strcmp(other->thing.name, target->name) == 0) {
            return SIL_FAIL_KEY(error, "name", "\"%s\" is already that of another target",
                                target->name);
        }
    }
    return true;
}

static sil_thing_counts count_again(const sil_world *world) {
    sil_thing_counts counts = {{0}, 0};
    for (size_t i = 0; i < world->entry_count; i++) {
        const sil_entry *const entry = world->entries[i];
        if (entry->role == SIL_ROLE_OWN && !sil_has_ended(world, entry)) {
            sil_count_thing(&counts, entry->thing.type, entry->edge_count, NULL);
        }
    }
    return counts;
}

sil_thing_handle sil_world_add(sil_world *world, const sil_thing *thing, sil_error *error) {
    if (!sil_validate_thing(thing, error) ||
        (thing->type == SIL_THING_TARGET && !check_name_is_free(world, thing, error))) {
        return 0;
    }
    const size_t edges = sil_find_edges(thing, false, NULL);
    // The counts may still include things that have ended. That matters only at a limit.
    sil_thing_counts counts = world->counts;
    if (!sil_count_thing(&counts, thing->type, edges, NULL)) {
        counts = count_again(world);
        if (!sil_count_thing(&counts, thing->type, edges, error)) {
            return 0;
        }
    }
    const sil_thing_handle handle = sil_add_entry(
        world, sil_create_entry(&world->host, thing, SIL_ROLE_OWN, (sil_wind_grid){0}), error);
    world->counts = handle != 0 ? counts : world->counts;
    return handle;
}

static sil_entry *find_entry(const sil_world *world, sil_thing_handle handle) {
    size_t least = 0;
    for (size_t most = world->entry_count; least < most;) {
        const size_t middle = (least + most) / 2;
        if (world->entries[middle]->handle < handle) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    sil_entry *const entry = least < world->entry_count ? world->entries[least] : NULL;
    const bool is_found = entry != NULL && entry->handle == handle && entry->role == SIL_ROLE_OWN &&
                          !sil_is_removed(entry);
    return is_found ? entry : NULL;
}

bool sil_move_entry(sil_world *world, sil_entry *entry, sil_vec2 offset, sil_error *error) {
    const double limit = SIL_MAX_WORLD_NUMBER;
    if (!sil_check_number("offset", (double)offset.x, -limit, limit, error) ||
        !sil_check_number("offset", (double)offset.y, -limit, limit, error)) {
        return false;
    }
    const sil_vec2 to = {fabsf(offset.x) < 1e-18F ? 0 : offset.x,
                         fabsf(offset.y) < 1e-18F ? 0 : offset.y};
    const sil_vec2 last =
        entry->move_count > 0 ? entry->moves[entry->move_count - 1].to : (sil_vec2){0, 0};
    if (to.x == last.x && to.y == last.y) {
        entry->is_moving = false;
        return true;
    }
    sil_thing_move *const moves = reserve_revision(world)
                                      ? sil_make_room(&world->host, entry->moves, entry->move_count,
                                                      &entry->move_capacity, sizeof *moves)
                                      : NULL;
    if (moves == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the world's history");
    }
    entry->moves = moves;
    entry->destination = to;
    entry->is_moving = world->has_changes = true;
    return true;
}

bool sil_world_move(sil_world *world, sil_thing_handle handle, sil_vec2 offset, sil_error *error) {
    sil_entry *const entry = find_entry(world, handle);
    return entry != NULL ? sil_move_entry(world, entry, offset, error)
                         : SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                                       "the world has no thing with handle %" PRIu64, handle);
}

bool sil_remove_entry(sil_world *world, sil_entry *entry) {
    if (!reserve_revision(world)) {
        return false;
    }
    entry->is_leaving = world->has_changes = true;
    return true;
}

bool sil_world_remove(sil_world *world, sil_thing_handle handle, sil_error *error) {
    sil_entry *const entry = find_entry(world, handle);
    if (entry == NULL) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                           "the world has no thing with handle %" PRIu64, handle);
    }
    return sil_remove_entry(world, entry) ||
           SIL_FAIL_MEMORY(error, "out of memory for the world's history");
}

static int64_t time_of(double seconds) {
    return sil_world_counts(fmax(fmin(seconds, 1e10), -1e10));
}

bool sil_world_next_thing(const sil_world *world, double seconds, size_t *cursor,
                          sil_placed_thing *found) {
    const int64_t time = time_of(seconds);
    while (*cursor < world->entry_count) {
        const sil_entry *const entry = world->entries[(*cursor)++];
        if (entry->role == SIL_ROLE_OWN && sil_exists_at(entry, time)) {
            const sil_point offset = sil_offset_at(entry, time);
            *found = (sil_placed_thing){
                &entry->thing, entry->handle, {(float)offset.x, (float)offset.y}};
            return true;
        }
    }
    return false;
}

bool sil_target_at(const sil_world *world, const char *name, int64_t time, sil_vec2 *position) {
    for (const sil_entry *entry = world->first_of_kind[SIL_KIND_TARGET]; entry != NULL;
         entry = entry->next_of_kind) {
        if (sil_exists_at(entry, time) && strcmp(entry->thing.name, name) == 0) {
            const sil_point offset = sil_offset_at(entry, time);
            *position = (sil_vec2){(float)((double)entry->thing.position.x + offset.x),
                                   (float)((double)entry->thing.position.y + offset.y)};
            return true;
        }
    }
    return false;
}

bool sil_world_find_target(const sil_world *world, const char *name, double seconds,
                           sil_vec2 *position) {
    return sil_target_at(world, name, time_of(seconds), position);
}

uint64_t sil_world_get_checksum(const sil_world *world) {
    sil_writer writer = {0};
    sil_put_word(&writer, (uint64_t)world->time);
    for (size_t i = 0; i < world->entry_count; i++) {
        const sil_entry *const entry = world->entries[i];
        if (entry->added_at != SIL_NEVER && entry->removed_at == SIL_NEVER &&
            (entry->period > 0 || entry->own_end > world->time)) {
            const sil_point moved = sil_moved_offset(entry, SIL_NEVER);
            sil_put_word(&writer, entry->hash);
            sil_put_vec2(&writer, (sil_vec2){(float)moved.x, (float)moved.y});
        }
    }
    return sil_writer_checksum(&writer);
}
