#include "io/binary/terrain_words.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/binary/word_runs.h"

enum { WALL_BYTES = 6 * sizeof(uint64_t) };

static uint64_t cell_word(const void *cells, size_t index) {
    uint64_t word;
    memcpy(&word, (const double *)cells + index, sizeof word);
    return word;
}

void sil_put_cells(sil_writer *writer, const double *cells, size_t count) {
    sil_put_word(writer, cells != NULL);
    if (cells != NULL) {
        sil_put_runs(writer, cell_word, cells, count);
    }
}

bool sil_take_cells(sil_reader *reader, double **cells, size_t count, sil_error *error) {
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

static void put_flow(sil_writer *writer, const sil_flow *flow, size_t width, size_t height) {
    sil_put_word(writer, flow->type);
    sil_put_double(writer, flow->x);
    sil_put_double(writer, flow->z);
    sil_put_double(writer, flow->radius);
    sil_put_double(writer, flow->strength);
    sil_put_word(writer, (uint64_t)flow->key_count);
    for (int32_t i = 0; i < flow->key_count; i++) {
        sil_put_double(writer, flow->keys[i].time);
        sil_put_double(writer, flow->keys[i].x);
        sil_put_double(writer, flow->keys[i].z);
    }
    sil_put_word(writer, flow->repeats);
    sil_put_word(writer, flow->around_walls);
    sil_put_cells(writer, flow->faces_x, (width + 1) * height);
    sil_put_cells(writer, flow->faces_z, width * (height + 1));
}

static bool take_flow(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    const size_t width = (size_t)scene->def.field.width;
    const size_t height = (size_t)scene->def.field.height;
    sil_flow *const flow = &scene->def.field.flow;
    flow->type = (sil_flow_type)sil_take_at_most(reader, SIL_FLOW_FACES);
    flow->x = sil_take_double(reader);
    flow->z = sil_take_double(reader);
    flow->radius = sil_take_double(reader);
    flow->strength = sil_take_double(reader);
    flow->key_count = (int32_t)sil_take_at_most(reader, SIL_MAX_WIND_KEYS);
    for (int32_t i = 0; i < flow->key_count; i++) {
        flow->keys[i].time = sil_take_double(reader);
        flow->keys[i].x = sil_take_double(reader);
        flow->keys[i].z = sil_take_double(reader);
    }
    flow->repeats = sil_take_bool(reader);
    flow->around_walls = sil_take_bool(reader);
    const bool ok = sil_take_cells(reader, &scene->faces_x, (width + 1) * height, error) &&
                    sil_take_cells(reader, &scene->faces_z, width * (height + 1), error);
    flow->faces_x = scene->faces_x;
    flow->faces_z = scene->faces_z;
    return ok;
}

void sil_put_scene_terrain(sil_writer *writer, const sil_field_def *def) {
    sil_put_word(writer, def->edges.left);
    sil_put_word(writer, def->edges.right);
    sil_put_word(writer, def->edges.bottom);
    sil_put_word(writer, def->edges.top);
    sil_put_word(writer, def->keeps_ledger);
    sil_put_word(writer, def->wall_count);
    for (size_t i = 0; i < def->wall_count; i++) {
        sil_put_word(writer, def->walls[i].type);
        sil_put_double(writer, def->walls[i].x0);
        sil_put_double(writer, def->walls[i].z0);
        sil_put_double(writer, def->walls[i].x1);
        sil_put_double(writer, def->walls[i].z1);
        sil_put_double(writer, def->walls[i].radius);
    }
    sil_put_word(writer, def->solid != NULL);
    if (def->solid != NULL) {
        sil_put_runs(writer, solid_word, def->solid, (size_t)def->width * (size_t)def->height);
    }
    put_flow(writer, &def->flow, (size_t)def->width, (size_t)def->height);
}

static bool take_solid(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    const size_t count = (size_t)scene->def.field.width * (size_t)scene->def.field.height;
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

bool sil_take_scene_terrain(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_field_def *const def = &scene->def.field;
    def->edges.left = (sil_edge_type)sil_take_at_most(reader, SIL_EDGE_WRAP);
    def->edges.right = (sil_edge_type)sil_take_at_most(reader, SIL_EDGE_WRAP);
    def->edges.bottom = (sil_edge_type)sil_take_at_most(reader, SIL_EDGE_WRAP);
    def->edges.top = (sil_edge_type)sil_take_at_most(reader, SIL_EDGE_WRAP);
    def->keeps_ledger = sil_take_bool(reader);
    def->wall_count = (size_t)sil_take_at_most(reader, reader->size / WALL_BYTES);
    def->walls = scene->walls = calloc(def->wall_count + 1, sizeof *scene->walls);
    if (scene->walls == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the walls");
    }
    for (size_t i = 0; i < def->wall_count; i++) {
        scene->walls[i].type = (sil_region_type)sil_take_at_most(reader, SIL_REGION_STROKE);
        scene->walls[i].x0 = sil_take_double(reader);
        scene->walls[i].z0 = sil_take_double(reader);
        scene->walls[i].x1 = sil_take_double(reader);
        scene->walls[i].z1 = sil_take_double(reader);
        scene->walls[i].radius = sil_take_double(reader);
    }
    return take_solid(reader, scene, error) && take_flow(reader, scene, error);
}

void sil_put_scene_actors(sil_writer *writer, const sil_scene_def *def) {
    sil_put_word(writer, def->source_count);
    sil_put_word(writer, def->probe_count);
    for (size_t i = 0; i < def->source_count; i++) {
        sil_put_word(writer, def->sources[i].paint);
        sil_put_double(writer, def->sources[i].x);
        sil_put_double(writer, def->sources[i].z);
        sil_put_double(writer, def->sources[i].radius);
        sil_put_double(writer, def->sources[i].amount);
        sil_put_word(writer, def->sources[i].first_tick);
        sil_put_word(writer, def->sources[i].last_tick);
    }
    for (size_t i = 0; i < def->probe_count; i++) {
        sil_put_text(writer, def->probes[i].name);
        sil_put_double(writer, def->probes[i].x);
        sil_put_double(writer, def->probes[i].z);
    }
    sil_put_word(writer, def->agents.count);
    sil_put_word(writer, def->agents.seed);
    sil_put_double(writer, def->agents.x);
    sil_put_double(writer, def->agents.z);
    sil_put_double(writer, def->agents.radius);
    sil_put_double(writer, def->agents.speed);
    sil_put_double(writer, def->agents.look_ahead);
    sil_put_double(writer, def->agents.steering);
    sil_put_double(writer, def->agents.wander);
    sil_put_double(writer, def->agents.deposit);
}

bool sil_take_scene_actors(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_scene_def *const def = &scene->def;
    def->source_count = (size_t)sil_take_at_most(reader, SIL_MAX_SOURCES);
    def->probe_count = (size_t)sil_take_at_most(reader, SIL_MAX_PROBES);
    def->sources = scene->sources = calloc(def->source_count + 1, sizeof *scene->sources);
    def->probes = scene->probes = calloc(def->probe_count + 1, sizeof *scene->probes);
    if (scene->sources == NULL || scene->probes == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the sources and the probes");
    }
    for (size_t i = 0; i < def->source_count; i++) {
        scene->sources[i].paint = (sil_paint)sil_take_at_most(reader, SIL_PAINT_HOLD);
        scene->sources[i].x = sil_take_double(reader);
        scene->sources[i].z = sil_take_double(reader);
        scene->sources[i].radius = sil_take_double(reader);
        scene->sources[i].amount = sil_take_double(reader);
        scene->sources[i].first_tick = sil_take_word(reader);
        scene->sources[i].last_tick = sil_take_word(reader);
    }
    for (size_t i = 0; i < def->probe_count; i++) {
        sil_take_text(reader, scene->probes[i].name, sizeof scene->probes[i].name);
        scene->probes[i].x = sil_take_double(reader);
        scene->probes[i].z = sil_take_double(reader);
    }
    def->agents.count = (uint32_t)sil_take_at_most(reader, SIL_MAX_AGENTS);
    def->agents.seed = sil_take_word(reader);
    def->agents.x = sil_take_double(reader);
    def->agents.z = sil_take_double(reader);
    def->agents.radius = sil_take_double(reader);
    def->agents.speed = sil_take_double(reader);
    def->agents.look_ahead = sil_take_double(reader);
    def->agents.steering = sil_take_double(reader);
    def->agents.wander = sil_take_double(reader);
    def->agents.deposit = sil_take_double(reader);
    return true;
}
