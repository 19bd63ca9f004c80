#include "particles/snapshot.h"

#include "core/error.h"
#include "core/wide.h"
#include "particles/desc_words.h"

static const sil_snapshot_format format = {"SILSYSTM", "system", 1};

enum {
    HAS_DESC = 1,
    IS_STOPPED = 2,
    IS_PAUSED = 4,
    HAS_ZERO_SCALE = 8,
    HAS_STOPPED_EMITTING = 16,
    ALL_FLAGS = 31
};

// Those of a stopped system are never read again.
static uint32_t records_worth_saving(const sil_system *system) {
    return system->is_stopped ? 0 : system->records.count;
}

static void put_state(sil_writer *writer, const sil_system *system) {
    sil_put_word(writer, (system->has_desc ? HAS_DESC : 0U) |
                             (system->is_stopped ? IS_STOPPED : 0U) |
                             (system->is_paused ? IS_PAUSED : 0U) |
                             (system->has_zero_scale ? HAS_ZERO_SCALE : 0U) |
                             (system->has_stopped_emitting ? HAS_STOPPED_EMITTING : 0U));
    sil_put_word(writer, system->seed);
    sil_put_word(writer, (uint32_t)system->layer | (uint64_t)wf_to_bits(system->z_offset) << 32);
    sil_put_double(writer, system->clock.rate);
    sil_put_double(writer, system->step.previous_time);
    sil_put_double(writer, system->step.time);
    sil_put_vec2(writer, system->step.previous_position);
    sil_put_vec2(writer, system->step.position);
    sil_put_vec2(writer, system->start_position);
    if (system->has_desc) {
        sil_put_desc(writer, &system->desc);
    }
    if (system->has_stopped_emitting) {
        sil_put_double(writer, system->plan.schedule.last_birth);
    }
    for (uint32_t slot = 0; slot < records_worth_saving(system); slot++) {
        sil_put_vec2(writer, (sil_vec2){system->records.x[slot], system->records.y[slot]});
    }
}

void sil_put_system(sil_writer *writer, const sil_system *system) {
    put_state(writer, system);
    sil_put_double(writer, system->clock.anchor_now);
    sil_put_double(writer, system->clock.anchor_elapsed);
    sil_put_double(writer, system->clock.now);
}

static double take_counts(sil_reader *reader) {
    const double counts = sil_take_double(reader);
    reader->failed |= !(fabs(counts) <= SIL_MAX_SECONDS * SIL_CLOCK_RATE && counts == rint(counts));
    return counts;
}

static sil_vec2 take_position(sil_reader *reader) {
    const sil_vec2 position = sil_take_vec2(reader);
    reader->failed |= !sil_is_coordinate(position);
    return position;
}

static void take_head(sil_reader *reader, sil_system *system) {
    const uint64_t flags = sil_take_at_most(reader, ALL_FLAGS);
    system->has_desc = flags & HAS_DESC;
    system->is_stopped = flags & IS_STOPPED;
    system->is_paused = flags & IS_PAUSED;
    system->has_zero_scale = flags & HAS_ZERO_SCALE;
    system->has_stopped_emitting = flags & HAS_STOPPED_EMITTING;
    system->seed = sil_take_word(reader);
    const uint64_t order = sil_take_word(reader);
    system->layer = (int32_t)(uint32_t)order;
    system->z_offset = wf_from_bits((uint32_t)(order >> 32));
    system->clock.rate = sil_take_double(reader);
    system->step.previous_time = take_counts(reader);
    system->step.time = take_counts(reader);
    system->step.previous_position = take_position(reader);
    system->step.position = take_position(reader);
    system->start_position = take_position(reader);
    reader->failed |= !sil_is_clock_rate(system->clock.rate) ||
                      system->step.previous_time > system->step.time ||
                      (system->step.previous_time < 0 && system->step.time >= 0);
}

static void take_tail(sil_reader *reader, sil_saved_system *saved) {
    sil_system *const system = &saved->system;
    if (system->has_stopped_emitting) {
        const double last_birth = sil_take_double(reader);
        reader->failed |= !(last_birth <= system->plan.schedule.last_birth);
        system->plan.schedule.last_birth = last_birth;
    }
    system->records.count = system->is_world ? system->plan.schedule.slots : 0;
    saved->records = sil_take_words(reader, records_worth_saving(system));
    sil_reader records = saved->records;
    while (records.size > 0 && !records.failed) {
        take_position(&records);
    }
    system->clock.anchor_now = sil_take_double(reader);
    system->clock.anchor_elapsed = sil_take_double(reader);
    system->clock.now = sil_take_double(reader);
    reader->failed |= records.failed || !isfinite(system->clock.anchor_now) ||
                      !isfinite(system->clock.now) ||
                      !(fabs(system->clock.anchor_elapsed) <= SIL_MAX_SECONDS);
}

bool sil_take_system(sil_reader *reader, sil_saved_system *saved, sil_error *error) {
    saved->system = (sil_system){.desc = sil_default_desc()};
    take_head(reader, &saved->system);
    if (saved->system.has_desc && !reader->failed) {
        sil_desc desc;
        if (!sil_take_desc(reader, &desc, error)) {
            return false;
        }
        sil_adopt_desc(&saved->system, &desc);
    }
    take_tail(reader, saved);
    return !reader->failed || SIL_FAIL(error, "a system's state is malformed");
}

bool sil_adopt_system(sil_system *system, const sil_saved_system *saved, sil_error *error) {
    if (!sil_resize_records(&system->records, saved->system.records.count, &system->host)) {
        return SIL_FAIL(error, "out of memory for %lu birth records",
                        (unsigned long)saved->system.records.count);
    }
    sil_system restored = saved->system;
    restored.records = system->records;
    restored.simd = system->simd;
    restored.host = system->host;
    *system = restored;
    sil_find_idle_rate(system);
    sil_reader records = saved->records;
    for (uint32_t slot = 0; slot < records_worth_saving(system); slot++) {
        const sil_vec2 position = sil_take_vec2(&records);
        system->records.x[slot] = position.x;
        system->records.y[slot] = position.y;
    }
    return true;
}

static void put_content(sil_writer *writer, const void *system) {
    sil_put_system(writer, system);
}

size_t sil_save_system(const sil_system *system, uint8_t *buffer, size_t capacity) {
    return sil_write_snapshot(&format, put_content, system, buffer, capacity);
}

bool sil_restore_system(sil_system *system, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    sil_saved_system saved;
    return sil_open_snapshot(&format, bytes, size, &content, error) &&
           sil_take_system(&content, &saved, error) && sil_close_snapshot(&content, error) &&
           sil_adopt_system(system, &saved, error);
}

uint64_t sil_get_checksum(const sil_system *system) {
    sil_writer writer = {0};
    put_state(&writer, system);
    return sil_writer_checksum(&writer);
}
