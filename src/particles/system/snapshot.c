#include "particles/system/snapshot.h"

#include "core/error.h"
#include "core/wide.h"
#include "particles/desc/validate.h"
#include "particles/system/birth_records.h"

#include <string.h>

static const sil_snapshot_format format = {"SILSYSTM", "system", 2, false};

enum {
    HAS_DESC = 1,
    IS_STOPPED = 2,
    IS_PAUSED = 4,
    HAS_ZERO_SCALE = 8,
    HAS_STOPPED_EMITTING = 16,
    HAS_COUNT = 32,        // Of emitters, if there are several.
    HAS_CONTROLS = 64,     // Unless they are as in a new system.
    HAS_EXTRAS = 128,      // The step's controls and distances.
    HAS_REPLACED = 256,    // The records that the last step wrote over, unless there are none.
    HAS_WORLD_START = 512, // Unless it is 0. A checksum has it only if it moves particles.
    HAS_STYLE = 1024,      // Unless it is the default. Never in a checksum.
    ALL_FLAGS = 2047
};

// Records are saved slot by slot: the columns in use, two floats to a word, and then any birth
// time.
typedef struct packing {
    float *columns[SIL_COLUMN_COUNT + 1];
    int count;
} packing;

static packing packing_of(const sil_records *records) {
    packing used = {.count = 0};
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (records->columns[column] != NULL) {
            used.columns[used.count++] = records->columns[column];
        }
    }
    return used;
}

static void put_records(sil_writer *writer, const sil_records *records) {
    const packing used = packing_of(records);
    for (uint32_t slot = 0; slot < records->count; slot++) {
        for (int i = 0; i < used.count; i += 2) {
            const float second = i + 1 < used.count ? used.columns[i + 1][slot] : 0;
            sil_put_vec2(writer, (sil_vec2){used.columns[i][slot], second});
        }
        if (records->born != NULL) {
            sil_put_double(writer, records->born[slot]);
        }
    }
}

// Reads records that have passed `check_records`.
static void take_records(sil_reader *reader, const sil_records *records) {
    const packing used = packing_of(records);
    for (uint32_t slot = 0; slot < records->count; slot++) {
        for (int i = 0; i < used.count; i += 2) {
            const sil_vec2 pair = sil_take_vec2(reader);
            used.columns[i][slot] = pair.x;
            if (i + 1 < used.count) {
                used.columns[i + 1][slot] = pair.y;
            }
        }
        if (records->born != NULL) {
            records->born[slot] = sil_take_double(reader);
        }
    }
}

static bool is_within(float value, sil_range limits) {
    return value >= limits.min && value <= limits.max;
}

// Reads past the records of `count` births, and fails the reader if a value is impossible.
static void check_records(sil_reader *reader, const sil_desc *desc, uint32_t count) {
    const float largest = (float)SIL_MAX_COORDINATE;
    sil_range limits[SIL_COLUMN_COUNT + 1] = {{0, 0}};
    int used = 0;
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (sil_has_column(sil_record_columns(desc), (sil_column)column)) {
            limits[used++] = column == SIL_COLUMN_SCALE ? (sil_range){0, SIL_MAX_SCALE}
                                                        : (sil_range){-largest, largest};
        }
    }
    const bool has_born = sil_emits_by_distance(desc);
    for (uint32_t slot = 0; (used > 0 || has_born) && slot < count && !reader->failed; slot++) {
        for (int i = 0; i < used; i += 2) {
            const sil_vec2 pair = sil_take_vec2(reader);
            reader->failed |= !is_within(pair.x, limits[i]) || !is_within(pair.y, limits[i + 1]);
        }
        const double born = has_born ? sil_take_double(reader) : 0;
        reader->failed |= !(born >= 0 && born <= SIL_MAX_SECONDS * SIL_CLOCK_RATE);
    }
}

static bool is_untouched(sil_controls controls) {
    return controls.rotation == 0 && controls.scale == 1 && controls.amount == 1;
}

static uint64_t flags_of(const sil_system *system) {
    const bool has_controls =
        !is_untouched(system->controls) || !is_untouched(system->start_controls);
    return (system->track_count > 0 ? HAS_DESC : 0U) | (system->is_stopped ? IS_STOPPED : 0U) |
           (system->is_paused ? IS_PAUSED : 0U) | (system->has_zero_scale ? HAS_ZERO_SCALE : 0U) |
           (system->has_stopped_emitting ? HAS_STOPPED_EMITTING : 0U) |
           (system->track_count > 1 ? HAS_COUNT : 0U) | (has_controls ? HAS_CONTROLS : 0U) |
           (system->uses_extras ? HAS_EXTRAS : 0U);
}

static void put_controls(sil_writer *writer, sil_controls first, sil_controls second) {
    sil_put_vec2(writer, (sil_vec2){first.rotation, second.rotation});
    sil_put_vec2(writer, (sil_vec2){first.scale, second.scale});
    sil_put_vec2(writer, (sil_vec2){first.amount, second.amount});
}

static bool has_style(const sil_style *style) {
    const sil_color tint = style->tint;
    const sil_color to = style->recolor;
    return sil_is_reshaped(style) || style->hides_props || style->opacity != 1 || tint.r != 1 ||
           tint.g != 1 || tint.b != 1 || tint.a != 1 || to.r != 0 || to.g != 0 || to.b != 0 ||
           to.a != 0;
}

static void put_style(sil_writer *writer, const sil_style *style) {
    sil_put_vec2(writer, (sil_vec2){style->recolor.r, style->recolor.g});
    sil_put_vec2(writer, (sil_vec2){style->recolor.b, style->recolor.a});
    sil_put_vec2(writer, (sil_vec2){style->tint.r, style->tint.g});
    sil_put_vec2(writer, (sil_vec2){style->tint.b, style->tint.a});
    sil_put_vec2(writer, (sil_vec2){style->opacity, style->scale});
    sil_put_word(writer, (style->mirror_x ? 1U : 0U) | (style->mirror_y ? 2U : 0U) |
                             (style->hides_props ? 4U : 0U));
}

static void put_emitters(sil_writer *writer, const sil_system *system, sil_saving saving,
                         sil_written_pixels *written) {
    if (system->track_count > 1) {
        sil_put_word(writer, (uint64_t)system->track_count);
    }
    for (int i = 0; i < system->track_count; i++) {
        const sil_desc *const desc = &sil_track_at(system, i)->desc;
        (saving == SIL_FOR_CHECKSUM ? sil_hash_desc : sil_put_desc)(writer, desc);
        if (desc->shape.pixels != NULL) {
            sil_put_pixels(writer, desc->shape.pixels, saving == SIL_FOR_CHECKSUM ? NULL : written);
        }
    }
    for (int i = 0; system->has_stopped_emitting && i < system->track_count; i++) {
        if (sil_track_at(system, i)->link.depth == 0) {
            sil_put_double(writer, sil_track_at(system, i)->plan.schedule.last_birth);
        }
    }
    // A stopped system's records are never read again.
    for (int i = 0; !system->is_stopped && i < system->track_count; i++) {
        put_records(writer, &sil_track_at(system, i)->records);
    }
}

static sil_records replaced_records(const sil_system *system, const sil_track *track) {
    sil_records records = track->replaced;
    records.count = !system->is_stopped && records.count > 0
                        ? sil_count_births(sil_find_record_ranges(system, track).replaced)
                        : 0;
    return records;
}

static bool has_replaced_records(const sil_system *system) {
    bool has = false;
    for (int i = 0; i < system->track_count; i++) {
        has |= replaced_records(system, sil_track_at(system, i)).count > 0;
    }
    return has;
}

static void put_state(sil_writer *writer, const sil_system *system, sil_saving saving,
                      sil_written_pixels *written) {
    const bool has_replaced = saving == SIL_FOR_SNAPSHOT && has_replaced_records(system);
    const bool has_start =
        system->world_start != 0 && (saving == SIL_FOR_SNAPSHOT || system->meets_world);
    const bool is_styled = saving == SIL_FOR_SNAPSHOT && has_style(&system->style);
    const uint64_t flags = flags_of(system) | (has_replaced ? HAS_REPLACED : 0U) |
                           (has_start ? HAS_WORLD_START : 0U) | (is_styled ? HAS_STYLE : 0U);
    sil_put_word(writer, flags);
    if (has_start) {
        sil_put_word(writer, (uint64_t)system->world_start);
    }
    sil_put_word(writer, system->seed);
    sil_put_word(writer, (uint32_t)system->layer | (uint64_t)wf_to_bits(system->z_offset) << 32);
    sil_put_double(writer, system->clock.rate);
    sil_put_double(writer, system->step.previous_time);
    sil_put_double(writer, system->step.time);
    sil_put_vec2(writer, system->step.previous_position);
    sil_put_vec2(writer, system->step.position);
    sil_put_vec2(writer, system->start_position);
    if (flags & HAS_CONTROLS) {
        put_controls(writer, system->start_controls, system->controls);
    }
    if (flags & HAS_EXTRAS) {
        put_controls(writer, system->extras.previous, system->extras.current);
        sil_put_double(writer, system->extras.previous_distance);
        sil_put_double(writer, system->extras.distance);
        sil_put_double(writer, system->last_distance);
    }
    if (is_styled) {
        put_style(writer, &system->style);
    }
    put_emitters(writer, system, saving, written);
    for (int i = 0; has_replaced && i < system->track_count; i++) {
        const sil_records records = replaced_records(system, sil_track_at(system, i));
        sil_put_word(writer, records.count);
        put_records(writer, &records);
    }
}

void sil_put_system(sil_writer *writer, const sil_system *system, sil_saving saving,
                    sil_written_pixels *written) {
    put_state(writer, system, saving, written);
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

static void take_controls(sil_reader *reader, sil_controls *first, sil_controls *second) {
    const sil_vec2 rotations = sil_take_vec2(reader);
    const sil_vec2 scales = sil_take_vec2(reader);
    const sil_vec2 amounts = sil_take_vec2(reader);
    *first = (sil_controls){rotations.x, scales.x, amounts.x};
    *second = (sil_controls){rotations.y, scales.y, amounts.y};
    reader->failed |= !sil_check_controls(*first, NULL) || !sil_check_controls(*second, NULL);
}

static void take_extras(sil_reader *reader, sil_system *system) {
    sil_step_extras *const extras = &system->extras;
    take_controls(reader, &extras->previous, &extras->current);
    extras->previous_distance = sil_take_double(reader);
    extras->distance = sil_take_double(reader);
    system->last_distance = sil_take_double(reader);
    reader->failed |=
        !(extras->previous_distance >= 0 && extras->distance >= extras->previous_distance &&
          isfinite(extras->distance) && system->last_distance >= 0);
}

static sil_color take_color(sil_reader *reader) {
    const sil_vec2 first = sil_take_vec2(reader);
    const sil_vec2 second = sil_take_vec2(reader);
    return (sil_color){first.x, first.y, second.x, second.y};
}

static void take_style(sil_reader *reader, sil_style *style) {
    style->recolor = take_color(reader);
    style->tint = take_color(reader);
    const sil_vec2 factors = sil_take_vec2(reader);
    const uint64_t bits = sil_take_at_most(reader, 7);
    style->opacity = factors.x;
    style->scale = factors.y;
    style->mirror_x = bits & 1;
    style->mirror_y = bits & 2;
    style->hides_props = bits & 4;
    reader->failed |= !sil_check_style(style, NULL);
}

static void take_head(sil_reader *reader, uint64_t flags, sil_system *system) {
    system->is_stopped = flags & IS_STOPPED;
    system->is_paused = flags & IS_PAUSED;
    system->has_zero_scale = flags & HAS_ZERO_SCALE;
    system->has_stopped_emitting = flags & HAS_STOPPED_EMITTING;
    system->world_start = flags & HAS_WORLD_START ? (int64_t)sil_take_word(reader) : 0;
    reader->failed |= fabs((double)system->world_start) > SIL_MAX_SECONDS * SIL_CLOCK_RATE;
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
    if (flags & HAS_CONTROLS) {
        take_controls(reader, &system->start_controls, &system->controls);
    }
    if (flags & HAS_EXTRAS) {
        take_extras(reader, system);
    }
    if (flags & HAS_STYLE) {
        take_style(reader, &system->style);
    }
}

static bool take_effect(sil_reader *reader, uint64_t flags, const sil_host *host,
                        sil_pixel_store *store, sil_saved_system *saved, sil_error *error) {
    sil_effect *const effect = &saved->effect;
    const int count = flags & HAS_COUNT ? (int)sil_take_at_most(reader, SIL_MAX_EMITTERS) : 1;
    effect->count = flags & HAS_DESC && !reader->failed ? count : 0;
    for (int i = 0; i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[i];
        if (!sil_take_desc(reader, desc, error)) {
            return false;
        }
        if (desc->shape.type == SIL_SHAPE_IMAGE) {
            desc->shape.pixels = sil_take_pixels(reader, store, host, error);
            if (desc->shape.pixels == NULL) {
                return false;
            }
        }
    }
    return effect->count == 0 || sil_check_emitters(effect->emitters, count, saved->links, error);
}

static void take_last_birth(sil_reader *reader, sil_schedule *schedule) {
    const double time = sil_take_double(reader);
    const double earliest = schedule->loop > 0 ? -schedule->loop : schedule->delay;
    reader->failed |=
        !(time == -(double)INFINITY || (time >= earliest && time <= schedule->final_birth));
    schedule->last_birth = time;
}

static void take_tail(sil_reader *reader, sil_saved_system *saved) {
    sil_system *const system = &saved->system;
    for (int i = 0; system->has_stopped_emitting && i < saved->effect.count; i++) {
        if (saved->links[i].depth == 0) {
            take_last_birth(reader, &saved->links[i].schedule);
        }
    }
    saved->records = *reader;
    for (int i = 0; !system->is_stopped && i < saved->effect.count; i++) {
        check_records(reader, &saved->effect.emitters[i], saved->links[i].window);
    }
    for (int i = 0; saved->has_replaced && i < saved->effect.count; i++) {
        const sil_desc *const desc = &saved->effect.emitters[i];
        const uint32_t most =
            system->is_stopped ? 0 : sil_replaced_capacity(desc, &saved->links[i]);
        check_records(reader, desc, (uint32_t)sil_take_at_most(reader, most));
    }
    system->clock.anchor_now = sil_take_double(reader);
    system->clock.anchor_elapsed = sil_take_double(reader);
    system->clock.now = sil_take_double(reader);
    reader->failed |= !isfinite(system->clock.anchor_now) || !isfinite(system->clock.now) ||
                      !(fabs(system->clock.anchor_elapsed) <= SIL_MAX_SECONDS);
}

bool sil_take_system(sil_reader *reader, const sil_host *host, sil_pixel_store *store,
                     sil_saved_system *saved, sil_error *error) {
    sil_init_system(&saved->system, &(sil_system_def){.seed = 0});
    const uint64_t flags = sil_take_at_most(reader, ALL_FLAGS);
    take_head(reader, flags, &saved->system);
    if (!take_effect(reader, flags, host, store, saved, error)) {
        return false;
    }
    saved->has_replaced = flags & HAS_REPLACED;
    take_tail(reader, saved);
    return !reader->failed || SIL_FAIL(error, "a system's state is malformed");
}

size_t sil_saved_storage(const sil_saved_system *saved) {
    return sil_storage_needed(saved->effect.emitters, saved->links, saved->effect.count);
}

bool sil_adopt_system(sil_system *system, const sil_saved_system *saved, sil_error *error) {
    if (!sil_adopt_emitters(system, saved->effect.emitters, saved->links, saved->effect.count)) {
        return SIL_FAIL_MEMORY(error, "out of memory for %lu bytes of emitters and birth records",
                               (unsigned long)sil_saved_storage(saved));
    }
    memcpy(system, &saved->system, SIL_STATE_SIZE);
    sil_set_seed(system, system->seed);
    sil_find_idle_rate(system);
    sil_reader records = saved->records;
    for (int i = 0; !system->is_stopped && i < system->track_count; i++) {
        take_records(&records, &sil_track_at(system, i)->records);
    }
    for (int i = 0; saved->has_replaced && i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        track->replaced.count = (uint32_t)sil_take_word(&records);
        take_records(&records, &track->replaced);
        // Unless the count is the one that the step implies, nothing says whose records these are.
        track->replaced.count = replaced_records(system, track).count;
    }
    return true;
}

static void put_content(sil_writer *writer, const void *system) {
    sil_put_system(writer, system, SIL_FOR_SNAPSHOT, &(sil_written_pixels){.count = 0});
}

size_t sil_save_system(const sil_system *system, uint8_t *buffer, size_t capacity) {
    return sil_write_snapshot(&format, put_content, system, buffer, capacity);
}

bool sil_restore_system(sil_system *system, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    sil_saved_system saved;
    sil_pixel_store store = {NULL};
    const bool is_restored = sil_open_snapshot(&format, bytes, size, &content, error) &&
                             sil_take_system(&content, &system->host, &store, &saved, error) &&
                             sil_close_snapshot(&content, error) &&
                             sil_adopt_system(system, &saved, error);
    sil_clear_pixel_store(&store);
    return is_restored;
}

uint64_t sil_get_checksum(const sil_system *system) {
    sil_writer writer = {0};
    put_state(&writer, system, SIL_FOR_CHECKSUM, NULL);
    return sil_writer_checksum(&writer);
}
