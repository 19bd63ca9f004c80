// Creating, playing and stopping a system, and what the game sets on it: the controls and the
// layer.
#include "sillage/system.h"

#include "core/host.h"
#include "particles/desc/validate.h"
#include "particles/system/birth_records.h"

sil_system_def sil_default_system_def(void) {
    return (sil_system_def){.host = sil_default_host()};
}

void sil_init_system(sil_system *system, const sil_system_def *def) {
    const sil_controls untouched = {.scale = 1, .amount = 1};
    *system = (sil_system){
        .clock = {.idle_rate = (double)NAN, .rate = 1},
        .start_controls = untouched,
        .controls = untouched,
        .extras = {.previous = untouched, .current = untouched},
        .last_distance = (double)INFINITY,
        .seed = def->seed,
        .layer = def->layer,
        .z_offset = def->z_offset,
        .style = sil_default_style(),
        .quality = 1,
        .simd = sil_best_simd(def->host.simd_cap),
        .host = def->host,
    };
}

sil_system *sil_create_system(const sil_system_def *def) {
    sil_system *const system = sil_allocate(&def->host, 1, sizeof *system);
    if (system != NULL) {
        sil_init_system(system, def);
        system->may_grow_cache = true;
    }
    return system;
}

void sil_destroy_system(sil_system *system) {
    if (system != NULL) {
        sil_free_system_parts(system);
        sil_release(&system->host, system);
    }
}

static bool check_position(const sil_system *system, sil_vec2 position) {
    return sil_is_coordinate(position) || sil_refuse_position(system, position);
}

static bool check_start(const sil_system *system, double now, sil_vec2 position) {
    return (isfinite(now) || sil_refuse_time(system, now)) && check_position(system, position);
}

static void start(sil_system *system, double now, sil_vec2 position) {
    system->clock = (sil_clock){.anchor_now = now, .rate = system->clock.rate, .now = now};
    system->world_start =
        system->world != NULL
            ? sil_world_time_at(system->world, now)
            : sil_world_counts(fmax(fmin(now, SIL_MAX_SECONDS), -SIL_MAX_SECONDS));
    system->was_played_without_world = system->world == NULL;
    system->start_position = position;
    system->start_controls = system->controls;
    const sil_move first = sil_first_move(system);
    system->step = first.step;
    system->extras = first.extras;
    system->is_stopped = false;
    system->has_stopped_emitting = false;
    system->last_distance = (double)INFINITY;
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        track->plan.schedule.last_birth = track->plan.schedule.final_birth;
        track->replaced.count = 0;
    }
    sil_fill_records(system, &first);
    sil_find_idle_rate(system);
}

bool sil_start_emitters(sil_system *system, const sil_desc *descs, const sil_parent_link *links,
                        int count, double now, sil_vec2 position, sil_controls controls) {
    if (!check_start(system, now, position) ||
        (descs != NULL && !sil_adopt_emitters(system, descs, links, count))) {
        return false;
    }
    system->controls = controls;
    start(system, now, position);
    return true;
}

// Unlike a restart, this forgets any effect that was played before these emitters were swapped in.
static bool play_again(sil_system *system, double now, sil_vec2 position) {
    if (!check_start(system, now, position)) {
        return false;
    }
    system->identity.played = system->identity.present;
    sil_enter_world(system);
    start(system, now, position);
    return true;
}

static bool play(sil_system *system, const sil_desc *descs, int count, double now,
                 sil_vec2 position) {
    if (sil_holds_emitters(system, descs, count)) {
        return play_again(system, now, position);
    }
    sil_error error;
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_to_play(descs, count, links, &error)) {
        sil_report_misuse(&system->host, error.message);
        return false;
    }
    return sil_start_emitters(system, descs, links, count, now, position, system->controls);
}

bool sil_play(sil_system *system, const sil_desc *desc, double now, sil_vec2 position) {
    return play(system, desc, 1, now, position);
}

bool sil_play_effect(sil_system *system, const sil_effect *effect, double now, sil_vec2 position) {
    return play(system, effect->emitters, effect->count, now, position);
}

void sil_restart(sil_system *system, double now, sil_vec2 position) {
    if (system->track_count > 0 && check_start(system, now, position)) {
        start(system, now, position);
    }
}

void sil_stop(sil_system *system) {
    system->is_stopped = true;
}

double sil_last_birth_by(const sil_track *root, double time) {
    const sil_schedule *const schedule = &root->plan.schedule;
    if (sil_emits_by_distance(&root->desc)) {
        return time >= 0 ? fmin(schedule->last_birth, time) : -(double)INFINITY;
    }
    const int64_t births = sil_births_by(schedule, time);
    return births > 0 ? sil_birth_time(schedule, births - 1) : -(double)INFINITY;
}

void sil_end_births(sil_system *system, sil_track *root, double time) {
    root->plan.schedule.last_birth = sil_last_birth_by(root, time);
    system->last_distance = fmin(system->last_distance, system->extras.distance);
    system->has_stopped_emitting = true;
}

void sil_stop_emitting(sil_system *system) {
    for (int i = 0; i < system->track_count; i++) {
        if (sil_track_at(system, i)->link.depth == 0) {
            sil_end_births(system, sil_track_to_change(system, i), system->step.time);
        }
    }
}

void sil_teleport(sil_system *system, sil_vec2 position) {
    if (check_position(system, position)) {
        system->step.previous_position = position;
        system->step.position = position;
        system->extras.previous = system->extras.current = system->controls;
        if (system->step.time < 0) {
            system->start_position = position;
            system->start_controls = system->controls;
        }
    }
}

bool sil_is_finished(const sil_system *system) {
    return sil_is_all_over(system, system->step.time);
}

static bool disables_itself(const sil_system *system) {
    bool disables = system->has_stopped_emitting;
    for (int i = 0; i < system->track_count; i++) {
        disables |= sil_track_at(system, i)->desc.auto_disable_when_finished;
    }
    return disables;
}

bool sil_is_enabled(const sil_system *system) {
    if (disables_itself(system)) {
        return !sil_is_finished(system);
    }
    return system->track_count > 0 && !system->is_stopped;
}

bool sil_has_desc(const sil_system *system) {
    return system->track_count > 0;
}

sil_vec2 sil_get_position(const sil_system *system, float alpha) {
    return sil_emitter_back(&system->step, 1 - (double)alpha);
}

void sil_set_layer(sil_system *system, int32_t layer, float z_offset) {
    system->layer = layer;
    system->z_offset = z_offset;
}

int32_t sil_get_layer(const sil_system *system) {
    return system->layer;
}

float sil_get_z_offset(const sil_system *system) {
    return system->z_offset;
}

bool sil_check_range(const char *name, float value, float min, float max, sil_error *error) {
    return (value >= min && value <= max) ||
           SIL_FAIL_FIELD(error, name, "%s is %s; it must be from %s to %s", name,
                          sil_float_text(value).text, sil_float_text(min).text,
                          sil_float_text(max).text);
}

bool sil_check_controls(sil_controls controls, sil_error *error) {
    const float largest = (float)SIL_MAX_COORDINATE;
    return sil_check_range("rotation_degrees", controls.rotation, -largest, largest, error) &&
           sil_check_range("scale", controls.scale, 0, SIL_MAX_SCALE, error) &&
           sil_check_range("amount", controls.amount, 0, 1, error);
}

static void set_controls(sil_system *system, sil_controls controls) {
    sil_error error;
    if (sil_check_controls(controls, &error)) {
        system->controls = controls;
    } else {
        sil_report_misuse(&system->host, error.message);
    }
}

void sil_set_rotation(sil_system *system, float degrees) {
    set_controls(system, (sil_controls){degrees, system->controls.scale, system->controls.amount});
}

void sil_set_scale(sil_system *system, float scale) {
    set_controls(system, (sil_controls){system->controls.rotation, scale, system->controls.amount});
}

void sil_set_amount(sil_system *system, float amount) {
    set_controls(system, (sil_controls){system->controls.rotation, system->controls.scale, amount});
}

float sil_get_rotation(const sil_system *system) {
    return system->controls.rotation;
}

float sil_get_scale(const sil_system *system) {
    return system->controls.scale;
}

float sil_get_amount(const sil_system *system) {
    return system->controls.amount;
}

double sil_get_distance(const sil_system *system) {
    return system->extras.distance;
}

bool sil_refuse_position(const sil_system *system, sil_vec2 position) {
    sil_error error;
    sil_set_error(&error, "position is [%s, %s]; each number must be from -1e12 to 1e12",
                  sil_float_text(position.x).text, sil_float_text(position.y).text);
    sil_report_misuse(&system->host, error.message);
    return false;
}

bool sil_refuse_number(const sil_host *host, const char *name, double value, const char *allowed) {
    sil_error error;
    sil_set_error(&error, "%s is %s; it must be %s", name, sil_double_text(value).text, allowed);
    sil_report_misuse(host, error.message);
    return false;
}

bool sil_refuse_time(const sil_system *system, double now) {
    return sil_refuse_number(&system->host, "now", now,
                             "finite, and leave the effect at most 1e10 seconds old");
}

static bool is_drawn_before(const sil_system *const *systems, size_t a, size_t b) {
    if (systems[a]->layer != systems[b]->layer) {
        return systems[a]->layer < systems[b]->layer;
    }
    if (systems[a]->z_offset != systems[b]->z_offset) {
        return systems[a]->z_offset < systems[b]->z_offset;
    }
    return a < b;
}

// Puts `item` into the heap at the vacant place `at`, or below it.
static void sift_down(const sil_system *const *systems, size_t *heap, size_t count, size_t at,
                      size_t item) {
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_drawn_before(systems, heap[child], heap[child + 1])) {
            child++;
        }
        if (!is_drawn_before(systems, item, heap[child])) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = item;
}

// Heapsort, because qsort takes no context and may allocate.
void sil_get_draw_order(const sil_system *const *systems, size_t count, size_t *order) {
    for (size_t at = count; at-- > 0;) {
        sift_down(systems, order, count, at, at);
    }
    for (size_t end = count; end-- > 1;) {
        const size_t item = order[end];
        order[end] = order[0];
        sift_down(systems, order, end, 0, item);
    }
}
