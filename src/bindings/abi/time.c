// Updating, seeking, events and snapshots.
#include "bindings/abi/context.h"

#include "particles/system/state.h"

// A scene's ticks and a system's events cost time for each second that passes. A clock that is
// further ahead than this is the wrong one, such as the time since 1970.
enum { MOST_SECONDS = 600, MOST_TICKS = MOST_SECONDS * SIL_TICKS_PER_SECOND };

enum { MOST_EVENTS = 1 << 20 };

typedef struct event_sink {
    sillage_context *context;
    sil_abi_list *events;
} event_sink;

static void keep_event(const sil_event *event, void *user) {
    const event_sink *const sink = user;
    if (sink->events->count == MOST_EVENTS && !sink->context->has_reported) {
        sil_set_error_as(&sink->context->error, SIL_ERROR_TOO_LARGE,
                         "the update was made, but only its first %d events were kept",
                         MOST_EVENTS);
        sink->context->has_reported = true;
    }
    if (sink->context->has_reported) {
        return;
    }
    const double numbers[SILLAGE_EVENT_NUMBERS] = {event->kind == SIL_EVENT_DEATH,
                                                   (double)event->id,
                                                   event->time,
                                                   (double)event->system,
                                                   event->emitter,
                                                   (double)event->position.x,
                                                   (double)event->position.y,
                                                   (double)event->velocity.x,
                                                   (double)event->velocity.y,
                                                   (double)event->normal.x,
                                                   (double)event->normal.y,
                                                   (double)event->collider};
    double *const kept = sil_abi_append(sink->context, sink->events, 1, sizeof numbers);
    sink->context->has_reported |= kept == NULL;
    for (int i = 0; kept != NULL && i < SILLAGE_EVENT_NUMBERS; i++) {
        kept[i] = numbers[i];
    }
}

static bool refuse_past(sillage_context *context, double now, const char *remedy) {
    return !context->has_reported &&
           SIL_ABI_FAIL(context, "now is %s, which is before the last update; %s",
                        sil_double_text(now).text, remedy);
}

static bool step_scene(sillage_context *context, sil_scene *scene, double now, event_sink *sink) {
    // The margin keeps n / 60.0 from falling short of tick n.
    const double ticks =
        floor(now * SIL_TICKS_PER_SECOND + 1e-6) - (double)sil_scene_get_tick(scene);
    if (ticks < 0) {
        return refuse_past(context, now, "restore a snapshot to go back");
    }
    if (ticks > MOST_TICKS) {
        return SIL_FAIL_AS(&context->error, SIL_ERROR_TOO_LARGE,
                           "now is %s, which is over %d ticks ahead; a scene's clock starts at 0",
                           sil_double_text(now).text, MOST_TICKS);
    }
    for (int i = 0; i < (int)ticks; i++) {
        if (sink != NULL) {
            sil_scene_step_with_events(scene, keep_event, sink);
        } else {
            sil_scene_step(scene);
        }
    }
    // The update was made, and its events are kept.
    context->has_reported |= sil_field_has_stopped(sil_scene_get_field(scene), &context->error);
    return true;
}

static bool check_gap(sillage_context *context, const sil_abi_object *object, double now) {
    const sil_system *system;
    for (size_t i = 0; (system = sil_abi_system_at(object, i)) != NULL; i++) {
        if ((now - system->clock.now) * sil_get_time_scale(system) > MOST_SECONDS &&
            !sil_is_paused(system) && !sil_is_finished(system)) {
            return SIL_FAIL_AS(
                &context->error, SIL_ERROR_TOO_LARGE,
                "now is %s, which would give over %d seconds of events; seek instead",
                sil_double_text(now).text, MOST_SECONDS);
        }
    }
    return true;
}

static bool update(sillage_context *context, sil_abi_object *object, double now) {
    event_sink sink = {context, &object->events};
    const bool reports = object->keeps_events;
    if (reports && object->kind != SIL_ABI_SCENE && !check_gap(context, object, now)) {
        return false;
    }
    switch (object->kind) {
    case SIL_ABI_SYSTEM: {
        sil_system *const system = object->system.state;
        const sil_vec2 target = object->system.target;
        return (reports ? sil_update_with_events(system, now, target, keep_event, &sink)
                        : sil_update(system, now, target)) ||
               refuse_past(context, now, "seek instead");
    }
    case SIL_ABI_POOL:
        sil_pool_update_with_events(object->pool.state, now, reports ? keep_event : NULL, &sink);
        return true;
    case SIL_ABI_WORLD:
        return sil_world_update(object->world, now) || refuse_past(context, now, "seek instead");
    default:
        return step_scene(context, object->scene.state, now, reports ? &sink : NULL);
    }
}

int32_t sillage_update(sillage_context *context, int32_t object, double now) {
    sil_abi_object *const found = sil_abi_begin_with(context, object, SIL_ABI_TIMED);
    if (!sil_abi_start(context, found) || !sil_abi_check_number(context, "now", now)) {
        return sil_abi_failure(context);
    }
    const size_t earlier_events = found->events.count;
    found->events.count = 0;
    const bool ok = update(context, found, now);
    if (!ok) {
        found->events.count = earlier_events;
    }
    return sil_abi_result(context, ok);
}

int32_t sillage_events(sillage_context *context, int32_t object, double *events, int32_t capacity) {
    const sil_abi_object *const found = sil_abi_begin_with(context, object, SIL_ABI_DRAWN);
    if (found == NULL || !sil_abi_check_array(context, "events", events, capacity)) {
        return sil_abi_failure(context);
    }
    return sil_abi_fill(context, events, capacity, found->events.items, found->events.count,
                        sizeof(double[SILLAGE_EVENT_NUMBERS]));
}

typedef struct polyline {
    const double *rows;      // Each is a time, x and y.
    const double *distances; // Along it, at each row.
    size_t count;
    double start_distance; // At the effect's start.
} polyline;

static void locate(double now, sil_emitter_state *state, void *user) {
    const polyline *const line = user;
    size_t least = 0;
    size_t most = line->count - 1;
    while (least < most) {
        const size_t middle = most - (most - least) / 2;
        if (line->rows[3 * middle] <= now) {
            least = middle;
        } else {
            most = middle - 1;
        }
    }
    const size_t next = least + (least + 1 < line->count);
    const double *const from = line->rows + 3 * least;
    const double *const to = line->rows + 3 * next;
    const double share = next > least && now > from[0] ? (now - from[0]) / (to[0] - from[0]) : 0;
    const double length = line->distances[next] - line->distances[least];
    state->position = (sil_vec2){(float)(from[1] + share * (to[1] - from[1])),
                                 (float)(from[2] + share * (to[2] - from[2]))};
    state->distance = fmax(line->distances[least] + share * length - line->start_distance, 0);
}

static bool measure_path(sillage_context *context, polyline *line) {
    context->distances.count = 0;
    double *const distances =
        sil_abi_append(context, &context->distances, line->count, sizeof *distances);
    for (size_t i = 0; distances != NULL && i < line->count; i++) {
        const double *const row = line->rows + 3 * i;
        if (!sil_abi_check_number(context, "the time", row[0]) ||
            !sil_abi_check_point(context, row[1], row[2]) ||
            !(i == 0 || row[0] > row[-3] ||
              SIL_ABI_FAIL(context, "the time must be later than that of the row before"))) {
            return SIL_FAIL_IN(&context->error, "path[%d]: ", (int)i);
        }
        const double x = i > 0 ? row[1] - row[-2] : 0;
        const double y = i > 0 ? row[2] - row[-1] : 0;
        distances[i] = (i > 0 ? distances[i - 1] : 0) + sqrt(x * x + y * y);
    }
    line->distances = distances;
    return distances != NULL;
}

static bool seek_system(sillage_context *context, sil_abi_object *object, double now,
                        polyline line) {
    sil_system *const system = object->system.state;
    if (line.count == 0) {
        return sil_seek(system, now, NULL);
    }
    if (!measure_path(context, &line)) {
        return false;
    }
    // The path says where the emitter was at the start, too.
    sil_emitter_state start;
    locate(sil_get_clock_time(system, 0), &start, &line);
    line.start_distance = start.distance;
    const sil_vec2 old_start = system->start_position;
    system->start_position = start.position;
    if (!sil_seek(system, now, &(sil_emitter_path){locate, &line, 1.0 / SIL_TICKS_PER_SECOND, 0})) {
        system->start_position = old_start;
        return false;
    }
    object->system.target = sil_get_position(system, 1);
    return true;
}

int32_t sillage_seek(sillage_context *context, int32_t object, double now, const double *path,
                     int32_t count) {
    sil_abi_object *const found =
        sil_abi_begin_with(context, object, SIL_ABI_TIMED - SIL_ABI_SCENE);
    if (found == NULL || !sil_abi_check_number(context, "now", now) ||
        !sil_abi_check_array(context, "path", path, count) ||
        !(count == 0 || found->kind == SIL_ABI_SYSTEM ||
          SIL_ABI_FAIL(context, "only a system follows a path"))) {
        return sil_abi_failure(context);
    }
    bool ok = true;
    if (found->kind == SIL_ABI_SYSTEM) {
        ok = seek_system(context, found, now, (polyline){.rows = path, .count = (size_t)count});
    } else if (found->kind == SIL_ABI_POOL) {
        sil_pool_update(found->pool.state, now);
    } else {
        ok = sil_world_seek(found->world, now, NULL) ||
             (!context->has_reported &&
              SIL_ABI_FAIL(context,
                           "now is %s, which is further back than the world remembers; give it "
                           "more history_seconds",
                           sil_double_text(now).text));
    }
    found->events.count = ok ? 0 : found->events.count;
    return sil_abi_result(context, ok);
}

static sil_abi_object *begin_snapshot(sillage_context *context, int32_t object, int32_t state_only,
                                      const uint8_t *bytes, int32_t size) {
    sil_abi_object *const found = sil_abi_begin_with(context, object, SIL_ABI_TIMED);
    return sil_abi_start(context, found) &&
                   sil_abi_check_whole(context, "state_only", state_only, 1) &&
                   sil_abi_check_array(context, "bytes", bytes, size)
               ? found
               : NULL;
}

static size_t save(const sil_abi_object *object, bool state_only, uint8_t *bytes, size_t capacity) {
    switch (object->kind) {
    case SIL_ABI_SYSTEM:
        return (state_only ? sil_save_system_state : sil_save_system)(object->system.state, bytes,
                                                                      capacity);
    case SIL_ABI_POOL:
        return (state_only ? sil_save_pool_state : sil_save_pool)(object->pool.state, bytes,
                                                                  capacity);
    case SIL_ABI_WORLD:
        return sil_save_world(object->world, bytes, capacity);
    default:
        return sil_save_scene(object->scene.state, bytes, capacity);
    }
}

int32_t sillage_save(sillage_context *context, int32_t object, int32_t state_only, uint8_t *bytes,
                     int32_t capacity) {
    const sil_abi_object *const found =
        begin_snapshot(context, object, state_only, bytes, capacity);
    if (found == NULL) {
        return sil_abi_failure(context);
    }
    const size_t size = save(found, state_only == 1, capacity > 0 ? bytes : NULL, (size_t)capacity);
    return sil_abi_fill(context, NULL, 0, NULL, size, 1);
}

static void move_users(const sillage_context *context, const sil_abi_object *scene,
                       sil_world *world) {
    for (size_t i = 0; i < context->slot_count; i++) {
        if (context->slots[i] != NULL && context->slots[i]->in_world == scene) {
            sil_abi_enter_world(context->slots[i], world);
        }
    }
}

// A restored scene may have another world, into which the caller's own systems must follow.
static bool restore_scene(sillage_context *context, sil_abi_object *scene, const uint8_t *bytes,
                          size_t size) {
    if (scene->users == 1) {
        return sil_restore_scene(scene->scene.state, bytes, size, &context->error);
    }
    move_users(context, scene, NULL);
    const bool ok = sil_restore_scene(scene->scene.state, bytes, size, &context->error);
    sil_world *const world = sil_abi_world_of(context, scene);
    move_users(context, scene, world);
    return ok && world != NULL;
}

static bool restore(sillage_context *context, sil_abi_object *object, bool state_only,
                    const uint8_t *bytes, size_t size) {
    sil_error *const error = &context->error;
    switch (object->kind) {
    case SIL_ABI_SYSTEM:
        if (!(state_only ? sil_restore_system_state : sil_restore_system)(object->system.state,
                                                                          bytes, size, error)) {
            return false;
        }
        object->system.target = sil_get_position(object->system.state, 1);
        object->system.is_steerable &= state_only;
        return true;
    case SIL_ABI_POOL:
        return (state_only ? sil_restore_pool_state : sil_restore_pool)(object->pool.state, bytes,
                                                                        size, error);
    case SIL_ABI_WORLD:
        return sil_restore_world(object->world, bytes, size, error);
    default:
        return restore_scene(context, object, bytes, size);
    }
}

int32_t sillage_restore(sillage_context *context, int32_t object, int32_t state_only,
                        const uint8_t *bytes, int32_t size) {
    static const uint8_t nothing[1] = {0};
    sil_abi_object *const found = begin_snapshot(context, object, state_only, bytes, size);
    const bool ok = found != NULL && restore(context, found, state_only == 1,
                                             size > 0 ? bytes : nothing, (size_t)size);
    if (ok) {
        found->events.count = 0;
    }
    return sil_abi_result(context, ok);
}
