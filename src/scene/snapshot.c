// Saving and restoring a whole scene. A snapshot is read twice: once to check all of it, and then,
// when nothing can fail any more, into the scene.
#include "particles/system/snapshot.h"
#include "core/host.h"
#include "field/field_words.h"
#include "field/region.h"
#include "scene/state.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static const sil_snapshot_format format = {"SILSCENE", "scene", 2, false};

enum { AGENT_WORDS = 4 };

// No real run reaches this tick, and one restored at it is still far from a system's last second.
static const uint64_t latest_tick = (uint64_t)(SIL_MAX_SECONDS / 2) * SIL_TICKS_PER_SECOND;

// The count comes first, and without agents nothing follows it.
static void put_agents(sil_writer *writer, const sil_agents *agents) {
    const uint32_t count = agents->def.count;
    sil_put_some_settings(writer, &sil_agents_table, &agents->def, SIL_SAVED_BY_NAME,
                          count > 0 ? INT_MAX : 1);
    for (uint32_t i = 0; i < count; i++) {
        sil_put_double(writer, agents->items[i].x);
        sil_put_double(writer, agents->items[i].z);
        sil_put_double(writer, agents->items[i].heading_x);
        sil_put_double(writer, agents->items[i].heading_z);
    }
}

static void put_world(sil_writer *writer, const sil_scene *scene, sil_saving saving) {
    for (size_t i = 0; i < scene->system_count; i++) {
        const sil_emitter *const emitter = &scene->emitters[i];
        sil_put_text(writer, emitter->anchor);
        sil_put_vec2(writer, emitter->anchor[0] != '\0' ? emitter->from_anchor : (sil_vec2){0, 0});
    }
    if (saving == SIL_FOR_SNAPSHOT) {
        sil_put_world(writer, scene->world);
    } else {
        sil_put_word(writer, sil_world_get_checksum(scene->world));
    }
}

static void put_scene(sil_writer *writer, const sil_scene *scene, sil_saving saving) {
    sil_put_word(writer, scene->tick);
    sil_put_field(writer, scene->field);
    const size_t due = scene->deposit_count - scene->deposits_made;
    sil_put_word(writer, due);
    sil_put_by_table(writer, &sil_deposit_table, scene->deposits + scene->deposits_made, due);
    sil_put_word(writer, scene->system_count);
    sil_written_pixels written = {.count = 0};
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_put_vec2(writer, scene->emitters[i].target);
        sil_put_word(writer, scene->emitters[i].start_tick);
        sil_put_word(writer, scene->emitters[i].carrier ? 1 + scene->emitters[i].species : 0);
        sil_put_system(writer, scene->systems[i], saving, &written);
    }
    // The snapshot of a scene that uses none of the following ends here.
    if (!sil_is_plain_field(scene->field) || scene->source_count > 0 || scene->probe_count > 0 ||
        scene->agents.def.count > 0 || scene->world != NULL) {
        sil_put_terrain(writer, scene->field);
        sil_put_word(writer, scene->source_count);
        sil_put_by_table(writer, &sil_source_table, scene->sources, scene->source_count);
        sil_put_word(writer, scene->probe_count);
        sil_put_by_table(writer, &sil_probe_table, scene->probes, scene->probe_count);
        put_agents(writer, &scene->agents);
    }
    if (scene->world != NULL) {
        put_world(writer, scene, saving);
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

// A snapshot that has been checked. The readers stand where its lists start.
typedef struct saved_scene {
    uint64_t tick;
    sil_saved_field field;
    size_t deposit_count, system_count, source_count, probe_count;
    sil_reader deposits, systems, agents, anchors;
    sil_world *world; // NULL without one, and once a scene has taken it over.
    sil_field_source sources[SIL_MAX_SOURCES];
    sil_probe probes[SIL_MAX_PROBES];
    sil_agents_def agents_def;
    sil_pixel_store pixels;
    // The field's species come after the deposits and the systems, which are checked against them.
    size_t last_species;
    bool names_species; // An emitter does.
} saved_scene;

static void note_species(saved_scene *saved, size_t species) {
    saved->last_species = species > saved->last_species ? species : saved->last_species;
}

static bool take_deposits(sil_reader *reader, saved_scene *saved, sil_error *error) {
    saved->deposit_count = (size_t)sil_take_at_most(reader, reader->size);
    saved->deposits = *reader;
    uint64_t earliest = saved->tick + 1;
    for (size_t i = 0; i < saved->deposit_count && !reader->failed; i++) {
        sil_scheduled_deposit deposit = {0};
        sil_take_by_table(reader, &sil_deposit_table, &deposit, 1);
        reader->failed |=
            deposit.tick < earliest || !sil_check_settings(&sil_deposit_table, &deposit, NULL);
        earliest = deposit.tick;
        note_species(saved, deposit.species);
    }
    return !reader->failed || SIL_FAIL(error, "the scene's deposits are malformed");
}

static sil_agent take_agent(sil_reader *reader) {
    sil_agent agent = {.x = sil_take_double(reader)};
    agent.z = sil_take_double(reader);
    agent.heading_x = sil_take_double(reader);
    agent.heading_z = sil_take_double(reader);
    return agent;
}

static void take_agents(sil_reader *reader, saved_scene *saved) {
    sil_agents_def *const def = &saved->agents_def;
    sil_take_some_settings(reader, &sil_agents_table, def, SIL_SAVED_BY_NAME, 1);
    if (def->count > 0) {
        sil_take_some_settings(reader, &sil_agents_table, def, 2, INT_MAX);
    }
    saved->agents = sil_take_words(reader, (uint64_t)def->count * AGENT_WORDS);
    for (sil_reader agents = saved->agents; agents.size > 0;) {
        const sil_agent agent = take_agent(&agents);
        const double square = agent.heading_x * agent.heading_x + agent.heading_z * agent.heading_z;
        reader->failed |=
            !sil_grid_contains(&saved->field.def, agent.x, agent.z) || !(fabs(square - 1) < 1e-9);
    }
}

static bool take_sources_probes_agents(sil_reader *reader, saved_scene *saved, sil_error *error) {
    saved->source_count = (size_t)sil_take_at_most(reader, SIL_MAX_SOURCES);
    sil_take_by_table(reader, &sil_source_table, saved->sources, saved->source_count);
    saved->probe_count = (size_t)sil_take_at_most(reader, SIL_MAX_PROBES);
    sil_take_by_table(reader, &sil_probe_table, saved->probes, saved->probe_count);
    take_agents(reader, saved);
    if (reader->failed) {
        return SIL_FAIL(error, "the scene's sources, probes or agents are malformed");
    }
    const sil_scene_def def = {.field = saved->field.def,
                               .sources = saved->sources,
                               .source_count = saved->source_count,
                               .probes = saved->probes,
                               .probe_count = saved->probe_count,
                               .agents = saved->agents_def};
    return sil_check_sources_probes_agents(&def, error);
}

static bool take_system(sil_reader *reader, const sil_host *host, saved_scene *scene,
                        sil_emitter *emitter, sil_saved_system *saved, sil_error *error) {
    const uint64_t tick = scene->tick;
    emitter->target = sil_take_vec2(reader);
    emitter->start_tick = sil_take_at_most(reader, tick);
    const size_t carried = (size_t)sil_take_at_most(reader, SIL_MAX_SPECIES);
    emitter->carrier = carried > 0;
    emitter->species = carried > 0 ? carried - 1 : 0;
    if (!sil_take_system(reader, host, &scene->pixels, saved, error)) {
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

static void take_anchor(sil_reader *reader, sil_emitter *emitter) {
    sil_take_text(reader, emitter->anchor, sizeof emitter->anchor);
    emitter->from_anchor = sil_take_vec2(reader);
    reader->failed |= !sil_is_coordinate(emitter->from_anchor);
}

static bool take_world(sil_reader *reader, const sil_host *host, saved_scene *saved,
                       sil_error *error) {
    saved->anchors = *reader;
    for (size_t i = 0; i < saved->system_count; i++) {
        take_anchor(reader, &(sil_emitter){.carrier = false});
    }
    saved->world = sil_take_world(reader, host, error);
    const sil_world *const world = saved->world;
    // The scene's step relies on the world's clock being the scene's own.
    return world != NULL &&
           ((world->anchor_now == 0 && world->anchor_time == 0 && world->rate == 1 &&
             world->began != SIL_NEVER &&
             world->time == sil_world_time_at(world, (double)saved->tick / SIL_TICKS_PER_SECOND)) ||
            SIL_FAIL(error, "the world's state is malformed"));
}

// A world that stays where it is keeps the systems' caches of use.
static void adopt_world(sil_scene *scene, saved_scene *saved) {
    for (size_t i = 0; i < scene->system_count; i++) {
        scene->emitters[i].anchor[0] = '\0';
        if (saved->world != NULL) {
            take_anchor(&saved->anchors, &scene->emitters[i]);
        }
    }
    if (scene->world != NULL && saved->world != NULL) {
        scene->world->life = 0;
        sil_adopt_world(scene->world, saved->world);
    } else {
        sil_destroy_world(scene->world);
        scene->world = saved->world;
    }
    saved->world = NULL;
    sil_put_systems_in_world(scene);
}

static bool check_species(saved_scene *saved, const sil_host *host, sil_saved_system *system,
                          sil_error *error) {
    const sil_field_def *const field = &saved->field.def;
    sil_reader systems = saved->systems;
    for (size_t i = 0; saved->names_species && i < saved->system_count; i++) {
        sil_emitter emitter;
        if (!take_system(&systems, host, saved, &emitter, system, error) ||
            !sil_check_deposit_species(field, system->effect.emitters, system->effect.count,
                                       error)) {
            return sil_blame_system(error, (int)i);
        }
    }
    note_species(saved, saved->agents_def.species);
    return sil_check_species_index(field, "species", saved->last_species, error) ||
           SIL_FAIL_IN(error, "a deposit's, a carrier's or the agents' ");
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
        if (!take_system(reader, &scene->host, saved, &emitter, system, error)) {
            return sil_blame_system(error, (int)i);
        }
        note_species(saved, emitter.species);
        for (int k = 0; k < system->effect.count; k++) {
            saved->names_species |= system->effect.emitters[k].deposit_species[0] != '\0';
        }
        *fits = *fits && sil_saved_storage(system) <= scene->systems[i]->storage_size;
        records += sil_records_needed(system->effect.emitters, system->links, system->effect.count);
    }
    if (!sil_check_scene_records(records, error)) {
        return false;
    }
    if (reader->size > 0 && (!sil_take_terrain(reader, &saved->field, error) ||
                             !take_sources_probes_agents(reader, saved, error))) {
        return false;
    }
    if (reader->size > 0 && !take_world(reader, &scene->host, saved, error)) {
        return false;
    }
    if (!check_species(saved, &scene->host, system, error)) {
        return false;
    }
    saved->field.def.steps_done = saved->tick;
    *fits = *fits && sil_saved_field_fits(scene->field, &saved->field) &&
            saved->agents_def.count == scene->agents.def.count;
    return sil_close_snapshot(reader, error);
}

// Fails only where a system's storage must grow, and so never in a scene that fits.
static bool adopt_scene(sil_scene *scene, saved_scene *saved, sil_saved_system *system,
                        sil_error *error) {
    for (size_t i = 0; i < scene->system_count; i++) {
        if (!take_system(&saved->systems, &scene->host, saved, &scene->emitters[i], system,
                         error) ||
            !sil_adopt_system(scene->systems[i], system, error)) {
            return false;
        }
    }
    sil_order_scene(scene);
    scene->tick = saved->tick;
    adopt_world(scene, saved);
    sil_adopt_field(scene->field, &saved->field);
    scene->source_count = saved->source_count;
    memcpy(scene->sources, saved->sources, saved->source_count * sizeof *saved->sources);
    scene->probe_count = saved->probe_count;
    memcpy(scene->probes, saved->probes, saved->probe_count * sizeof *saved->probes);
    scene->agents.def = saved->agents_def;
    for (uint32_t i = 0; i < saved->agents_def.count; i++) {
        scene->agents.items[i] = take_agent(&saved->agents);
    }
    scene->deposit_amount = saved->field.def.deposit_amount;
    scene->deposits_made = scene->deposit_count - saved->deposit_count;
    sil_take_by_table(&saved->deposits, &sil_deposit_table, scene->deposits + scene->deposits_made,
                      saved->deposit_count);
    return true;
}

bool sil_restore_scene(sil_scene *scene, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    sil_saved_system system; // Large, so one serves for every system in both passes.
    saved_scene saved = {.agents_def = sil_default_scene_def().agents};
    bool fits = false;
    if (!sil_open_snapshot(&format, bytes, size, &content, error) ||
        !take_scene(&content, scene, &saved, &fits, &system, error)) {
        sil_destroy_world(saved.world);
        sil_clear_pixel_store(&saved.pixels);
        return false;
    }
    if (fits) {
        const bool is_adopted = adopt_scene(scene, &saved, &system, error);
        sil_clear_pixel_store(&saved.pixels);
        return is_adopted;
    }
    sil_scene *const other =
        sil_allocate_scene(sil_create_saved_field(&saved.field, &scene->host, error),
                           saved.system_count, saved.deposit_count, saved.agents_def.count, error);
    const bool restored = other != NULL && adopt_scene(other, &saved, &system, error);
    if (restored) {
        const sil_scene replaced = *scene;
        *scene = *other;
        *other = replaced;
    }
    sil_destroy_world(saved.world);
    sil_clear_pixel_store(&saved.pixels);
    sil_destroy_scene(other);
    return restored;
}
