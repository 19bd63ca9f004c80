#include "particles/system/birth_records.h"

#include "core/hash.h"
#include "core/wide_math.h"

#include <string.h>

enum { FEW_RECORDS = 3, FEW_WAVES = 3 };

uint32_t sil_record_columns(const sil_desc *desc) {
    if (sil_is_child(desc)) {
        return 0;
    }
    // A trail at a rate tells a teleport from a fast move by the emitter's speed.
    const bool moves = desc->inherit.velocity != 0 || (desc->trail && !sil_emits_by_distance(desc));
    return (sil_is_in_world(desc) ? 1U << SIL_COLUMN_X | 1U << SIL_COLUMN_Y : 0) |
           (desc->inherit.rotation ? 1U << SIL_COLUMN_ROTATION : 0) |
           (desc->inherit.scale ? 1U << SIL_COLUMN_SCALE : 0) |
           (moves ? 1U << SIL_COLUMN_VX | 1U << SIL_COLUMN_VY : 0) |
           (desc->inherit.amount ? 1U << SIL_COLUMN_KEPT : 0);
}

size_t sil_record_bytes(const sil_desc *desc) {
    size_t bytes = sil_emits_by_distance(desc) ? sizeof(double) : 0;
    for (uint32_t columns = sil_record_columns(desc); columns != 0; columns &= columns - 1) {
        bytes += sizeof(float);
    }
    return bytes;
}

// Birth n is kept if the fraction of n times the golden ratio is below `amount`. Those fractions
// spread evenly, so any amount thins without clumps or gaps. Birth 0 is the last to be dropped, and
// the seed does not change how many are kept. A trail needs all its points, and fades instead.
float sil_kept_value(const sil_track *root, int64_t birth, float amount) {
    if (root->desc.prop || root->desc.trail) {
        return root->desc.prop ? 1 : sil_significant(amount);
    }
    const uint64_t turn = (uint64_t)sil_birth_in_loop(&root->plan.schedule, birth) * SIL_GOLDEN_64;
    return (float)(turn >> 40) * 0x1p-24F < amount ? 1 : 0;
}

float sil_speed_between(float from, float to, double counts) {
    const double speed = ((double)to - (double)from) * SIL_CLOCK_RATE / (counts > 1 ? counts : 1);
    const double fastest = SIL_MAX_COORDINATE;
    return sil_significant((float)(speed < -fastest  ? -fastest
                                   : speed < fastest ? speed
                                                     : fastest));
}

static sil_vec2 velocity_in(const sil_step *step) {
    const double counts = step->time - step->previous_time;
    return (sil_vec2){sil_speed_between(step->previous_position.x, step->position.x, counts),
                      sil_speed_between(step->previous_position.y, step->position.y, counts)};
}

// A control over a move: its value at the end, and what that differs by at the start.
typedef struct control_line {
    double end, change;
} control_line;

static control_line rotation_in(const sil_move *move) {
    const sil_controls from = move->extras.previous;
    const sil_controls to = move->extras.current;
    const float turn =
        wf_wrap_degrees(wf_wrap_degrees(from.rotation) - wf_wrap_degrees(to.rotation));
    return (control_line){(double)wf_wrap_degrees(to.rotation), (double)turn};
}

static control_line scale_in(const sil_move *move) {
    const double end = (double)move->extras.current.scale;
    return (control_line){end, (double)move->extras.previous.scale - end};
}

static float control_back(control_line line, double back) {
    return sil_significant((float)(line.end + line.change * back));
}

// Where a birth lies in the move: 0 at its end and 1 at its start.
static inline double place_birth(const sil_track *root, const sil_move *move, int64_t birth) {
    const sil_step *const step = &move->step;
    if (!sil_emits_by_distance(&root->desc)) {
        return (step->time - sil_capture_time(&root->plan.schedule, birth)) /
               (step->time - step->previous_time);
    }
    const double beyond = move->extras.distance - (double)(birth + 1) / root->desc.emission.rate;
    const double back = beyond / (move->extras.distance - move->extras.previous_distance);
    return back > 1 ? 1 : back > 0 ? back : 0;
}

static double time_back(const sil_step *step, double back) {
    const double time = rint(step->time - (step->time - step->previous_time) * back);
    return time > step->previous_time + 1 ? time : step->previous_time + 1;
}

double sil_birth_time_in(const sil_track *root, const sil_move *move, int64_t birth) {
    return time_back(&move->step, place_birth(root, move, birth));
}

// Works out the columns that the root has, for births of `move`. They go to `index` and onwards,
// round the ring of `to`.
static void write_records(const sil_records *to, uint32_t index, const sil_track *root,
                          const sil_move *move, sil_births births) {
    const uint32_t has = root->layout.columns;
    const sil_vec2 velocity =
        sil_has_column(has, SIL_COLUMN_VX) ? velocity_in(&move->step) : (sil_vec2){0, 0};
    const control_line rotation =
        sil_has_column(has, SIL_COLUMN_ROTATION) ? rotation_in(move) : (control_line){0, 0};
    const control_line scale = scale_in(move);
    const sil_step step = move->step; // A copy, which no store to a column can change.
    for (int64_t birth = births.first; birth < births.end; birth++) {
        const double back = place_birth(root, move, birth);
        if (sil_has_column(has, SIL_COLUMN_X)) {
            const sil_vec2 position = sil_emitter_back(&step, back);
            to->columns[SIL_COLUMN_X][index] = position.x;
            to->columns[SIL_COLUMN_Y][index] = position.y;
        }
        if (sil_has_column(has, SIL_COLUMN_ROTATION)) {
            to->columns[SIL_COLUMN_ROTATION][index] = control_back(rotation, back);
        }
        if (sil_has_column(has, SIL_COLUMN_SCALE)) {
            to->columns[SIL_COLUMN_SCALE][index] = control_back(scale, back);
        }
        if (sil_has_column(has, SIL_COLUMN_VX)) {
            to->columns[SIL_COLUMN_VX][index] = velocity.x;
            to->columns[SIL_COLUMN_VY][index] = velocity.y;
        }
        if (sil_has_column(has, SIL_COLUMN_KEPT)) {
            to->columns[SIL_COLUMN_KEPT][index] =
                sil_kept_value(root, birth, move->extras.current.amount);
        }
        if (to->born != NULL) {
            to->born[index] = time_back(&step, back);
        }
        index = index + 1 < to->count ? index + 1 : 0;
    }
}

static void fill_column(const sil_records *records, sil_column column, float value) {
    float *const values = records->columns[column];
    for (uint32_t slot = 0, count = values != NULL ? records->count : 0; slot < count; slot++) {
        values[slot] = value;
    }
}

void sil_fill_track(const sil_system *system, const sil_track *track, const sil_move *still) {
    const sil_records *const records = &track->records;
    if (records->count == 0) {
        return;
    }
    const sil_vec2 velocity = velocity_in(&still->step);
    fill_column(records, SIL_COLUMN_X, still->step.position.x);
    fill_column(records, SIL_COLUMN_Y, still->step.position.y);
    fill_column(records, SIL_COLUMN_ROTATION, control_back(rotation_in(still), 0));
    fill_column(records, SIL_COLUMN_SCALE, control_back(scale_in(still), 0));
    fill_column(records, SIL_COLUMN_VX, velocity.x);
    fill_column(records, SIL_COLUMN_VY, velocity.y);
    fill_column(records, SIL_COLUMN_KEPT, 0);
    if (records->born != NULL) {
        memset(records->born, 0, records->count * sizeof *records->born);
    }
    if (records->columns[SIL_COLUMN_KEPT] != NULL) {
        const sil_births births =
            sil_latest_births(sil_births_after(system, track, still), records->count);
        for (int64_t birth = births.first; birth < births.end; birth++) {
            records->columns[SIL_COLUMN_KEPT][birth % records->count] =
                sil_kept_value(track, birth, still->extras.current.amount);
        }
    }
}

void sil_fill_records(sil_system *system, const sil_move *still) {
    for (int i = 0; system->has_records && i < system->track_count; i++) {
        sil_fill_track(system, sil_track_at(system, i), still);
    }
}

// The fast path for a basic emitter, which records only positions and has one birth a wave.
static void capture_positions(const sil_track *root, sil_step step, uint32_t slot,
                              sil_births births) {
    const sil_records records = root->records;
    const int64_t prewarmed = root->plan.schedule.prewarmed;
    const double period = root->plan.schedule.period;
    for (int64_t birth = births.first; birth < births.end; birth++) {
        const sil_vec2 position = sil_emitter_at(&step, rint((double)(birth - prewarmed) * period));
        records.columns[SIL_COLUMN_X][slot] = position.x;
        records.columns[SIL_COLUMN_Y][slot] = position.y;
        slot = slot + 1 < records.count ? slot + 1 : 0;
    }
}

// `slot` is that of the first birth.
static void capture(const sil_track *root, const sil_move *move, uint32_t slot, sil_births births) {
    if (root->is_rich) {
        write_records(&root->records, slot, root, move, births);
    } else {
        capture_positions(root, move->step, slot, births);
    }
}

int64_t sil_capture_births(const sil_system *system, const sil_track *root, const sil_move *move,
                           int64_t first) {
    const uint32_t slots = root->records.count;
    sil_births kept = sil_latest_births(sil_births_after(system, root, move), slots);
    kept.first = first > kept.first ? first : kept.first;
    capture(root, move, (uint32_t)(kept.first % slots), kept);
    return kept.end;
}

// Copies `count` records that do not wrap round the end of either side.
static void copy_records(const sil_records *to, uint32_t to_index, const sil_records *from,
                         uint32_t from_index, uint32_t count) {
    if (count == 0) {
        return;
    }
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (from->columns[column] != NULL) {
            memcpy(to->columns[column] + to_index, from->columns[column] + from_index,
                   count * sizeof(float));
        }
    }
    if (from->born != NULL) {
        memcpy(to->born + to_index, from->born + from_index, count * sizeof(double));
    }
}

static void copy_from_ring(const sil_records *to, uint32_t to_index, const sil_records *ring,
                           sil_births births) {
    const uint32_t count = sil_count_births(births);
    const uint32_t slot = (uint32_t)(births.first % ring->count);
    const uint32_t before_end = ring->count - slot < count ? ring->count - slot : count;
    copy_records(to, to_index, ring, slot, before_end);
    copy_records(to, to_index + before_end, ring, 0, count - before_end);
}

// For a step that takes a ring from `before` births to `after`.
static sil_record_ranges ranges_between(int64_t before, int64_t after, uint32_t slots) {
    const sil_births old = sil_latest_births(before, slots);
    const sil_births held = sil_latest_births(after, slots);
    const int64_t replaced_end = old.end < held.first ? old.end : held.first;
    return (sil_record_ranges){{old.first, replaced_end}, {replaced_end, held.first}, held};
}

// Assumes that `root->replaced` holds every record that `move` wrote over.
static sil_record_ranges ranges_after(const sil_system *system, const sil_track *root,
                                      const sil_move *move) {
    return ranges_between(sil_births_before(system, root, move),
                          sil_births_after(system, root, move), root->records.count);
}

// Makes `counted` hold for `time`, if it can. Walking on by a few waves costs less than counting
// from the start.
static void count_births(sil_track *root, double time) {
    const sil_schedule *const schedule = &root->plan.schedule;
    sil_birth_count *const counted = &root->counted;
    if (sil_is_counted(root, time) || time > schedule->last_birth ||
        sil_emits_by_distance(&root->desc) || time < sil_opening_time(schedule)) {
        return;
    }
    const bool is_near = counted->births > 0 && time >= counted->until &&
                         time - counted->until < FEW_WAVES * schedule->period;
    int64_t births = is_near ? counted->births + schedule->wave : sil_births_by(schedule, time);
    double next = schedule->period > 0 ? sil_birth_time(schedule, births) : (double)INFINITY;
    while (next <= time) {
        births += schedule->wave;
        next = sil_birth_time(schedule, births);
    }
    *counted = (sil_birth_count){time, next, births};
}

// Copies the records that `count` births are about to write over, from `slot` on. For a few, this
// costs less than a `memcpy` for each column.
static void keep_few_replaced(const sil_track *root, uint32_t slot, uint32_t count) {
    const sil_records *const ring = &root->records;
    for (uint32_t i = 0; i < count; i++) {
        for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
            if (ring->columns[column] != NULL) {
                root->replaced.columns[column][i] = ring->columns[column][slot];
            }
        }
        if (ring->born != NULL) {
            root->replaced.born[i] = ring->born[slot];
        }
        slot = slot + 1 < ring->count ? slot + 1 : 0;
    }
}

void sil_capture_step(const sil_system *system, sil_track *root, const sil_move *move) {
    const int64_t before = sil_births_before(system, root, move);
    count_births(root, move->step.time);
    const int64_t after = sil_births_after(system, root, move);
    if (after == before) {
        root->replaced.count = 0;
        return;
    }
    const uint32_t slots = root->records.count;
    const sil_record_ranges ranges = ranges_between(before, after, slots);
    const sil_births born = sil_common_births(ranges.held, (sil_births){before, after});
    const uint32_t slot = (uint32_t)(born.first % slots);
    root->replaced.count = sil_count_births(ranges.replaced);
    if (ranges.replaced.first + slots == born.first && root->replaced.count <= FEW_RECORDS) {
        keep_few_replaced(root, slot, root->replaced.count);
    } else {
        copy_from_ring(&root->replaced, 0, &root->records, ranges.replaced);
    }
    capture(root, move, slot, born);
}

void sil_capture_last_step(sil_system *system) {
    const sil_move move = sil_last_move(system);
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        if (track->records.count > 0) {
            sil_capture_step(system, track, &move);
        }
    }
}

sil_record_ranges sil_find_record_ranges(const sil_system *system, const sil_track *root) {
    const sil_move move = sil_last_move(system);
    sil_record_ranges ranges = ranges_after(system, root, &move);
    if (sil_count_births(ranges.replaced) != root->replaced.count) {
        ranges.replaced.first = ranges.replaced.end;
    }
    return ranges;
}

int64_t sil_births_within_step(const sil_system *system, const sil_track *root, double time) {
    if (!sil_emits_by_distance(&root->desc)) {
        return sil_births_by(&root->plan.schedule, time);
    }
    // Bisection, since a jump may bring very many births in each count of the clock.
    const sil_move move = sil_last_move(system);
    int64_t least = sil_births_before(system, root, &move);
    int64_t most = sil_births_after(system, root, &move);
    while (least < most) {
        const int64_t middle = least + (most - least) / 2;
        if (sil_birth_time_in(root, &move, middle) <= time) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return least;
}

void sil_read_records(const sil_system *system, const sil_track *root, sil_births births,
                      sil_record_block *block) {
    sil_records copy = {.born = root->records.born != NULL ? block->born : NULL,
                        .count = SIL_BLOCK_SIZE};
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        copy.columns[column] = block->columns[column];
    }
    const sil_move move = sil_last_move(system);
    const int64_t first_held = sil_births_after(system, root, &move) - root->records.count;
    int64_t birth = births.first;
    if (birth < first_held) {
        const sil_record_ranges ranges = ranges_after(system, root, &move);
        const sil_births replaced = sil_common_births(births, ranges.replaced);
        copy_records(&copy, 0, &root->replaced, (uint32_t)(birth - ranges.replaced.first),
                     sil_count_births(replaced));
        const sil_births passing =
            sil_common_births(births, (sil_births){replaced.end, first_held});
        write_records(&copy, (uint32_t)(passing.first - births.first), root, &move, passing);
        birth = passing.end;
    }
    copy_from_ring(&copy, (uint32_t)(birth - births.first), &root->records,
                   (sil_births){birth, births.end});
}

void sil_gather_records(const sil_system *system, const sil_track *root, int64_t first,
                        const uint32_t *offsets, int count, sil_record_block *block) {
    const sil_records *const ring = &root->records;
    const sil_move move = sil_last_move(system);
    const int64_t first_held = sil_births_after(system, root, &move) - ring->count;
    int held = 0;
    while (held < count && first + offsets[held] < first_held) {
        held++;
    }
    // Records that have left the ring are read into the block's start, so the last goes first.
    for (int i = held - 1; i >= 0; i--) {
        const int64_t birth = first + offsets[i];
        sil_read_records(system, root, (sil_births){birth, birth + 1}, block);
        for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
            if (ring->columns[column] != NULL) {
                block->columns[column][i] = block->columns[column][0];
            }
        }
        if (ring->born != NULL) {
            block->born[i] = block->born[0];
        }
    }
    uint32_t slots[SIL_BLOCK_SIZE];
    const uint32_t base = held < count ? (uint32_t)((first + offsets[held]) % ring->count) : 0;
    for (int i = held; i < count; i++) {
        const uint32_t slot = base + (offsets[i] - offsets[held]);
        slots[i] = slot < ring->count ? slot : slot - ring->count;
    }
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        for (int i = held; ring->columns[column] != NULL && i < count; i++) {
            block->columns[column][i] = ring->columns[column][slots[i]];
        }
    }
    for (int i = held; ring->born != NULL && i < count; i++) {
        block->born[i] = ring->born[slots[i]];
    }
}
