// The world in time: carrying out changes, forgetting the distant past, and going back.
#include <string.h>

#include "core/host.h"
#include "world/state.h"

#define LATEST_SECONDS 1e10

// A particle's first and last steps may each reach beyond its life.
enum { SPARE_COUNTS = 2 * SIL_STEP_COUNTS };

// Forgetting looks at every thing, so it is done only when the time enters another such period.
enum { FORGETTING_STEPS = 32 };

static double seconds_at(const sil_world *world, double now) {
    return (double)world->anchor_time / SIL_WORLD_COUNTS_PER_SECOND +
           (now - world->anchor_now) * world->rate;
}

int64_t sil_world_time_at(const sil_world *world, double now) {
    const double seconds = seconds_at(world, now);
    if (!(fabs(seconds) <= LATEST_SECONDS)) {
        return sil_world_counts(seconds < 0 ? -LATEST_SECONDS : LATEST_SECONDS);
    }
    return world->anchor_time + sil_world_counts((now - world->anchor_now) * world->rate);
}

static bool refuse(const sil_world *world, const char *name, double value, const char *allowed) {
    sil_error error;
    sil_set_error(&error, "%s is %s; it must be %s", name, sil_double_text(value).text, allowed);
    sil_report_misuse(&world->host, error.message);
    return false;
}

static bool check_now(const sil_world *world, double now) {
    return fabs(seconds_at(world, now)) <= LATEST_SECONDS ||
           refuse(world, "now", now, "finite, and leave the world's time within 1e10 seconds of 0");
}

double sil_world_get_time(const sil_world *world) {
    return (double)world->time / SIL_WORLD_COUNTS_PER_SECOND;
}

void sil_world_set_clock(sil_world *world, double now) {
    if (isfinite(now) || refuse(world, "now", now, "finite")) {
        world->anchor_now = world->now = now;
        world->anchor_time = world->time;
    }
}

void sil_world_set_time_scale(sil_world *world, double scale) {
    if (!(scale >= 0 && scale <= 1e6)) {
        refuse(world, "scale", scale, "from 0 to 1e6");
        return;
    }
    const double rate = scale >= 1e-6 ? scale : 0;
    if (rate != world->rate) {
        world->rate = rate;
        sil_world_set_clock(world, world->now);
    }
}

void sil_remember_counts(sil_world *world, int64_t life) {
    if (life > world->life) {
        world->life_gained += world->forgotten > -SIL_NEVER ? life - world->life : 0;
        world->life = life;
    }
}

void sil_remember_life(sil_world *world, double seconds) {
    sil_remember_counts(world, sil_world_counts(fmin(seconds, SIL_MAX_WORLD_SECONDS)));
}

static void set_forgotten(sil_world *world, int64_t time) {
    world->forgotten = time;
    world->life_gained = 0;
}

uint64_t sil_fingerprint_before(const sil_world *world, int64_t step) {
    size_t least = 0;
    for (size_t most = world->revision_count; least < most;) {
        const size_t middle = (least + most) / 2;
        if (world->revisions[middle].first_step < step) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return least > 0 ? world->revisions[least - 1].hash : 0;
}

void sil_arrange_world(sil_world *world, bool has_lost_still) {
    memset(world->first_of_kind, 0, sizeof world->first_of_kind);
    world->has_drift = world->has_moving_collider = false;
    world->counts = (sil_thing_counts){{0}, 0};
    for (size_t i = world->entry_count; i-- > 0;) {
        sil_entry *const entry = world->entries[i];
        const sil_thing_kind kind = sil_kind_of(entry->thing.type);
        entry->next_of_kind = world->first_of_kind[kind];
        world->first_of_kind[kind] = entry;
        world->has_drift |= entry->role == SIL_ROLE_DRIFT;
        world->has_moving_collider |=
            kind == SIL_KIND_COLLIDER && entry->thing.path_count + entry->move_count > 0;
        if (entry->role == SIL_ROLE_OWN && !sil_is_removed(entry)) {
            world->counts.of_kind[kind]++;
            world->counts.edges += entry->edge_count;
        }
    }
    sil_index_colliders(world, has_lost_still);
}

// A system rounds its start and its age apart, so its time may differ from the world's by this.
enum { ROUNDING_COUNTS = 64 };

// When the changes of one update act: from `start`, and a move until `end`.
typedef struct time_span {
    int64_t start, end;
} time_span;

// Colliders, forces and wind change between steps. A target is only ever looked at, and so follows
// the updates exactly.
static time_span span_for(const sil_entry *entry, int64_t previous, int64_t time) {
    if (entry->thing.type == SIL_THING_TARGET) {
        const int64_t slack = (time - previous) / 2 > ROUNDING_COUNTS ? ROUNDING_COUNTS : 0;
        return (time_span){previous + slack, time - slack};
    }
    const int64_t first = sil_step_from(previous);
    const int64_t last = sil_step_from(time);
    return (time_span){first * SIL_STEP_COUNTS,
                       (last > first ? last : first + 1) * SIL_STEP_COUNTS};
}

// A step needs the place of a collider or a force at its end, which an update within the step does
// not know yet. So unless the updates fall on the grid, the move is made one step late. Fitting it
// to whole steps instead would make a steady lift jerk, and toss what lies on it.
static time_span span_of_move(const sil_entry *entry, int64_t previous, int64_t time) {
    time_span span = span_for(entry, previous, time);
    if (entry->thing.type == SIL_THING_TARGET || entry->thing.type == SIL_THING_WIND) {
        return span;
    }
    if (previous % SIL_STEP_COUNTS != 0 || time % SIL_STEP_COUNTS != 0) {
        return (time_span){previous + SIL_STEP_COUNTS, time + SIL_STEP_COUNTS};
    }
    // A late move is finished first.
    const sil_thing_move *const last =
        entry->move_count > 0 ? &entry->moves[entry->move_count - 1] : NULL;
    if (last != NULL && last->start != previous && last->end > previous) {
        span.start = previous + SIL_STEP_COUNTS;
    }
    return span;
}

static void carry_out_move(sil_entry *entry, int64_t made_at, time_span span, bool is_new) {
    // A jump may take the place of another, and then starts where that one did.
    const bool is_jump = span.start == span.end && entry->thing.type != SIL_THING_TARGET;
    const sil_point from = sil_moved_offset(entry, span.start - is_jump);
    const sil_thing_move move = {.made_at = made_at,
                                 .start = is_new ? -SIL_NEVER : span.start,
                                 .end = is_new ? -SIL_NEVER : span.end,
                                 .from = is_new ? entry->destination
                                                : (sil_vec2){(float)from.x, (float)from.y},
                                 .to = entry->destination,
                                 .travel = sil_moved_travel(entry, span.start)};
    // Several updates at one time leave one move, so that a paused world does not grow.
    const size_t count = entry->move_count;
    entry->move_count -= count > 0 && entry->moves[count - 1].made_at == made_at &&
                         entry->moves[count - 1].start == move.start;
    entry->moves[entry->move_count++] = move;
    entry->is_moving = false;
    sil_find_offsets(entry);
}

static void carry_out(sil_world *world, sil_entry *entry, int64_t time, sil_writer *hasher) {
    const bool is_first = world->began == SIL_NEVER;
    const bool is_new = entry->added_at == SIL_NEVER;
    const int64_t made_at = is_first ? -SIL_NEVER : time;
    const int64_t start = is_first ? -SIL_NEVER : span_for(entry, world->time, time).start;
    sil_put_word(hasher, entry->handle);
    sil_put_word(hasher, entry->hash);
    sil_put_word(hasher, (uint64_t)start);
    sil_put_word(hasher, is_new + 2U * entry->is_moving + 4U * entry->is_leaving);
    if (entry->is_moving) {
        const time_span span = span_of_move(entry, world->time, time);
        sil_put_word(hasher, is_new ? 0 : (uint64_t)span.start);
        sil_put_word(hasher, is_new ? 0 : (uint64_t)span.end);
        sil_put_vec2(hasher, entry->destination);
        carry_out_move(entry, made_at, span, is_new);
    }
    if (is_new) {
        entry->added_at = made_at;
        entry->first = start;
        world->has_varying_wind |= entry->grid.columns > 0;
    }
    if (entry->is_leaving) {
        entry->is_leaving = false;
        entry->removed_at = made_at;
        entry->end = start;
    }
}

static void carry_out_changes(sil_world *world, int64_t time) {
    const bool is_first = world->began == SIL_NEVER;
    const size_t count = world->revision_count;
    const sil_revision last = count > 0 ? world->revisions[count - 1] : (sil_revision){.hash = 0};
    sil_writer hasher = {0};
    sil_put_word(&hasher, last.hash);
    for (size_t i = 0; i < world->entry_count; i++) {
        sil_entry *const entry = world->entries[i];
        if (entry->added_at == SIL_NEVER || entry->is_moving || entry->is_leaving) {
            carry_out(world, entry, time, &hasher);
        }
    }
    const sil_revision next = {is_first ? -SIL_NEVER : time,
                               sil_step_from(is_first ? -SIL_NEVER : world->time),
                               sil_writer_checksum(&hasher), world->next_handle};
    world->revision_count -=
        count > 0 && last.made_at == next.made_at && last.first_step == next.first_step;
    world->revisions[world->revision_count++] = next;
    world->has_changes = false;
}

// Takes out the entries for which `goes` holds. Returns whether one was in the still index.
static bool drop_entries(sil_world *world, int64_t time, bool (*goes)(const sil_entry *, int64_t)) {
    bool has_lost_still = false;
    size_t kept = 0;
    for (size_t i = 0; i < world->entry_count; i++) {
        sil_entry *const entry = world->entries[i];
        if (goes(entry, time)) {
            has_lost_still |= entry->is_settled;
            sil_destroy_entry(&world->host, entry);
        } else {
            world->entries[kept++] = entry;
        }
    }
    world->entry_count = kept;
    return has_lost_still;
}

// What has been there from the start and ends by its own time stays, so that a world which never
// changes is a function of time for good.
static bool is_over_by(const sil_entry *entry, int64_t horizon) {
    return (entry->end < horizon && entry->removed_at < horizon) ||
           (entry->added_at > -SIL_NEVER && entry->added_at < horizon && entry->period == 0 &&
            entry->own_end < horizon);
}

static bool forget_moves(sil_entry *entry, int64_t horizon) {
    const sil_thing_move *const oldest = sil_move_at(entry, horizon);
    size_t count = oldest != NULL ? (size_t)(oldest - entry->moves) : 0;
    // A move starts at the update before the one that made it, and going back may still undo it.
    count -= count > 0 && oldest->made_at > horizon;
    if (count > 0) {
        entry->move_count -= count;
        memmove(entry->moves, entry->moves + count, entry->move_count * sizeof *entry->moves);
        sil_find_offsets(entry);
    }
    return count > 0;
}

// Returns whether it forgot anything.
static bool forget(sil_world *world, int64_t horizon, bool *has_lost_still) {
    const size_t entry_count = world->entry_count;
    *has_lost_still = drop_entries(world, horizon, is_over_by);
    bool has_forgotten = world->entry_count < entry_count;
    for (size_t i = 0; i < world->entry_count; i++) {
        has_forgotten |= forget_moves(world->entries[i], horizon);
    }
    size_t old = 0;
    while (old + 1 < world->revision_count && world->revisions[old + 1].made_at < horizon) {
        old++;
    }
    if (old > 0) {
        world->revision_count -= old;
        memmove(world->revisions, world->revisions + old,
                world->revision_count * sizeof *world->revisions);
    }
    if ((has_forgotten || old > 0) && horizon > world->forgotten) {
        set_forgotten(world, horizon);
    }
    return has_forgotten;
}

static void update(sil_world *world, int64_t time) {
    const bool is_first = world->began == SIL_NEVER;
    bool has_changed = world->has_changes;
    bool has_lost_still = false;
    if (world->has_changes) {
        carry_out_changes(world, time);
    }
    // The horizon counts from the update before, since systems have yet to come from there.
    if (!is_first &&
        sil_step_at(time) / FORGETTING_STEPS != sil_step_at(world->time) / FORGETTING_STEPS) {
        has_changed |= forget(world, world->time - world->history - world->life - SPARE_COUNTS,
                              &has_lost_still);
    }
    world->began = is_first ? time : world->began;
    world->time = time;
    if (has_changed) {
        sil_arrange_world(world, has_lost_still);
    }
}

bool sil_world_update(sil_world *world, double now) {
    if (!check_now(world, now)) {
        return false;
    }
    const int64_t time = sil_world_time_at(world, now);
    if (time < world->time && world->began != SIL_NEVER) {
        return false;
    }
    update(world, time);
    world->now = now;
    return true;
}

static bool is_added_after(const sil_entry *entry, int64_t time) {
    return entry->added_at > time;
}

static void undo_since(sil_world *world, int64_t time) {
    const bool has_lost_still = drop_entries(world, time, is_added_after);
    for (size_t i = 0; i < world->entry_count; i++) {
        sil_entry *const entry = world->entries[i];
        entry->is_moving = entry->is_leaving = false;
        if (entry->removed_at > time) {
            entry->removed_at = entry->end = SIL_NEVER;
        }
        const size_t move_count = entry->move_count;
        while (entry->move_count > 0 && entry->moves[entry->move_count - 1].made_at > time) {
            entry->move_count--;
        }
        if (entry->move_count < move_count) {
            sil_find_offsets(entry);
        }
    }
    while (world->revision_count > 0 &&
           world->revisions[world->revision_count - 1].made_at > time) {
        world->revision_count--;
    }
    const sil_thing_handle revised =
        world->revision_count > 0 ? world->revisions[world->revision_count - 1].next_handle : 1;
    const sil_thing_handle held =
        world->entry_count > 0 ? world->entries[world->entry_count - 1]->handle + 1 : 1;
    world->next_handle = revised > held ? revised : held;
    world->has_changes = false;
    world->time = time;
    sil_arrange_world(world, has_lost_still);
}

static double update_now(const sil_world_history *history, int64_t index) {
    return history->first_update + (double)index * history->interval;
}

// The last of the game's updates by `time`.
static int64_t last_update_by(const sil_world *world, const sil_world_history *history,
                              int64_t time) {
    const double now = world->anchor_now + (double)(time - world->anchor_time) /
                                               SIL_WORLD_COUNTS_PER_SECOND / world->rate;
    const int64_t guess = (int64_t)floor((now - history->first_update) / history->interval + 0.5);
    return guess - (sil_world_time_at(world, update_now(history, guess)) > time);
}

static bool check_history(const sil_world *world, const sil_world_history *history, double now) {
    if (history->build == NULL || history->change == NULL) {
        sil_report_misuse(&world->host, "a world's history needs both build and change");
        return false;
    }
    const double farthest = fmax(fmax(fabs(now), fabs(world->now)), fabs(history->first_update));
    return (isfinite(history->first_update) ||
            refuse(world, "first_update", history->first_update, "finite")) &&
           ((history->interval * world->rate >= 1e-4 && history->interval >= 1e-14 * farthest &&
             history->interval <= LATEST_SECONDS) ||
            refuse(world, "interval", history->interval,
                   "at least 1e-4 / the time scale, and 1e-14 of the clock"));
}

// Empties the world, and has the game build it as it was a lifetime before `time`.
static void rebuild_before(sil_world *world, const sil_world_history *history, int64_t time) {
    const int64_t began = world->began;
    // A move acts from the update before it, and waits for a late one, so two more are needed.
    const int64_t early = last_update_by(world, history, time - world->life - SPARE_COUNTS) - 2;
    const int64_t earliest = began != SIL_NEVER ? last_update_by(world, history, began) : INT64_MIN;
    const double now = update_now(history, early > earliest ? early : earliest);
    sil_clear_world(world);
    world->began = SIL_NEVER;
    history->build(now, world, history->user);
    update(world, sil_world_time_at(world, now));
    world->began = began != SIL_NEVER ? began : -SIL_NEVER;
    set_forgotten(world, early > earliest ? world->time : -SIL_NEVER);
}

// Makes the game's changes up to `time`.
static void replay_until(sil_world *world, const sil_world_history *history, int64_t time) {
    const int64_t done =
        last_update_by(world, history, world->time > world->began ? world->time : world->began);
    const int64_t last = last_update_by(world, history, time);
    // An earlier seek may have ended between two updates, but the next change acts from the first.
    const int64_t updated = sil_world_time_at(world, update_now(history, done));
    const int64_t revised =
        world->revision_count > 0 ? world->revisions[world->revision_count - 1].made_at : updated;
    world->time = updated > revised ? updated : revised;
    for (int64_t i = done + 1; i <= last; i++) {
        history->change(update_now(history, i), world, history->user);
        update(world, sil_world_time_at(world, update_now(history, i)));
    }
    world->time = time;
}

bool sil_world_seek(sil_world *world, double now, const sil_world_history *history) {
    if (!check_now(world, now) || (history != NULL && !check_history(world, history, now))) {
        return false;
    }
    const int64_t time = sil_world_time_at(world, now);
    const int64_t needed = time - world->life - SPARE_COUNTS;
    const bool has_begun = world->began != SIL_NEVER;
    // What went before a longer life was asked for is lost to the present too. Only the game can
    // bring that back, and without its history the loss is no reason to refuse.
    const int64_t lost = history == NULL ? world->life_gained : 0;
    if (has_begun && time <= world->time && needed + lost >= world->forgotten) {
        undo_since(world, time);
    } else if (history != NULL) {
        if (!has_begun || time <= world->time || needed > world->time) {
            rebuild_before(world, history, time);
        }
        replay_until(world, history, time);
    } else if (has_begun && time <= world->time) {
        return false;
    } else {
        update(world, time);
    }
    world->now = now;
    return true;
}
