#include "particles/system/saved_state.h"

#include "core/error.h"
#include "core/wide.h"
#include "particles/system/birth_records.h"

#include <string.h>

_Static_assert(sizeof(sil_saved_head) == 232 && sizeof(sil_saved_root) == 96,
               "a state has the same bytes on every platform");

enum {
    IS_STOPPED = 1,
    IS_PAUSED = 2,
    HAS_ZERO_SCALE = 4,
    HAS_STOPPED_EMITTING = 8,
    HAS_EXTRAS = 16,
    MIRRORS_X = 32,
    MIRRORS_Y = 64,
    HIDES_PROPS = 128,
    ALL_FLAGS = 255
};

#define MOST_COUNTS (SIL_MAX_SECONDS * SIL_CLOCK_RATE)
#define MOST_BIRTHS ((int64_t)1 << 62)

// Whole words.
static size_t records_size(const sil_record_layout *layout, size_t count) {
    return (layout->record_bytes * count + 7) / 8 * 8;
}

// It may be stale, which `sil_find_record_ranges` tells by the count alone. So it is saved as it
// is.
static uint32_t replaced_count(const sil_system *system, const sil_track *root) {
    return system->is_stopped ? 0 : root->replaced.count;
}

size_t sil_state_size(const sil_system *system) {
    size_t size = sizeof(sil_saved_head);
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.depth == 0) {
            size += sizeof(sil_saved_root) +
                    records_size(&track->layout, system->is_stopped ? 0 : track->records.count) +
                    records_size(&track->layout, replaced_count(system, track));
        }
    }
    return size;
}

// A ring's arrays follow each other in memory, as they do in a state.
static void *start_of(const sil_records *ring) {
    void *start = ring->born;
    for (int column = 0; start == NULL && column < SIL_COLUMN_COUNT; column++) {
        start = ring->columns[column];
    }
    return start;
}

static uint8_t *put_ring(const sil_track *root, uint8_t *to) {
    const size_t size = records_size(&root->layout, root->records.count);
    if (size > 0) {
        memset(to + size - 4, 0, 4);
        memcpy(to, start_of(&root->records),
               (size_t)root->layout.record_bytes * root->records.count);
    }
    return to + size;
}

// These are few, so they are copied one by one.
static uint8_t *put_replaced(const sil_track *root, uint32_t count, uint8_t *to) {
    uint8_t *const end = to + records_size(&root->layout, count);
    if (count == 0) {
        return end;
    }
    memset(end - 4, 0, 4);
    const sil_records *const replaced = &root->replaced;
    for (uint32_t i = 0; replaced->born != NULL && i < count; i++, to += sizeof(double)) {
        memcpy(to, replaced->born + i, sizeof(double));
    }
    for (int column = 0; root->layout.columns >> column != 0 && column < SIL_COLUMN_COUNT;
         column++) {
        const float *const values = replaced->columns[column];
        for (uint32_t i = 0; values != NULL && i < count; i++, to += sizeof(float)) {
            memcpy(to, values + i, sizeof(float));
        }
    }
    return end;
}

static uint32_t flags_of(const sil_system *system) {
    return (system->is_stopped ? IS_STOPPED : 0U) | (system->is_paused ? IS_PAUSED : 0U) |
           (system->has_zero_scale ? HAS_ZERO_SCALE : 0U) |
           (system->has_stopped_emitting ? HAS_STOPPED_EMITTING : 0U) |
           (system->uses_extras ? HAS_EXTRAS : 0U) | (system->style.mirror_x ? MIRRORS_X : 0U) |
           (system->style.mirror_y ? MIRRORS_Y : 0U) |
           (system->style.hides_props ? HIDES_PROPS : 0U);
}

uint8_t *sil_put_state(const sil_system *system, uint8_t *to) {
    uint8_t *const start = to;
    to += sizeof(sil_saved_head);
    uint32_t roots = 0;
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.depth > 0) {
            continue;
        }
        const sil_schedule *const schedule = &track->plan.schedule;
        const sil_saved_root saved = {
            track->layout,
            track->records.count > 0
                ? sil_root_births(system, track, system->step.time, system->extras.distance)
                : 0,
            schedule->last_birth < schedule->final_birth ? schedule->last_birth : (double)INFINITY,
            replaced_count(system, track)};
        memcpy(to, &saved, sizeof saved);
        to += sizeof saved;
        if (!system->is_stopped) {
            to = put_replaced(track, track->replaced.count, put_ring(track, to));
        }
        roots++;
    }
    const sil_clock *const clock = &system->clock;
    const sil_style *const style = &system->style;
    const sil_saved_head head = {
        .identity = system->identity,
        .flags = flags_of(system),
        .roots = roots,
        .step = system->step,
        .anchor_now = clock->anchor_now,
        .anchor_elapsed = clock->anchor_elapsed,
        .now = clock->now,
        .rate = clock->rate,
        .start_position = system->start_position,
        .start_controls = system->start_controls,
        .controls = system->controls,
        .extras = system->extras,
        .last_distance = system->last_distance,
        .world_start = system->world_start,
        .seed = system->seed,
        .layer = system->layer,
        .z_offset = system->z_offset,
        .recolor = style->recolor,
        .tint = style->tint,
        .opacity = style->opacity,
        .scale = style->scale,
    };
    memcpy(start, &head, sizeof head);
    return to;
}

// The checks below run for every system of a rollback, so they make no messages and few branches.

static bool is_count(double counts) {
    return fabs(counts) <= MOST_COUNTS && counts == (double)(int64_t)counts;
}

static bool is_share(float value, float most) {
    return value >= 0 && value <= most;
}

static bool is_color(sil_color color) {
    return is_share(color.r, 1) && is_share(color.g, 1) && is_share(color.b, 1) &&
           is_share(color.a, 1);
}

static bool are_controls(sil_controls controls) {
    return fabsf(controls.rotation) <= (float)SIL_MAX_COORDINATE &&
           is_share(controls.scale, SIL_MAX_SCALE) && is_share(controls.amount, 1);
}

static bool is_possible_head(const sil_saved_head *head) {
    const sil_step *const step = &head->step;
    const sil_step_extras *const extras = &head->extras;
    return head->flags <= ALL_FLAGS && head->roots <= SIL_MAX_EMITTERS &&
           is_count(step->previous_time) && is_count(step->time) &&
           step->previous_time <= step->time && (step->previous_time >= 0 || step->time < 0) &&
           sil_is_coordinate(step->previous_position) && sil_is_coordinate(step->position) &&
           sil_is_coordinate(head->start_position) && isfinite(head->anchor_now) &&
           isfinite(head->now) && fabs(head->anchor_elapsed) <= SIL_MAX_SECONDS &&
           sil_is_clock_rate(head->rate) && are_controls(head->start_controls) &&
           are_controls(head->controls) && are_controls(extras->previous) &&
           are_controls(extras->current) && extras->previous_distance >= 0 &&
           extras->distance >= extras->previous_distance && isfinite(extras->distance) &&
           head->last_distance >= 0 && fabs((double)head->world_start) <= MOST_COUNTS &&
           is_color(head->recolor) && is_color(head->tint) && is_share(head->opacity, 1) &&
           is_share(head->scale, SIL_MAX_SCALE);
}

static bool is_possible_root(const sil_saved_root *root) {
    const sil_record_layout *const layout = &root->layout;
    uint32_t bytes = layout->per_unit > 0 ? sizeof(double) : 0;
    for (uint32_t columns = layout->columns; columns != 0; columns &= columns - 1) {
        bytes += sizeof(float);
    }
    const double earliest = layout->loop > 0 ? -layout->loop : layout->delay;
    return layout->columns < 1U << SIL_COLUMN_COUNT && layout->record_bytes == bytes &&
           layout->count <= SIL_MAX_SLOTS && (layout->count > 0) == (bytes > 0) &&
           root->replaced_count <= (layout->period > 0 ? layout->count : 0) && layout->wave > 0 &&
           (layout->loop == 0 || layout->loop_waves > 0) && layout->prewarmed >= 0 &&
           layout->prewarmed <= MOST_BIRTHS && root->births >= 0 && root->births <= MOST_BIRTHS &&
           (isinf(root->cut) || (root->cut >= earliest && fabs(root->cut) <= MOST_COUNTS));
}

// Compares the floats as integers, which compilers turn into vector code.
static bool are_within(const uint8_t *bytes, size_t count, float most, bool may_be_negative) {
    const uint32_t limit = wf_to_bits(most);
    uint32_t beyond = 0;
    uint32_t negative = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, bytes + i * sizeof bits, sizeof bits);
        const uint32_t magnitude = bits & 0x7fffffff;
        beyond |= limit - magnitude;
        negative |= may_be_negative ? 0 : bits & (0 - magnitude);
    }
    return (beyond | negative) >> 31 == 0;
}

static bool are_possible_records(const sil_record_layout *layout, const uint8_t *bytes,
                                 size_t count) {
    bool are_possible = true;
    for (size_t i = 0; layout->per_unit > 0 && i < count; i++, bytes += sizeof(double)) {
        double born;
        memcpy(&born, bytes, sizeof born);
        are_possible &= born >= 0 && born <= MOST_COUNTS;
    }
    const size_t floats = (layout->record_bytes - (layout->per_unit > 0 ? 8 : 0)) / sizeof(float);
    are_possible &= are_within(bytes, floats * count, (float)SIL_MAX_COORDINATE, true);
    if (layout->columns >> SIL_COLUMN_SCALE & 1) {
        const size_t before = sil_columns_before(layout, SIL_COLUMN_SCALE);
        are_possible &= are_within(bytes + before * count * 4, count, SIL_MAX_SCALE, false);
    }
    if (layout->columns >> SIL_COLUMN_KEPT & 1) {
        const size_t before = sil_columns_before(layout, SIL_COLUMN_KEPT);
        are_possible &= are_within(bytes + before * count * 4, count, 1, false);
    }
    return are_possible;
}

static bool check_records(sil_reader *reader, const sil_record_layout *layout, size_t count) {
    const uint8_t *const bytes = sil_take_raw(reader, records_size(layout, count));
    return !reader->failed && (count == 0 || are_possible_records(layout, bytes, count));
}

static bool check_root(sil_reader *reader, bool is_stopped) {
    sil_saved_root root;
    if (!sil_take_struct(reader, &root, sizeof root) || !is_possible_root(&root)) {
        return false;
    }
    return is_stopped ? root.replaced_count == 0
                      : check_records(reader, &root.layout, root.layout.count) &&
                            check_records(reader, &root.layout, (size_t)root.replaced_count);
}

bool sil_check_state(sil_reader *reader, sil_identity identity, sil_error *error) {
    sil_saved_head head;
    bool is_possible = sil_take_struct(reader, &head, sizeof head) && is_possible_head(&head);
    for (uint32_t i = 0; is_possible && i < head.roots; i++) {
        is_possible = check_root(reader, head.flags & IS_STOPPED);
    }
    if (!is_possible) {
        return SIL_FAIL(error, "a system's state is malformed");
    }
    return sil_is_same_effect(head.identity, identity) ||
           SIL_FAIL(error, "the state is of another effect; it holds no descriptors, so the effect "
                           "that was playing must be given first");
}

static void apply_head(sil_system *system, const sil_saved_head *head) {
    system->step = head->step;
    system->clock = (sil_clock){.anchor_now = head->anchor_now,
                                .anchor_elapsed = head->anchor_elapsed,
                                .now = head->now,
                                .rate = head->rate};
    system->is_stopped = head->flags & IS_STOPPED;
    system->is_paused = head->flags & IS_PAUSED;
    system->has_zero_scale = head->flags & HAS_ZERO_SCALE;
    system->has_stopped_emitting = head->flags & HAS_STOPPED_EMITTING;
    system->start_position = head->start_position;
    system->start_controls = head->start_controls;
    system->controls = head->controls;
    system->extras = head->extras;
    if (system->uses_extras && !(head->flags & HAS_EXTRAS)) {
        system->extras.previous = system->extras.current = head->controls;
    }
    system->last_distance = head->last_distance;
    system->world_start = head->world_start;
    system->was_played_without_world = false;
    system->layer = head->layer;
    system->z_offset = head->z_offset;
    system->style = (sil_style){.recolor = head->recolor,
                                .tint = head->tint,
                                .opacity = head->opacity,
                                .scale = head->scale,
                                .mirror_x = head->flags & MIRRORS_X,
                                .mirror_y = head->flags & MIRRORS_Y,
                                .hides_props = head->flags & HIDES_PROPS};
    if (system->seed != head->seed) {
        sil_set_seed(system, head->seed);
    }
    sil_find_idle_rate(system);
}

void sil_limit_births(sil_system *system, sil_track *root, double limit) {
    sil_schedule *const schedule = &root->plan.schedule;
    schedule->last_birth = schedule->final_birth;
    if (isinf(schedule->final_birth)) {
        schedule->last_birth = sil_last_birth_by(root, limit);
        system->has_stopped_emitting = true;
    }
}

// Fails if the saved ring holds other births, as it may after an edit of the duration.
static bool apply_root(sil_system *system, sil_track *root, const sil_root_reading *from,
                       double limit) {
    sil_schedule *const schedule = &root->plan.schedule;
    const double cut = system->has_stopped_emitting ? from->saved.cut : (double)INFINITY;
    schedule->last_birth = cut < schedule->final_birth ? cut : schedule->final_birth;
    if (sil_is_only_limited(system, limit)) {
        sil_limit_births(system, root, limit);
    }
    sil_records *const replaced = &root->replaced;
    replaced->count = (uint32_t)from->saved.replaced_count;
    if (system->is_stopped || root->records.count == 0) {
        return true;
    }
    if (from->saved.births !=
        sil_root_births(system, root, system->step.time, system->extras.distance)) {
        return false;
    }
    memcpy(start_of(&root->records), from->records,
           (size_t)root->layout.record_bytes * root->records.count);
    const uint8_t *at = from->replaced;
    const uint32_t count = replaced->count;
    for (uint32_t i = 0; replaced->born != NULL && i < count; i++, at += sizeof(double)) {
        memcpy(replaced->born + i, at, sizeof(double));
    }
    for (int column = 0; root->layout.columns >> column != 0 && column < SIL_COLUMN_COUNT;
         column++) {
        float *const values = replaced->columns[column];
        for (uint32_t i = 0; values != NULL && i < count; i++, at += sizeof(float)) {
            memcpy(values + i, at, sizeof(float));
        }
    }
    return true;
}

static bool is_same_layout(const sil_record_layout *a, const sil_record_layout *b) {
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

const uint8_t *sil_apply_state(sil_system *system, const uint8_t *bytes, double limit) {
    sil_saved_head head;
    memcpy(&head, bytes, sizeof head);
    bytes += sizeof head;
    apply_head(system, &head);
    sil_root_reading roots[SIL_MAX_EMITTERS];
    const int count = (int)head.roots;
    for (int i = 0; i < count; i++) {
        sil_saved_root *const saved = &roots[i].saved;
        memcpy(saved, bytes, sizeof *saved);
        roots[i].records = bytes + sizeof *saved;
        roots[i].replaced =
            roots[i].records +
            records_size(&saved->layout, system->is_stopped ? 0 : saved->layout.count);
        bytes = roots[i].replaced + records_size(&saved->layout, (size_t)saved->replaced_count);
    }
    int fitting = 0;
    bool fits = true;
    for (int i = 0; fits && i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        if (track->link.depth == 0) {
            fits = fitting < count &&
                   is_same_layout(&track->layout, &roots[fitting].saved.layout) &&
                   apply_root(system, track, &roots[fitting], limit);
            fitting++;
        }
    }
    if (!fits) {
        sil_convert_roots(system, roots, count, limit);
    }
    return bytes;
}

static const sil_snapshot_format format = {"SILSTATE", "system's state", 1, true};

size_t sil_save_system_state(const sil_system *system, uint8_t *buffer, size_t capacity) {
    const size_t size = sil_state_size(system) + SIL_FRAME_SIZE;
    if (size <= capacity) {
        sil_put_state(system, buffer + SIL_FRAME_HEAD_SIZE);
        sil_seal_snapshot(&format, buffer, size);
    }
    return size;
}

bool sil_restore_system_state(sil_system *system, const uint8_t *bytes, size_t size,
                              sil_error *error) {
    sil_reader content;
    if (!sil_open_snapshot(&format, bytes, size, &content, error)) {
        return false;
    }
    const uint8_t *const state = content.bytes;
    if (!sil_check_state(&content, system->identity, error) ||
        !sil_close_snapshot(&content, error)) {
        return false;
    }
    sil_apply_state(system, state, (double)INFINITY);
    return true;
}
