// Giving a playing system another effect, and fitting a state to an effect that has changed.
//
// The old birth records say where the emitter was at the old births. They are read as a path, from
// which the records of the new births are interpolated. A birth at the same time as an old one gets
// that one's record exactly.
#include "core/error.h"
#include "core/host.h"
#include "core/wide_math.h"
#include "particles/desc/validate.h"
#include "particles/system/birth_records.h"
#include "particles/system/saved_state.h"

#include <string.h>

static bool has_column(const sil_record_layout *layout, sil_column column) {
    return layout->columns >> column & 1;
}

// The saved root of the same name, or else the one in the same place among the roots, or NULL.
static const sil_root_reading *find_own(const sil_track *root, int place,
                                        const sil_root_reading *roots, int count) {
    for (int i = 0; root->desc.name[0] != '\0' && i < count; i++) {
        if (roots[i].saved.layout.name_hash == root->layout.name_hash) {
            return &roots[i];
        }
    }
    return place < count ? &roots[place] : NULL;
}

static bool can_serve(const sil_root_reading *source, const sil_record_layout *wanted) {
    const sil_record_layout *const layout = &source->saved.layout;
    return layout->count > 0 && source->saved.births > 0 &&
           (wanted->per_unit == 0 || layout->per_unit > 0) &&
           (has_column(layout, SIL_COLUMN_X) || !has_column(wanted, SIL_COLUMN_X));
}

// A root that is new, or was in LOCAL space, takes the path from the one with the most records.
static const sil_root_reading *find_source(const sil_track *root, const sil_root_reading *own,
                                           const sil_root_reading *roots, int count) {
    if (own != NULL && can_serve(own, &root->layout)) {
        return own;
    }
    const sil_root_reading *best = NULL;
    for (int i = 0; i < count; i++) {
        if (can_serve(&roots[i], &root->layout) &&
            (best == NULL || roots[i].saved.layout.count > best->saved.layout.count)) {
            best = &roots[i];
        }
    }
    return best;
}

// The emitter at one moment. `along` is the time, or the distance for a root that emits by it.
typedef struct path_point {
    double along, time;
    float values[SIL_COLUMN_COUNT];
} path_point;

static path_point saved_point(const sil_root_reading *source, int64_t birth, bool is_by_distance,
                              const path_point *present) {
    const sil_record_layout *const layout = &source->saved.layout;
    const size_t slot = (size_t)(birth % layout->count);
    const uint8_t *at = source->records;
    path_point point = *present;
    if (layout->per_unit > 0) {
        memcpy(&point.time, at + slot * sizeof(double), sizeof(double));
        at += layout->count * sizeof(double);
    } else {
        const sil_schedule schedule = {.period = layout->period,
                                       .delay = layout->delay,
                                       .loop = layout->loop,
                                       .loop_waves = layout->loop_waves,
                                       .prewarmed = layout->prewarmed,
                                       .wave = layout->wave};
        point.time = sil_capture_time(&schedule, birth);
    }
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (has_column(layout, (sil_column)column)) {
            memcpy(&point.values[column], at + slot * sizeof(float), sizeof(float));
            at += layout->count * sizeof(float);
        }
    }
    point.along = is_by_distance ? (double)(birth + 1) / layout->per_unit : point.time;
    return point;
}

static path_point present_point(const sil_system *system, bool is_by_distance) {
    const sil_controls controls = system->extras.current;
    const sil_step *const step = &system->step;
    const double counts = step->time - step->previous_time;
    return (path_point){
        is_by_distance ? system->extras.distance : system->step.time,
        system->step.time,
        {[SIL_COLUMN_X] = system->step.position.x,
         [SIL_COLUMN_Y] = system->step.position.y,
         [SIL_COLUMN_ROTATION] = wf_wrap_degrees(controls.rotation),
         [SIL_COLUMN_SCALE] = controls.scale,
         [SIL_COLUMN_VX] = sil_speed_between(step->previous_position.x, step->position.x, counts),
         [SIL_COLUMN_VY] = sil_speed_between(step->previous_position.y, step->position.y, counts)}};
}

// For old records that hold no velocity.
static void take_path_velocity(path_point *from, path_point *to) {
    const double counts = to->time - from->time;
    for (int axis = 0; counts > 0 && axis < 2; axis++) {
        from->values[SIL_COLUMN_VX + axis] = to->values[SIL_COLUMN_VX + axis] = sil_speed_between(
            from->values[SIL_COLUMN_X + axis], to->values[SIL_COLUMN_X + axis], counts);
    }
}

static void store_between(const sil_records *ring, uint32_t slot, const path_point *from,
                          const path_point *to, double along) {
    const double part = (along - from->along) / (to->along - from->along);
    const double share = part > 0 ? fmin(part, 1) : 0;
    for (int column = 0; column < SIL_COLUMN_KEPT; column++) {
        const float first = from->values[column];
        const double change = column == SIL_COLUMN_ROTATION
                                  ? (double)wf_wrap_degrees(to->values[column] - first)
                                  : (double)to->values[column] - (double)first;
        if (ring->columns[column] != NULL) {
            ring->columns[column][slot] =
                share > 0 ? sil_significant((float)((double)first + change * share)) : first;
        }
    }
    if (ring->born != NULL) {
        ring->born[slot] = rint(from->time + (to->time - from->time) * share);
    }
}

// Which births an amount has thinned away is known only while they keep their numbers.
static bool keeps_thinning(const sil_track *root, const sil_saved_root *saved, int64_t births) {
    const sil_record_layout *const old = &saved->layout;
    return root->records.columns[SIL_COLUMN_KEPT] != NULL && has_column(old, SIL_COLUMN_KEPT) &&
           !root->desc.prop && saved->births == births && old->period == root->layout.period &&
           old->per_unit == root->layout.per_unit;
}

// Births from before the path's start take its first point.
static void convert_records(const sil_system *system, sil_track *root,
                            const sil_root_reading *source) {
    const sil_move move = sil_last_move(system);
    sil_move still = move;
    still.step.previous_position = still.step.position;
    sil_fill_track(system, root, &still);
    if (source == NULL) {
        return;
    }
    const sil_records *const ring = &root->records;
    const bool is_by_distance = sil_emits_by_distance(&root->desc);
    const path_point present = present_point(system, is_by_distance);
    const sil_births old = sil_latest_births(source->saved.births, source->saved.layout.count);
    const sil_births births = sil_latest_births(sil_births_after(system, root, &move), ring->count);
    const bool has_thinning = keeps_thinning(root, &source->saved, births.end);
    path_point from = saved_point(source, old.first, is_by_distance, &present);
    path_point to = from;
    int64_t next = old.first + 1;
    for (int64_t birth = births.first; birth < births.end; birth++) {
        const double along = is_by_distance ? (double)(birth + 1) / root->layout.per_unit
                                            : sil_capture_time(&root->plan.schedule, birth);
        for (; next <= old.end && to.along <= along; next++) {
            from = to;
            to = next < old.end ? saved_point(source, next, is_by_distance, &present) : present;
        }
        if (!has_column(&source->saved.layout, SIL_COLUMN_VX)) {
            take_path_velocity(&from, &to);
        }
        const uint32_t slot = (uint32_t)(birth % ring->count);
        store_between(ring, slot, &from, &to, along);
        if (has_thinning && birth >= old.first) {
            ring->columns[SIL_COLUMN_KEPT][slot] =
                saved_point(source, birth, false, &present).values[SIL_COLUMN_KEPT];
        }
    }
}

// When the births were ended, as far as the roots tell.
static double latest_cut(const sil_system *system, const sil_root_reading *roots, int count) {
    double latest = -(double)INFINITY;
    bool has_cut = false;
    for (int i = 0; i < count; i++) {
        if (roots[i].saved.cut < (double)INFINITY) {
            latest = fmax(latest, roots[i].saved.cut);
            has_cut = true;
        }
    }
    return has_cut ? latest : system->step.time;
}

static void convert_last_birth(const sil_system *system, sil_track *root,
                               const sil_root_reading *own, double latest) {
    sil_schedule *const schedule = &root->plan.schedule;
    schedule->last_birth = schedule->final_birth;
    const bool was_cut = own != NULL && own->saved.cut < (double)INFINITY;
    if (system->has_stopped_emitting && (was_cut || own == NULL || isinf(schedule->final_birth))) {
        schedule->last_birth = sil_last_birth_by(root, was_cut ? own->saved.cut : latest);
    }
}

void sil_convert_roots(sil_system *system, const sil_root_reading *roots, int count, double limit) {
    const bool is_only_limited = sil_is_only_limited(system, limit);
    bool has_distances = false;
    for (int i = 0; i < count; i++) {
        has_distances |= roots[i].saved.layout.per_unit > 0;
    }
    if (!has_distances) {
        system->extras.previous_distance = system->extras.distance = 0;
        const bool has_ended = is_only_limited
                                   ? system->counts_distance && system->step.time >= limit
                                   : system->has_stopped_emitting;
        system->last_distance = has_ended ? 0 : (double)INFINITY;
    }
    const double latest = latest_cut(system, roots, count);
    int place = 0;
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const root = sil_track_to_change(system, i);
        if (root->link.depth == 0) {
            const sil_root_reading *const own = find_own(root, place++, roots, count);
            if (is_only_limited) {
                sil_limit_births(system, root, limit);
            } else {
                convert_last_birth(system, root, own, latest);
            }
            root->replaced.count = 0;
            if (root->records.count > 0 && !system->is_stopped) {
                convert_records(system, root, find_source(root, own, roots, count));
            }
        }
    }
}

void sil_swap_emitters(sil_system *system, const sil_desc *descs, const sil_parent_link *links,
                       int count, double limit, uint8_t *scratch) {
    const bool was_played_without_world = system->was_played_without_world;
    const uint64_t played = system->identity.played;
    sil_put_state(system, scratch);
    system->may_grow_cache = true;
    sil_adopt_emitters(system, descs, links, count);
    system->identity.played = played;
    sil_apply_state(system, scratch, limit);
    system->was_played_without_world = was_played_without_world;
}

bool sil_swap_effect(sil_system *system, const sil_effect *effect, sil_error *error) {
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_to_play(effect->emitters, effect->count, links, error)) {
        return false;
    }
    if (system->track_count == 0) {
        return SIL_FAIL(error, "the system has no effect to replace; play one instead");
    }
    uint8_t *const scratch = sil_allocate(&system->host, 1, sil_state_size(system));
    const bool has_room =
        scratch != NULL &&
        sil_reserve_storage(system, sil_storage_needed(effect->emitters, links, effect->count));
    if (has_room) {
        sil_swap_emitters(system, effect->emitters, links, effect->count, (double)INFINITY,
                          scratch);
    }
    sil_release(&system->host, scratch);
    return has_room || SIL_FAIL_MEMORY(error, "out of memory for the new effect's birth records");
}
