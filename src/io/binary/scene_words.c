#include "io/binary/scene_words.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/host.h"
#include "core/text.h"
#include "field/field_words.h"
#include "field/settings.h"
#include "io/binary/word_runs.h"
#include "io/json/effect_file.h"
#include "io/json/scene_json.h"
#include "io/owned_chemistry.h"
#include "io/owned_things.h"
#include "particles/desc/desc.h"
#include "scene/scene_table.h"
#include "world/thing.h"

// The least that each takes, which bounds what a count may ask to be allocated.
enum { DEPOSIT_BYTES = 3 * 8, WALL_BYTES = 6 * 8, SYSTEM_BYTES = 8 * 8, THING_BYTES = 24 * 8 };

// "THINGS", which only a scene with a world has, so that the others keep their bytes.
static const uint64_t things_mark = UINT64_C(0x53474e494854);

// "CHEMIS", likewise.
static const uint64_t chemistry_mark = UINT64_C(0x53494d454843);

// By `saved_at`: the last of a flow's settings that comes before its keys, and the last of a
// system's that version 1 has.
enum { LAST_BEFORE_WIND_KEYS = 4, LAST_OF_SYSTEM_1 = 5 };

void sil_put_directory(sil_writer *writer, const char *directory) {
    sil_writer hasher = {0};
    sil_put_text(&hasher, directory);
    sil_put_word(writer, sil_writer_checksum(&hasher));
}

void sil_take_directory(sil_reader *reader, char directory[SIL_PATH_CAPACITY]) {
    snprintf(directory, SIL_PATH_CAPACITY, "%016" PRIx64, sil_take_word(reader));
}

// Text that goes into the window and its title must be printable, as in a JSON file.
static void require_printable(sil_reader *reader, const char *text) {
    reader->failed |= text[sil_printable_length(text, strlen(text))] != '\0';
}

void sil_put_effect_file(sil_writer *writer, const sil_effect_file *file) {
    sil_put_text(writer, file->name);
    sil_put_directory(writer, file->directory);
    sil_put_word(writer, (uint64_t)file->effect.count);
    for (int i = 0; i < file->effect.count; i++) {
        sil_put_desc(writer, &file->effect.emitters[i]);
    }
}

bool sil_take_effect_file(sil_reader *reader, int version, sil_effect_file *file,
                          sil_error *error) {
    sil_effect *const effect = &file->effect;
    sil_take_text(reader, file->name, sizeof file->name);
    require_printable(reader, file->name);
    sil_take_directory(reader, file->directory);
    effect->count = version > 1 ? (int)sil_take_at_most(reader, SIL_MAX_EMITTERS) : 1;
    for (int i = 0; i < effect->count; i++) {
        if (!sil_take_desc(reader, &effect->emitters[i], error)) {
            return false;
        }
    }
    return sil_validate_effect(effect, error);
}

static uint64_t cell_word(const void *cells, size_t index) {
    uint64_t word;
    memcpy(&word, (const double *)cells + index, sizeof word);
    return word;
}

static void put_cells(sil_writer *writer, const double *cells, size_t count) {
    sil_put_word(writer, cells != NULL);
    if (cells != NULL) {
        sil_put_runs(writer, cell_word, cells, count);
    }
}

// Leaves `*cells` NULL if there were none.
static bool take_cells(sil_reader *reader, double **cells, size_t count, sil_error *error) {
    if (!sil_take_bool(reader)) {
        return true;
    }
    *cells = calloc(count, sizeof **cells);
    if (*cells == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for %zu cells", count);
    }
    sil_run_reader runs = {.reader = reader, .left = count};
    for (size_t i = 0; i < count && !reader->failed; i++) {
        const uint64_t word = sil_take_run_word(&runs);
        memcpy(*cells + i, &word, sizeof word);
    }
    return true;
}

static uint64_t solid_word(const void *solid, size_t index) {
    return ((const uint8_t *)solid)[index] != 0;
}

static size_t count_x_faces(const sil_field_def *def) {
    return sil_cell_count(def) + (size_t)def->height;
}

static size_t count_z_faces(const sil_field_def *def) {
    return sil_cell_count(def) + (size_t)def->width;
}

void sil_put_scene_terrain(sil_writer *writer, const sil_field_def *def) {
    sil_put_by_table(writer, &sil_edges_table, &def->edges, 1);
    sil_put_word(writer, def->keeps_ledger);
    sil_put_word(writer, def->wall_count);
    sil_put_by_table(writer, &sil_region_table, def->walls, def->wall_count);
    sil_put_word(writer, def->solid != NULL);
    if (def->solid != NULL) {
        sil_put_runs(writer, solid_word, def->solid, sil_cell_count(def));
    }
    const sil_flow *const flow = &def->flow;
    sil_put_some_settings(writer, &sil_flow_table, flow, SIL_SAVED_BY_NAME, LAST_BEFORE_WIND_KEYS);
    sil_put_wind_keys(writer, flow);
    sil_put_some_settings(writer, &sil_flow_table, flow, LAST_BEFORE_WIND_KEYS + 1, INT_MAX);
    put_cells(writer, flow->faces_x, count_x_faces(def));
    put_cells(writer, flow->faces_z, count_z_faces(def));
}

void sil_put_scene_chemistry(sil_writer *writer, const sil_field_def *def) {
    sil_put_species(writer, def->species, def->species_count);
    for (size_t i = 0; i < def->species_count; i++) {
        put_cells(writer, def->species[i].diffusion_grid, sil_cell_count(def));
        put_cells(writer, def->species[i].initial, sil_cell_count(def));
    }
    sil_put_reactions(writer, def->reactions, def->reaction_count);
    put_cells(writer, def->diffusion_grid, sil_cell_count(def));
}

bool sil_take_scene_chemistry(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_field_def *const def = &scene->def.field;
    const size_t cells = sil_cell_count(def);
    sil_species species[SIL_MAX_SPECIES];
    sil_reaction reactions[SIL_MAX_REACTIONS];
    bool ok = sil_reset_species(scene, sil_take_species(reader, species), error);
    for (size_t i = 0; ok && i < def->species_count; i++) {
        scene->species[i] = species[i];
        ok = take_cells(reader, &scene->species_diffusion[i], cells, error) &&
             take_cells(reader, &scene->species_initial[i], cells, error);
        scene->species[i].diffusion_grid = scene->species_diffusion[i];
        scene->species[i].initial = scene->species_initial[i];
    }
    ok = ok && sil_reset_reactions(scene, sil_take_reactions(reader, reactions), error);
    for (size_t i = 0; ok && i < def->reaction_count; i++) {
        scene->reactions[i] = reactions[i];
    }
    ok = ok && take_cells(reader, &scene->diffusion_grid, cells, error);
    def->diffusion_grid = scene->diffusion_grid;
    return ok;
}

void sil_put_scene_file(sil_writer *writer, const sil_scene_file *scene) {
    const sil_scene_def *const def = &scene->def;
    sil_put_word(writer, scene->is_single_effect);
    sil_put_field_def(writer, &def->field);
    put_cells(writer, def->field.initial, sil_cell_count(&def->field));
    sil_put_word(writer, def->deposit_count);
    sil_put_by_table(writer, &sil_deposit_table, def->deposits, def->deposit_count);
    sil_put_word(writer, def->system_count);
    for (size_t i = 0; i < def->system_count; i++) {
        sil_put_by_table(writer, &sil_system_table, &def->systems[i], 1);
        sil_put_effect_file(writer, &scene->effects[i]);
    }
    // Versions 1 and 2 end here.
    sil_put_scene_terrain(writer, &def->field);
    sil_put_word(writer, def->source_count);
    sil_put_word(writer, def->probe_count);
    sil_put_by_table(writer, &sil_source_table, def->sources, def->source_count);
    sil_put_by_table(writer, &sil_probe_table, def->probes, def->probe_count);
    sil_put_by_table(writer, &sil_agents_table, &def->agents, 1);
    sil_put_by_table(writer, &sil_notes_table, &scene->notes, 1);
    if (def->thing_count > 0) {
        sil_put_word(writer, things_mark);
        sil_put_word(writer, def->thing_count);
        for (size_t i = 0; i < def->thing_count; i++) {
            sil_put_thing(writer, &def->things[i]);
        }
    }
    if (sil_has_chemistry(&def->field)) {
        sil_put_word(writer, chemistry_mark);
        sil_put_scene_chemistry(writer, &def->field);
    }
}

// Records to `free`, or NULL when out of memory.
static void *take_list(sil_reader *reader, const sil_table *table, size_t count, sil_error *error) {
    void *const records = calloc(count + 1, table->record_size);
    if (records == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for a list of %zu", count);
    } else {
        sil_take_by_table(reader, table, records, count);
    }
    return records;
}

static bool take_field(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_scene_def *const def = &scene->def;
    sil_take_by_table(reader, &sil_field_table, &def->field, 1);
    if (!sil_validate_field_def(&def->field, error) ||
        !take_cells(reader, &scene->initial, sil_cell_count(&def->field), error)) {
        return false;
    }
    def->field.initial = scene->initial;
    def->deposit_count = (size_t)sil_take_at_most(reader, reader->size / DEPOSIT_BYTES);
    def->deposits = scene->deposits =
        take_list(reader, &sil_deposit_table, def->deposit_count, error);
    return def->deposits != NULL;
}

static bool take_solid(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    const size_t count = sil_cell_count(&scene->def.field);
    if (!sil_take_bool(reader)) {
        return true;
    }
    scene->def.field.solid = scene->solid = calloc(count, sizeof *scene->solid);
    if (scene->solid == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the walls");
    }
    sil_run_reader runs = {.reader = reader, .left = count};
    for (size_t i = 0; i < count && !reader->failed; i++) {
        scene->solid[i] = sil_take_run_word(&runs) != 0;
    }
    return true;
}

static bool take_terrain(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_field_def *const def = &scene->def.field;
    sil_take_by_table(reader, &sil_edges_table, &def->edges, 1);
    def->keeps_ledger = sil_take_bool(reader);
    def->wall_count = (size_t)sil_take_at_most(reader, reader->size / WALL_BYTES);
    def->walls = scene->walls = take_list(reader, &sil_region_table, def->wall_count, error);
    if (def->walls == NULL || !take_solid(reader, scene, error)) {
        return false;
    }
    sil_flow *const flow = &def->flow;
    sil_take_some_settings(reader, &sil_flow_table, flow, SIL_SAVED_BY_NAME, LAST_BEFORE_WIND_KEYS);
    sil_take_wind_keys(reader, flow);
    sil_take_some_settings(reader, &sil_flow_table, flow, LAST_BEFORE_WIND_KEYS + 1, INT_MAX);
    const bool ok = take_cells(reader, &scene->faces_x, count_x_faces(def), error) &&
                    take_cells(reader, &scene->faces_z, count_z_faces(def), error);
    flow->faces_x = scene->faces_x;
    flow->faces_z = scene->faces_z;
    return ok;
}

// The sources, probes, agents and notes.
static bool take_rest(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_scene_def *const def = &scene->def;
    def->source_count = (size_t)sil_take_at_most(reader, SIL_MAX_SOURCES);
    def->probe_count = (size_t)sil_take_at_most(reader, SIL_MAX_PROBES);
    def->sources = scene->sources = take_list(reader, &sil_source_table, def->source_count, error);
    def->probes = scene->probes = take_list(reader, &sil_probe_table, def->probe_count, error);
    sil_take_by_table(reader, &sil_agents_table, &def->agents, 1);
    sil_take_by_table(reader, &sil_notes_table, &scene->notes, 1);
    require_printable(reader, scene->notes.name);
    require_printable(reader, scene->notes.watch);
    return def->sources != NULL && def->probes != NULL;
}

// Passes over the next word if it is `mark`.
static bool take_mark(sil_reader *reader, uint64_t mark) {
    sil_reader ahead = *reader;
    const bool is_there = sil_take_word(&ahead) == mark;
    *reader = is_there ? ahead : *reader;
    return is_there;
}

static bool take_things(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    if (!take_mark(reader, things_mark)) {
        return true;
    }
    const size_t count = (size_t)sil_take_at_most(reader, reader->size / THING_BYTES);
    const sil_host *const host = &scene->def.field.host;
    sil_thing *const things = calloc(count + 1, sizeof *things);
    void **const arrays = (void **)calloc(count + 1, sizeof *arrays);
    bool ok = (things != NULL && arrays != NULL) ||
              SIL_FAIL_MEMORY(error, "not enough memory for %zu things", count);
    size_t taken = 0;
    for (; ok && taken < count; taken++) {
        ok = sil_take_thing(reader, host, &things[taken], &arrays[taken], error);
        require_printable(reader, things[taken].name);
    }
    ok = ok && sil_own_things(scene, things, count, error);
    while (taken > 0) {
        sil_release(host, arrays[--taken]);
    }
    free((void *)arrays);
    free(things);
    return ok;
}

static bool take_systems(sil_reader *reader, int version, sil_scene_file *scene, sil_error *error) {
    const size_t count = (size_t)sil_take_at_most(reader, reader->size / SYSTEM_BYTES);
    // A system takes hundreds of times more bytes in memory than it may take in the file.
    if (count > SIL_MOST_FILE_SYSTEMS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the scene has %zu systems; expected at most %d", count,
                           SIL_MOST_FILE_SYSTEMS);
    }
    scene->def.systems = scene->systems = calloc(count + 1, sizeof *scene->systems);
    scene->effects = calloc(count + 1, sizeof *scene->effects);
    if (scene->systems == NULL || scene->effects == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for %zu systems", count);
    }
    scene->def.system_count = count;
    for (size_t i = 0; i < count; i++) {
        sil_scene_system_def *const system = &scene->systems[i];
        *system = sil_default_scene_system_def();
        sil_take_some_settings(reader, &sil_system_table, system, SIL_SAVED_BY_NAME,
                               version > 1 ? INT_MAX : LAST_OF_SYSTEM_1);
        require_printable(reader, system->anchor);
        if (!sil_take_effect_file(reader, version, &scene->effects[i], error)) {
            sil_blame_system(error, (int)i);
            return SIL_FAIL_IN(error, "systems[%zu]: ", i);
        }
        system->effect = &scene->effects[i].effect;
    }
    return true;
}

bool sil_take_scene_file(sil_reader *reader, int version, sil_scene_file *scene, sil_error *error) {
    *scene =
        (sil_scene_file){.def = sil_default_scene_def(), .is_single_effect = sil_take_bool(reader)};
    if (!take_field(reader, scene, error) || !take_systems(reader, version, scene, error) ||
        (version > 2 && !(take_terrain(reader, scene, error) && take_rest(reader, scene, error) &&
                          take_things(reader, scene, error) &&
                          (!take_mark(reader, chemistry_mark) ||
                           sil_take_scene_chemistry(reader, scene, error))))) {
        return false;
    }
    if (reader->failed || (scene->is_single_effect && scene->def.system_count != 1)) {
        return SIL_FAIL(error, "the scene is malformed");
    }
    return sil_validate_scene_def(&scene->def, error);
}
