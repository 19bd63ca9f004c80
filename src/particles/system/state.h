// What a system holds, and the questions about it that the other files here share.
#ifndef SIL_PARTICLES_SYSTEM_STATE_H
#define SIL_PARTICLES_SYSTEM_STATE_H

#include "particles/sample/basic/sampler.h"
#include "particles/system/track.h"

// A step lasts from one update to the next. Times are in clock counts.
typedef struct sil_step {
    double previous_time, time;
    sil_vec2 previous_position, position;
} sil_step;

// What the game says of the emitter, besides where it is.
typedef struct sil_controls {
    float rotation, scale, amount;
} sil_controls;

// The controls and the distance travelled, at both ends of a step. They are kept up to date only
// for an effect that inherits a control or emits by distance.
typedef struct sil_step_extras {
    sil_controls previous, current;
    double previous_distance, distance;
} sil_step_extras;

// A move is a step with its extras: all that birth records are made from.
typedef struct sil_move {
    sil_step step;
    sil_step_extras extras;
} sil_move;

// Turns the caller's time into the effect's age: anchor_elapsed + (now - anchor_now) * rate.
typedef struct sil_clock {
    double anchor_now, anchor_elapsed;
    double now; // Of the last update.
    // `rate` while updates are idle, which means that they record nothing and only move the clock
    // and the emitter. Otherwise NaN, which sends `sil_update` down its general path.
    double idle_rate;
    double rate; // The last time scale that was above 0.
} sil_clock;

// Tells effects apart, by hashes of their emitters' names, sprites and schedules. `played` is of
// the effect that was played, and stays when another is swapped in.
typedef struct sil_identity {
    uint64_t played, present;
} sil_identity;

sil_identity sil_identify(const sil_desc *descs, const sil_parent_link *links, int count);

static inline bool sil_is_same_effect(sil_identity a, sil_identity b) {
    return a.played == b.played || a.present == b.present || a.played == b.present ||
           a.present == b.played;
}

struct sil_system {
    // An idle update touches only the first cache line, up to `clock.idle_rate`.
    sil_step step;
    sil_clock clock;
    bool is_stopped, is_paused, has_zero_scale, has_stopped_emitting;

    sil_vec2 start_position;
    sil_controls start_controls, controls;
    sil_step_extras extras;
    double last_distance; // Where births by distance ended, or infinity.
    int64_t world_start;  // The world's time at the effect's age 0.
    uint64_t seed;
    int32_t layer;
    float z_offset;
    sil_style style;

    bool was_played_without_world; // And so `world_start` is only a guess. No snapshot holds this.

    // Settings and what derives from them, not state.
    sil_simd simd;
    float quality;
    sil_identity identity;
    bool has_records, uses_extras, counts_distance;
    bool meets_world; // An emitter has one of the world's keys.
    sil_world *world;
    sil_cache *caches;  // One for each track, or NULL.
    void *cache_memory; // Holds them. It may outlast them, for a later effect with a push.
    size_t cache_bytes;
    bool wants_push_cache;
    bool may_grow_cache; // Since the call under way may allocate, or the cache was dropped.
    int track_count;
    sil_host host;
    // The tracks after the first, and then all records. One emitter without records needs none.
    void *storage;
    size_t storage_size;
    sil_track first_track;
};

// The bytes at the start of a system that a snapshot restores.
#define SIL_STATE_SIZE offsetof(sil_system, simd)

static inline const sil_track *sil_track_at(const sil_system *system, int index) {
    return index == 0 ? &system->first_track : (const sil_track *)system->storage + (index - 1);
}

static inline sil_track *sil_track_to_change(sil_system *system, int index) {
    return index == 0 ? &system->first_track : (sil_track *)system->storage + (index - 1);
}

static inline int sil_index_of(const sil_system *system, const sil_track *track) {
    return track == &system->first_track ? 0
                                         : 1 + (int)(track - (const sil_track *)system->storage);
}

static inline sil_move sil_last_move(const sil_system *system) {
    return (sil_move){system->step, system->extras};
}

static inline sil_move sil_standstill(double time, sil_vec2 position, sil_controls controls) {
    return (sil_move){{time, time, position, position}, {controls, controls, 0, 0}};
}

static inline sil_move sil_first_move(const sil_system *system) {
    return sil_standstill(0, system->start_position, system->start_controls);
}

// How many births a root has had by the time that the emitter has covered `distance`.
static inline int64_t sil_root_births(const sil_system *system, const sil_track *root, double time,
                                      double distance) {
    if (sil_is_counted(root, time)) {
        return root->counted.births;
    }
    if (!root->blocks.is_by_distance) {
        return sil_births_by(&root->plan.schedule, time);
    }
    const double covered = distance < system->last_distance ? distance : system->last_distance;
    const double births = covered * root->desc.emission.rate;
    return (int64_t)(births < 0x1p62 ? births : 0x1p62);
}

static inline int64_t sil_births_after(const sil_system *system, const sil_track *root,
                                       const sil_move *move) {
    return sil_root_births(system, root, move->step.time, move->extras.distance);
}

static inline int64_t sil_births_before(const sil_system *system, const sil_track *root,
                                        const sil_move *move) {
    return sil_root_births(system, root, move->step.previous_time, move->extras.previous_distance);
}

// The emitter, `back` of the way from the step's end to its start. Exact while it stands still.
static inline sil_vec2 sil_emitter_back(const sil_step *step, double back) {
    if (back >= 1) {
        return step->previous_position;
    }
    const double x = (double)step->position.x;
    const double y = (double)step->position.y;
    return (sil_vec2){(float)(x + ((double)step->previous_position.x - x) * back),
                      (float)(y + ((double)step->previous_position.y - y) * back)};
}

// The emitter at a time within a step that has a length.
static inline sil_vec2 sil_emitter_at(const sil_step *step, double time) {
    return sil_emitter_back(step, (step->time - time) / (step->time - step->previous_time));
}

static inline double sil_elapsed_at(const sil_clock *clock, double now) {
    return clock->anchor_elapsed + (now - clock->anchor_now) * clock->rate;
}

#define SIL_FASTEST_CLOCK 1e6

static inline bool sil_is_clock_rate(double rate) {
    return rate >= 1e-6 && rate <= SIL_FASTEST_CLOCK;
}

static inline bool sil_is_frozen(const sil_system *system) {
    return system->is_paused || system->has_zero_scale;
}

// Call it after a change of the emitters, the time scale or the pause.
static inline void sil_find_idle_rate(sil_system *system) {
    const bool is_idle = system->track_count > 0 && !system->has_records &&
                         !system->wants_push_cache && !sil_is_frozen(system);
    system->clock.idle_rate = is_idle ? system->clock.rate : (double)NAN;
}

// Whether a root's last birth, and all that descends from it, is dead at `time`.
static inline bool sil_has_died_out(const sil_track *root, double time) {
    const float span = root->link.is_parent ? (float)root->link.span : root->plan.longest_stay;
    return sil_counts_to_seconds(time - root->plan.schedule.last_birth) >= span;
}

// Whether nothing of the track's root and its descendants is left to draw from `time` on.
static inline bool sil_is_over(const sil_system *system, const sil_track *track, double time) {
    return system->is_stopped || sil_has_died_out(sil_track_at(system, track->link.root), time);
}

// The same for the whole system.
static inline bool sil_is_all_over(const sil_system *system, double time) {
    for (int i = 0; i < system->track_count; i++) {
        if (!sil_is_over(system, sil_track_at(system, i), time)) {
            return false;
        }
    }
    return true;
}

static inline bool sil_is_coordinate(sil_vec2 position) {
    const float limit = (float)SIL_MAX_COORDINATE;
    return fabsf(position.x) <= limit && fabsf(position.y) <= limit;
}

// These tell the assert handler, and return false.
bool sil_refuse_position(const sil_system *system, sil_vec2 position);
bool sil_refuse_number(const sil_host *host, const char *name, double value, const char *allowed);
bool sil_refuse_time(const sil_system *system, double now);

// Reports a scale that is out of range as misuse.
bool sil_check_time_scale(const sil_host *host, double scale);

// The same for a quality.
bool sil_check_quality(const sil_host *host, float quality);

bool sil_check_range(const char *name, float value, float min, float max, sil_error *error);
bool sil_check_style(const sil_style *style, sil_error *error);

// Whether the style scales or mirrors.
static inline bool sil_is_reshaped(const sil_style *style) {
    return style->scale != 1 || style->mirror_x || style->mirror_y;
}

// The factors by which it does.
static inline sil_vec2 sil_style_factors(const sil_style *style) {
    const float scale = sil_significant(style->scale);
    return (sil_vec2){style->mirror_x ? -scale : scale, style->mirror_y ? -scale : scale};
}

static inline bool sil_is_hidden(const sil_system *system, const sil_track *track) {
    return track->blocks.is_prop && system->style.hides_props;
}

// Fills in the reach of each track's plan. Call it once all else is planned.
void sil_plan_reaches(sil_system *system);

// The message names the member, as `sil_emitter_state` calls it.
bool sil_check_controls(sil_controls controls, sil_error *error);

void sil_init_system(sil_system *system, const sil_system_def *def);

// All but the system's own memory.
void sil_free_system_parts(sil_system *system);

// The bytes of storage that valid emitters need.
size_t sil_storage_needed(const sil_desc *descs, const sil_parent_link *links, int count);

// The birth records that they need.
uint32_t sil_records_needed(const sil_desc *descs, const sil_parent_link *links, int count);

// These fail when out of memory, and then change nothing.

// Grows the storage, and keeps what it holds.
bool sil_reserve_storage(sil_system *system, size_t size);

// Makes tracks of valid emitters, or of none. The caller then sets the clock and the records.
bool sil_adopt_emitters(sil_system *system, const sil_desc *descs, const sil_parent_link *links,
                        int count);

// Whether the tracks were made of these very bytes. If so, the emitters are valid and planned.
// Pixels are compared by address: they never change, and the system keeps its own from being freed.
bool sil_holds_emitters(const sil_system *system, const sil_desc *descs, int count);

// `sil_play` for valid emitters and controls. With NULL for `descs`, it keeps those that it has.
bool sil_start_emitters(sil_system *system, const sil_desc *descs, const sil_parent_link *links,
                        int count, double now, sil_vec2 position, sil_controls controls);

// The time of a root's last birth up to `time`, both in clock counts.
double sil_last_birth_by(const sil_track *root, double time);

// Lets no birth of a root happen after `time`, in clock counts.
void sil_end_births(sil_system *system, sil_track *root, double time);

// Who is told what happens in a step. Either function may be NULL.
typedef struct sil_listeners {
    sil_deaths_fn *deaths;
    void *deaths_user;
    sil_event_fn *events;
    void *events_user;
} sil_listeners;

bool sil_update_and_report(sil_system *system, double now, sil_vec2 position,
                           const sil_listeners *listeners);

// Reports the last step. Call it after capturing that step's births.
void sil_report_step(const sil_system *system, const sil_listeners *listeners);

// A scene's drift carries the effects that have none of the world's keys.
static inline bool sil_drifts(const sil_system *system) {
    return system->world != NULL && !system->meets_world && system->world->has_drift;
}

static inline bool sil_is_sampled_richly(const sil_system *system, const sil_track *track) {
    return track->is_rich || sil_drifts(system);
}

// The same as `sil_check_effect_in_world` for one emitter's targets and wind, given what the world
// has. Without `has_target`, only the wind is checked.
typedef bool sil_has_target_fn(const void *world, const char *name);
bool sil_check_world_needs(const sil_desc *descs, int count, sil_has_target_fn *has_target,
                           const void *world, bool has_varying_wind, sil_error *error);

// Makes the world, if there is one, remember enough for the system, and makes the caches anew if
// they are of another effect. Call it after a change of the emitters or of the world.
void sil_enter_world(sil_system *system);

// Drops the caches that depend on the world.
void sil_leave_world(sil_system *system);

// Steps the particles that need it to the system's time. Call it after the births are recorded.
// Pushes are left to updates, since one sample after a seek is cheaper without.
void sil_refresh_caches(sil_system *system, bool is_update);

#endif
