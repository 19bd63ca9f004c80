// Saving and restoring a whole scene. A snapshot is read twice: once to check all of it, and then,
// when nothing can fail any more, into the scene.
#include "particles/system/snapshot.h"
#include "core/error.h"
#include "core/host.h"
#include "field/terrain_words.h"
#include "scene/sources_probes_words.h"
#include "scene/state.h"
#include "scene/validate.h"

#include <inttypes.h>

static const sil_snapshot_format format = {"SILSCENE", "scene", 2};

enum { DEPOSIT_WORDS = 3 };

// No real run gets this far, and no restored one from here to the end of a system's time.
static const uint64_t latest_tick = (uint64_t)(SIL_MAX_SECONDS / 2) * SIL_TICKS_PER_SECOND;

static void put_scene(sil_writer *writer, const sil_scene *scene, sil_saving saving) {
    sil_put_word(writer, scene->tick);
    sil_put_field(writer, scene->field);
    sil_put_word(writer, scene->deposit_count - scene->deposits_made);
    for (size_t i = scene->deposits_made; i < scene->deposit_count; i++) {
        sil_put_word(writer, scene->deposits[i].tick);
        sil_put_double(writer, scene->deposits[i].x);
        sil_put_double(writer, scene->deposits[i].z);
    }
    sil_put_word(writer, scene->system_count);
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_put_vec2(writer, scene->emitters[i].target);
        sil_put_word(writer, scene->emitters[i].start_tick);
        sil_put_word(writer, scene->emitters[i].carrier);
        sil_put_system(writer, scene->systems[i], saving);
    }
    // A scene that uses none of this ends here.
    if (!sil_is_plain_field(scene->field) || scene->sources_probes.source_count > 0 ||
        scene->sources_probes.probe_count > 0 || scene->swarm.def.count > 0) {
        sil_put_terrain(writer, scene->field);
        sil_put_sources_probes(writer, &scene->sources_probes);
        sil_put_swarm(writer, &scene->swarm);
    }
}

static void put_content(sil_writer *writer, const void *scene) {
    put_scene(writer, scene, SIL_FOR_SNAPSHOT);
}

size_t sil_save_scene(const sil_scene *scene, uint8_t *buffer, size_t capacity) {
    return sil_write_snapshot(&format, put_content, scene, buffer, capacity);
}

uint64_t sil_scene_get_checksum(const sil_scene *scene) {
    sil_writer writer = {0};
    put_scene(&writer, scene, SIL_FOR_CHECKSUM);
    return sil_writer_checksum(&writer);
}

// It points into the snapshot's bytes.
typedef struct saved_scene {
    uint64_t tick;
    sil_saved_field field;
    size_t deposit_count, system_count;
    sil_reader deposits, systems;
    sil_sources_probes sources_probes;
    sil_saved_swarm swarm;
} saved_scene;

static sil_scheduled_deposit take_deposit(sil_reader *reader) {
    sil_scheduled_deposit deposit = {.tick = sil_take_word(reader)};
    deposit.x = sil_take_double(reader);
    deposit.z = sil_take_double(reader);
    return deposit;
}

static bool take_deposits(sil_reader *reader, saved_scene *saved, sil_error *error) {
    saved->deposit_count = (size_t)sil_take_at_most(reader, reader->size);
    saved->deposits = sil_take_words(reader, (uint64_t)saved->deposit_count * DEPOSIT_WORDS);
    uint64_t earliest = saved->tick + 1;
    for (sil_reader deposits = saved->deposits; deposits.size > 0;) {
        const sil_scheduled_deposit deposit = take_deposit(&deposits);
        reader->failed |= deposit.tick < earliest || !isfinite(deposit.x) || !isfinite(deposit.z);
        earliest = deposit.tick;
    }
    return !reader->failed || SIL_FAIL(error, "the scene's deposits are malformed");
}

static bool take_member(sil_reader *reader, uint64_t tick, sil_emitter *emitter,
                        sil_saved_system *saved, sil_error *error) {
    emitter->target = sil_take_vec2(reader);
    emitter->start_tick = sil_take_at_most(reader, tick);
    emitter->carrier = sil_take_bool(reader);
    if (!sil_take_system(reader, saved, error)) {
        return false;
    }
    // The scene's step relies on each system's clock being the scene's own, and running.
    const sil_clock *const clock = &saved->system.clock;
    const double elapsed = (double)(tick - emitter->start_tick) / SIL_TICKS_PER_SECOND;
    return (sil_is_coordinate(emitter->target) && clock->anchor_now == 0 &&
            clock->anchor_elapsed == 0 && clock->rate == 1 && !sil_is_frozen(&saved->system) &&
            saved->effect.count > 0 && isfinite(saved->system.z_offset) &&
            saved->system.step.time == sil_seconds_to_counts(elapsed)) ||
           SIL_FAIL(error, "an emitter's state is malformed");
}

// `fits` says whether `scene` has room for all of it.
static bool take_scene(sil_reader *reader, const sil_scene *scene, saved_scene *saved, bool *fits,
                       sil_saved_system *system, sil_error *error) {
    saved->tick = sil_take_word(reader);
    if (saved->tick > latest_tick) {
        return SIL_FAIL(error, "the scene's tick is %" PRIu64 "; it must be at most %" PRIu64,
                        saved->tick, latest_tick);
    }
    if (!sil_take_field(reader, &saved->field, error) || !take_deposits(reader, saved, error)) {
        return false;
    }
    saved->system_count = (size_t)sil_take_at_most(reader, reader->size);
    saved->systems = *reader;
    *fits =
        saved->deposit_count <= scene->deposit_count && saved->system_count == scene->system_count;
    uint64_t records = 0;
    for (size_t i = 0; i < saved->system_count; i++) {
        sil_emitter emitter;
        if (!take_member(reader, saved->tick, &emitter, system, error)) {
            return false;
        }
        *fits = *fits && sil_saved_storage(system) <= scene->systems[i]->storage_size;
        records += sil_records_needed(system->effect.emitters, system->links, system->effect.count);
    }
    if (!sil_check_scene_records(records, error)) {
        return false;
    }
    const sil_field_def *const field = &saved->field.def;
    if (reader->size > 0 &&
        (!sil_take_terrain(reader, &saved->field, error) ||
         !sil_take_sources_probes(reader, field, &saved->sources_probes, error) ||
         !sil_take_swarm(reader, field, &saved->swarm, error))) {
        return false;
    }
    saved->field.def.steps_done = saved->tick;
    *fits = *fits && sil_saved_field_fits(scene->field, &saved->field) &&
            saved->swarm.def.count == scene->swarm.def.count;
    return sil_close_snapshot(reader, error);
}

// Fails only where a system's storage must grow.
static bool adopt_scene(sil_scene *scene, saved_scene saved, sil_saved_system *system,
                        sil_error *error) {
    for (size_t i = 0; i < scene->system_count; i++) {
        if (!take_member(&saved.systems, saved.tick, &scene->emitters[i], system, error) ||
            !sil_adopt_system(scene->systems[i], system, error)) {
            return false;
        }
    }
    sil_order_scene(scene);
    scene->tick = saved.tick;
    sil_adopt_field(scene->field, &saved.field);
    scene->sources_probes = saved.sources_probes;
    sil_adopt_swarm(&scene->swarm, &saved.swarm);
    scene->deposit_amount = saved.field.def.deposit_amount;
    scene->deposits_made = scene->deposit_count - saved.deposit_count;
    for (size_t i = scene->deposits_made; i < scene->deposit_count; i++) {
        scene->deposits[i] = take_deposit(&saved.deposits);
    }
    return true;
}

bool sil_restore_scene(sil_scene *scene, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    sil_saved_system system; // Large, so one serves for every member in both passes.
    saved_scene saved = {.swarm.def = sil_default_scene_def().agents};
    bool fits = false;
    if (!sil_open_snapshot(&format, bytes, size, &content, error) ||
        !take_scene(&content, scene, &saved, &fits, &system, error)) {
        return false;
    }
    if (fits) {
        return adopt_scene(scene, saved, &system, error);
    }
    sil_scene *const other =
        sil_allocate_scene(sil_create_saved_field(&saved.field, &scene->host, error),
                           saved.system_count, saved.deposit_count, saved.swarm.def.count, error);
    const bool restored = other != NULL && adopt_scene(other, saved, &system, error);
    if (restored) {
        const sil_scene replaced = *scene;
        *scene = *other;
        *other = replaced;
    }
    sil_destroy_scene(other);
    return restored;
}
