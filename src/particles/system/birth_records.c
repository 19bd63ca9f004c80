#include "particles/system/birth_records.h"

#include "core/hash.h"
#include "core/wide_math.h"

#include <string.h>

typedef struct record {
    float values[SIL_COLUMN_COUNT];
    double born;
} record;

bool sil_needs_column(const sil_desc *desc, sil_column column) {
    const bool is_world = sil_is_in_world(desc);
    // A trail at a rate tells a teleport from a fast move by the emitter's speed.
    const bool moves = desc->inherit.velocity != 0 || (desc->trail && !sil_emits_by_distance(desc));
    const bool needed[SIL_COLUMN_COUNT] = {
        [SIL_COLUMN_X] = is_world,
        [SIL_COLUMN_Y] = is_world,
        [SIL_COLUMN_ROTATION] = desc->inherit.rotation,
        [SIL_COLUMN_SCALE] = desc->inherit.scale,
        [SIL_COLUMN_VX] = moves,
        [SIL_COLUMN_VY] = moves,
        [SIL_COLUMN_KEPT] = desc->inherit.amount,
    };
    return needed[column] && !sil_is_child(desc);
}

size_t sil_record_bytes(const sil_desc *desc) {
    size_t bytes = sil_emits_by_distance(desc) ? sizeof(double) : 0;
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        bytes += sil_needs_column(desc, (sil_column)column) ? sizeof(float) : 0;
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
    const double speed = ((double)to - (double)from) * SIL_CLOCK_RATE / fmax(counts, 1);
    return sil_significant((float)fmax(fmin(speed, SIL_MAX_COORDINATE), -SIL_MAX_COORDINATE));
}

static void add_controls(record *made, const sil_move *move, double back) {
    const sil_step *const step = &move->step;
    const sil_controls from = move->extras.previous;
    const sil_controls to = move->extras.current;
    const float turn =
        wf_wrap_degrees(wf_wrap_degrees(from.rotation) - wf_wrap_degrees(to.rotation));
    const double growth = (double)from.scale - (double)to.scale;
    const double counts = step->time - step->previous_time;
    made->values[SIL_COLUMN_ROTATION] =
        sil_significant((float)((double)wf_wrap_degrees(to.rotation) + (double)turn * back));
    made->values[SIL_COLUMN_SCALE] = sil_significant((float)((double)to.scale + growth * back));
    made->values[SIL_COLUMN_VX] =
        sil_speed_between(step->previous_position.x, step->position.x, counts);
    made->values[SIL_COLUMN_VY] =
        sil_speed_between(step->previous_position.y, step->position.y, counts);
}

// Where a birth lies in the move: 0 at its end and 1 at its start.
static double place_birth(const sil_track *root, const sil_move *move, int64_t birth) {
    const sil_step *const step = &move->step;
    if (!sil_emits_by_distance(&root->desc)) {
        return (step->time - sil_capture_time(&root->plan.schedule, birth)) /
               (step->time - step->previous_time);
    }
    const double beyond = move->extras.distance - (double)(birth + 1) / root->desc.emission.rate;
    return fmin(fmax(beyond / (move->extras.distance - move->extras.previous_distance), 0), 1);
}

static double time_back(const sil_step *step, double back) {
    return fmax(rint(step->time - (step->time - step->previous_time) * back),
                step->previous_time + 1);
}

static record record_in(const sil_track *root, const sil_move *move, int64_t birth) {
    const sil_step *const step = &move->step;
    const double back = place_birth(root, move, birth);
    const sil_vec2 position = sil_emitter_back(step, back);
    record made = {.values = {position.x, position.y}};
    add_controls(&made, move, back);
    made.values[SIL_COLUMN_KEPT] = sil_kept_value(root, birth, move->extras.current.amount);
    made.born = time_back(step, back);
    return made;
}

double sil_birth_time_in(const sil_track *root, const sil_move *move, int64_t birth) {
    return time_back(&move->step, place_birth(root, move, birth));
}

static void store(const sil_records *records, uint32_t slot, const record *made) {
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (records->columns[column] != NULL) {
            records->columns[column][slot] = made->values[column];
        }
    }
    if (records->born != NULL) {
        records->born[slot] = made->born;
    }
}

void sil_fill_track(const sil_system *system, const sil_track *track, const sil_move *still) {
    const sil_records *const records = &track->records;
    record made = {.values = {still->step.position.x, still->step.position.y}};
    add_controls(&made, still, 0);
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        for (uint32_t slot = 0; records->columns[column] != NULL && slot < records->count; slot++) {
            records->columns[column][slot] = made.values[column];
        }
    }
    for (uint32_t slot = 0; records->born != NULL && slot < records->count; slot++) {
        records->born[slot] = 0;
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
static void capture_positions(const sil_track *root, sil_step step, sil_births births) {
    const sil_records records = root->records;
    const int64_t prewarmed = root->plan.schedule.prewarmed;
    const double period = root->plan.schedule.period;
    uint32_t slot = (uint32_t)(births.first % records.count);
    for (int64_t birth = births.first; birth < births.end; birth++) {
        const sil_vec2 position = sil_emitter_at(&step, rint((double)(birth - prewarmed) * period));
        records.columns[SIL_COLUMN_X][slot] = position.x;
        records.columns[SIL_COLUMN_Y][slot] = position.y;
        slot = slot + 1 < records.count ? slot + 1 : 0;
    }
}

int64_t sil_capture_births(const sil_system *system, const sil_track *root, const sil_move *move,
                           int64_t first) {
    const sil_records records = root->records;
    const sil_births kept = sil_latest_births(sil_births_after(system, root, move), records.count);
    int64_t birth = first > kept.first ? first : kept.first;
    if (!root->is_rich) {
        capture_positions(root, move->step, (sil_births){birth, kept.end});
        return kept.end;
    }
    for (uint32_t slot = (uint32_t)(birth % records.count); birth < kept.end; birth++) {
        const record made = record_in(root, move, birth);
        store(&records, slot, &made);
        slot = slot + 1 < records.count ? slot + 1 : 0;
    }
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

// Assumes that `root->replaced` holds every record that `move` wrote over.
static sil_record_ranges ranges_after(const sil_system *system, const sil_track *root,
                                      const sil_move *move) {
    const uint32_t slots = root->records.count;
    const sil_births before = sil_latest_births(sil_births_before(system, root, move), slots);
    const sil_births held = sil_latest_births(sil_births_after(system, root, move), slots);
    const int64_t replaced_end = before.end < held.first ? before.end : held.first;
    return (sil_record_ranges){{before.first, replaced_end}, {replaced_end, held.first}, held};
}

void sil_capture_step(const sil_system *system, sil_track *root, const sil_move *move) {
    const sil_record_ranges ranges = ranges_after(system, root, move);
    root->replaced.count = sil_count_births(ranges.replaced);
    copy_from_ring(&root->replaced, 0, &root->records, ranges.replaced);
    sil_capture_births(system, root, move, sil_births_before(system, root, move));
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
    sil_records copy = {.born = root->records.born != NULL ? block->born : NULL};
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
        for (birth = replaced.end; birth < births.end && birth < first_held; birth++) {
            const record made = record_in(root, &move, birth);
            store(&copy, (uint32_t)(birth - births.first), &made);
        }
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
