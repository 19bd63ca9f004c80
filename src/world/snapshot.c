// Saving and restoring a world. A snapshot is read into a new world, so a bad one changes nothing.
#include "core/host.h"
#include "world/state.h"

static const sil_snapshot_format format = {"SILWORLD", "world", 1, false};

enum { MOVE_WORDS = 7, REVISION_WORDS = 4, MOST_GRID_SIDE = 1 << 26 };

enum { HAS_VARYING_WIND = 1, HAS_LIFE_GAINED = 2, ALL_FLAGS = 3 };

static void put_grid(sil_writer *writer, const sil_wind_grid *grid) {
    sil_put_word(writer, (uint64_t)grid->columns);
    if (grid->columns == 0) {
        return;
    }
    sil_put_word(writer, (uint64_t)grid->rows);
    sil_put_double(writer, grid->spacing);
    sil_put_word(writer, grid->is_bent);
    for (size_t i = 0, count = sil_count_grid_speeds(grid); i < count; i += 2) {
        sil_put_vec2(writer, (sil_vec2){grid->speeds[i], i + 1 < count ? grid->speeds[i + 1] : 0});
    }
}

static void put_entry(sil_writer *writer, const sil_entry *entry) {
    sil_put_word(writer, (uint64_t)entry->role);
    put_grid(writer, &entry->grid);
    sil_put_thing(writer, &entry->thing);
    sil_put_word(writer, entry->handle);
    sil_put_word(writer, (uint64_t)entry->added_at);
    sil_put_word(writer, (uint64_t)entry->removed_at);
    sil_put_word(writer, (uint64_t)entry->first);
    sil_put_word(writer, (uint64_t)entry->end);
    sil_put_word(writer, entry->is_moving + 2U * entry->is_leaving);
    if (entry->is_moving) {
        sil_put_vec2(writer, entry->destination);
    }
    sil_put_word(writer, entry->move_count);
    for (size_t i = 0; i < entry->move_count; i++) {
        const sil_thing_move *const move = &entry->moves[i];
        sil_put_word(writer, (uint64_t)move->made_at);
        sil_put_word(writer, (uint64_t)move->start);
        sil_put_word(writer, (uint64_t)move->end);
        sil_put_vec2(writer, move->from);
        sil_put_vec2(writer, move->to);
        sil_put_word(writer, move->travel.x);
        sil_put_word(writer, move->travel.y);
    }
}

void sil_put_world(sil_writer *writer, const sil_world *world) {
    sil_put_double(writer, world->anchor_now);
    sil_put_double(writer, world->rate);
    sil_put_double(writer, world->now);
    const int64_t times[] = {world->anchor_time, world->time,    world->began,
                             world->forgotten,   world->history, world->life};
    for (size_t i = 0; i < SIL_COUNT_OF(times); i++) {
        sil_put_word(writer, (uint64_t)times[i]);
    }
    sil_put_word(writer, (world->has_varying_wind ? HAS_VARYING_WIND : 0U) |
                             (world->life_gained > 0 ? HAS_LIFE_GAINED : 0U));
    if (world->life_gained > 0) {
        sil_put_word(writer, (uint64_t)world->life_gained);
    }
    sil_put_word(writer, world->next_handle);
    sil_put_word(writer, world->revision_count);
    for (size_t i = 0; i < world->revision_count; i++) {
        sil_put_word(writer, (uint64_t)world->revisions[i].made_at);
        sil_put_word(writer, (uint64_t)world->revisions[i].first_step);
        sil_put_word(writer, world->revisions[i].hash);
        sil_put_word(writer, world->revisions[i].next_handle);
    }
    sil_put_word(writer, world->entry_count);
    for (size_t i = 0; i < world->entry_count; i++) {
        put_entry(writer, world->entries[i]);
    }
}

static int64_t take_between(sil_reader *reader, int64_t least, int64_t most) {
    const int64_t value = (int64_t)sil_take_word(reader);
    reader->failed |= value < least || value > most;
    return reader->failed ? 0 : value;
}

static int64_t take_time(sil_reader *reader) {
    return take_between(reader, -SIL_NEVER, SIL_NEVER);
}

static sil_vec2 take_offset(sil_reader *reader) {
    const sil_vec2 offset = sil_take_vec2(reader);
    const float limit = (float)SIL_MAX_WORLD_NUMBER;
    reader->failed |= !(fabsf(offset.x) <= limit && fabsf(offset.y) <= limit);
    return offset;
}

// `speeds` is left where the grid's speeds start.
static sil_wind_grid take_grid(sil_reader *reader, sil_reader *speeds) {
    sil_wind_grid grid = {.columns = (int32_t)sil_take_at_most(reader, MOST_GRID_SIDE)};
    if (grid.columns > 0) {
        grid.rows = (int32_t)take_between(reader, 1, MOST_GRID_SIDE / grid.columns);
        grid.spacing = sil_take_double(reader);
        grid.is_bent = sil_take_bool(reader);
        reader->failed |= !(grid.spacing >= 1e-30 && grid.spacing <= 1e30);
    }
    *speeds = sil_take_words(reader, (sil_count_grid_speeds(&grid) + 1) / 2);
    return grid;
}

static void take_speeds(sil_reader speeds, sil_entry *wind) {
    for (size_t i = 0, count = sil_count_grid_speeds(&wind->grid); i < count; i += 2) {
        const sil_vec2 pair = sil_take_vec2(&speeds);
        wind->grid.speeds[i] = pair.x;
        wind->grid.speeds[i + 1] = pair.y;
    }
    sil_finish_grid(wind);
}

// Fails only when out of memory. What is malformed fails the reader.
static bool take_past(sil_reader *reader, const sil_host *host, sil_entry *entry) {
    entry->added_at = take_time(reader);
    entry->removed_at = take_time(reader);
    entry->first = take_time(reader);
    entry->end = take_time(reader);
    const uint64_t waiting = sil_take_at_most(reader, 3);
    entry->is_moving = waiting & 1;
    entry->is_leaving = waiting >> 1;
    entry->destination = entry->is_moving ? take_offset(reader) : (sil_vec2){0, 0};
    const size_t count = (size_t)sil_take_at_most(reader, reader->size / 8 / MOVE_WORDS);
    entry->move_capacity = count + entry->is_moving;
    if (entry->move_capacity > 0 &&
        (entry->moves = sil_allocate(host, entry->move_capacity, sizeof *entry->moves)) == NULL) {
        return false;
    }
    for (int64_t earliest = -SIL_NEVER; entry->move_count < count; entry->move_count++) {
        sil_thing_move *const move = &entry->moves[entry->move_count];
        move->made_at = take_time(reader);
        move->start = earliest = take_between(reader, earliest, SIL_NEVER);
        move->end = take_between(reader, earliest, SIL_NEVER);
        move->from = take_offset(reader);
        move->to = take_offset(reader);
        move->travel.x = sil_take_word(reader);
        move->travel.y = sil_take_word(reader);
    }
    sil_find_offsets(entry);
    return true;
}

static bool take_entry(sil_reader *reader, sil_world *world, sil_error *error) {
    const sil_role role = (sil_role)sil_take_at_most(reader, SIL_ROLE_COUNT - 1);
    sil_reader speeds;
    const sil_wind_grid grid = take_grid(reader, &speeds);
    sil_thing thing;
    void *arrays = NULL;
    const bool is_valid = sil_take_thing(reader, &world->host, &thing, &arrays, error);
    sil_entry *const entry = is_valid ? sil_create_entry(&world->host, &thing, role, grid) : NULL;
    sil_release(&world->host, arrays);
    if (!is_valid) {
        return false;
    }
    const sil_thing_handle handle = sil_take_at_most(reader, INT64_MAX);
    reader->failed |= handle < world->next_handle;
    world->next_handle = reader->failed ? world->next_handle : handle;
    if (sil_add_entry(world, entry, error) == 0) {
        return false;
    }
    if (grid.columns > 0) {
        take_speeds(speeds, entry);
        reader->failed |= !((double)entry->grid.top_speed <= SIL_MAX_WORLD_NUMBER);
    }
    return take_past(reader, &world->host, entry) ||
           SIL_FAIL_MEMORY(error, "out of memory for the world's history");
}

static void take_clock(sil_reader *reader, sil_world *world) {
    const int64_t latest = sil_world_counts(1e10);
    world->anchor_now = sil_take_double(reader);
    world->rate = sil_take_double(reader);
    world->now = sil_take_double(reader);
    reader->failed |= !isfinite(world->anchor_now) || !isfinite(world->now) ||
                      !(world->rate == 0 || (world->rate >= 1e-6 && world->rate <= 1e6));
    world->anchor_time = take_between(reader, -latest, latest);
    world->time = take_between(reader, -latest, latest);
    world->began = take_time(reader);
    world->forgotten = take_time(reader);
    world->history = take_between(reader, 0, sil_world_counts(3600));
    world->life = take_between(reader, 0, sil_world_counts(SIL_MAX_WORLD_SECONDS));
}

static bool take_revisions(sil_reader *reader, sil_world *world, sil_error *error) {
    const size_t count = (size_t)sil_take_at_most(reader, reader->size / 8 / REVISION_WORDS);
    world->revisions = sil_allocate(&world->host, count + 1, sizeof *world->revisions);
    if (world->revisions == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the world's history");
    }
    world->revision_capacity = count + 1;
    for (; world->revision_count < count; world->revision_count++) {
        sil_revision *const revision = &world->revisions[world->revision_count];
        revision->made_at = take_time(reader);
        revision->first_step = take_time(reader);
        revision->hash = sil_take_word(reader);
        revision->next_handle = sil_take_at_most(reader, INT64_MAX);
    }
    return true;
}

static bool take_content(sil_reader *reader, sil_world *world, sil_error *error) {
    take_clock(reader, world);
    const uint64_t flags = sil_take_at_most(reader, ALL_FLAGS);
    world->has_varying_wind = flags & HAS_VARYING_WIND;
    world->life_gained = flags & HAS_LIFE_GAINED ? take_between(reader, 1, world->life) : 0;
    const sil_thing_handle next_handle = sil_take_at_most(reader, INT64_MAX);
    if (!take_revisions(reader, world, error)) {
        return false;
    }
    const size_t count = (size_t)sil_take_at_most(reader, reader->size);
    bool has_changes = false;
    for (size_t i = 0; i < count && !reader->failed; i++) {
        if (!take_entry(reader, world, error)) {
            return false;
        }
        const sil_entry *const entry = world->entries[i];
        has_changes |= entry->added_at == SIL_NEVER || entry->is_moving || entry->is_leaving;
    }
    if (reader->failed || next_handle < world->next_handle) {
        return SIL_FAIL(error, "the world's state is malformed");
    }
    world->next_handle = next_handle;
    world->has_changes = has_changes;
    sil_arrange_world(world, true);
    return true;
}

sil_world *sil_take_world(sil_reader *reader, const sil_host *host, sil_error *error) {
    sil_world *const world = sil_create_world(&(sil_world_def){.host = *host});
    if (world == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for a world");
    } else if (!take_content(reader, world, error)) {
        sil_destroy_world(world);
        return NULL;
    }
    return world;
}

void sil_adopt_world(sil_world *world, sil_world *saved) {
    const sil_world replaced = *world;
    *world = *saved;
    *saved = replaced;
    // The systems that stay in it need as much as before.
    sil_remember_counts(world, replaced.life);
    sil_destroy_world(saved);
}

static void put_content(sil_writer *writer, const void *world) {
    sil_put_world(writer, world);
}

size_t sil_save_world(const sil_world *world, uint8_t *buffer, size_t capacity) {
    return sil_write_snapshot(&format, put_content, world, buffer, capacity);
}

bool sil_restore_world(sil_world *world, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    if (!sil_open_snapshot(&format, bytes, size, &content, error)) {
        return false;
    }
    sil_world *const saved = sil_take_world(&content, &world->host, error);
    if (saved == NULL || !sil_close_snapshot(&content, error)) {
        sil_destroy_world(saved);
        return false;
    }
    sil_adopt_world(world, saved);
    return true;
}
