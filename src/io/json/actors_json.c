// What acts on the field or reads it: deposits, sources, probes and agents.
#include <stdlib.h>

#include "io/json/field_parts.h"

const char *const sil_paint_words[] = {"amount", "drain", "hold", NULL};

static bool read_position(const sil_json *object, double *x, double *z, sil_error *error) {
    return sil_json_double_pair(sil_json_member(object, "position"), "[x, z]", x, z, error);
}

static bool read_tick(sil_json value, uint64_t *tick, sil_error *error) {
    int64_t whole = (int64_t)*tick;
    const bool ok = sil_json_whole(value, 1, INT64_C(1) << 53, &whole, error);
    *tick = (uint64_t)whole;
    return ok;
}

bool sil_read_deposits(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    sil_error *const error = reader->error;
    if (array.item == NULL) {
        return true;
    }
    free(scene->deposits);
    scene->def.deposits = scene->deposits = sil_allocate_items(
        &array, sizeof *scene->deposits, "{\"tick\": n, \"position\": [x, z]}", error);
    scene->def.deposit_count = sil_json_length(&array);
    bool ok = scene->deposits != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        sil_scheduled_deposit *const deposit = &scene->deposits[at.index];
        deposit->tick = 1;
        ok = sil_json_check_object(&at, (const char *[]){"tick", "position", NULL}, error) &&
             read_tick(sil_json_member(&at, "tick"), &deposit->tick, error) &&
             read_position(&at, &deposit->x, &deposit->z, error);
    }
    return ok;
}

static bool read_paint(const sil_json *object, sil_field_source *source, sil_error *error) {
    int given = 0;
    for (sil_paint paint = SIL_PAINT_ADD; paint <= SIL_PAINT_HOLD; paint++) {
        if (sil_json_member(object, sil_paint_words[paint]).item != NULL) {
            source->paint = paint;
            given++;
        }
    }
    return given <= 1 ? sil_json_double(sil_json_member(object, sil_paint_words[source->paint]),
                                        &source->amount, error)
                      : SIL_JSON_FAIL(object, error, "expected only one of amount, drain, hold");
}

bool sil_read_sources(const sil_field_reader *reader, sil_json array) {
    static const char *const keys[] = {"position", "amount",     "drain",     "hold",
                                       "radius",   "first_tick", "last_tick", NULL};
    sil_scene_file *const scene = reader->scene;
    sil_error *const error = reader->error;
    if (array.item == NULL) {
        return true;
    }
    free(scene->sources);
    scene->def.sources = scene->sources = sil_allocate_items(
        &array, sizeof *scene->sources, "{\"position\": [x, z], \"amount\": a}", error);
    scene->def.source_count = sil_json_length(&array);
    bool ok = scene->sources != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        sil_field_source *const source = &scene->sources[at.index];
        source->amount = scene->def.field.deposit_amount;
        ok = sil_json_check_object(&at, keys, error) &&
             read_position(&at, &source->x, &source->z, error) && read_paint(&at, source, error) &&
             sil_json_double(sil_json_member(&at, "radius"), &source->radius, error) &&
             read_tick(sil_json_member(&at, "first_tick"), &source->first_tick, error) &&
             read_tick(sil_json_member(&at, "last_tick"), &source->last_tick, error);
    }
    return ok;
}

bool sil_read_probes(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    sil_error *const error = reader->error;
    if (array.item == NULL) {
        return true;
    }
    free(scene->probes);
    scene->def.probes = scene->probes = sil_allocate_items(
        &array, sizeof *scene->probes, "{\"name\": \"a\", \"position\": [x, z]}", error);
    scene->def.probe_count = sil_json_length(&array);
    bool ok = scene->probes != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        sil_probe *const probe = &scene->probes[at.index];
        snprintf(probe->name, sizeof probe->name, "probe%zu", at.index + 1);
        ok =
            sil_json_check_object(&at, (const char *[]){"name", "position", NULL}, error) &&
            sil_json_string(sil_json_member(&at, "name"), probe->name, sizeof probe->name, error) &&
            read_position(&at, &probe->x, &probe->z, error);
    }
    return ok;
}

bool sil_read_agents(const sil_field_reader *reader, sil_json object) {
    static const char *const keys[] = {"count",      "seed",     "position", "radius",  "speed",
                                       "look_ahead", "steering", "wander",   "deposit", NULL};
    sil_agents_def *const agents = &reader->scene->def.agents;
    sil_error *const error = reader->error;
    int64_t count = agents->count;
    const bool ok =
        sil_json_check_object(&object, keys, error) &&
        sil_json_whole(sil_json_member(&object, "count"), 0, SIL_MAX_AGENTS, &count, error) &&
        sil_json_uint64(sil_json_member(&object, "seed"), &agents->seed, error) &&
        read_position(&object, &agents->x, &agents->z, error) &&
        sil_json_double(sil_json_member(&object, "radius"), &agents->radius, error) &&
        sil_json_double(sil_json_member(&object, "speed"), &agents->speed, error) &&
        sil_json_double(sil_json_member(&object, "look_ahead"), &agents->look_ahead, error) &&
        sil_json_double(sil_json_member(&object, "steering"), &agents->steering, error) &&
        sil_json_double(sil_json_member(&object, "wander"), &agents->wander, error) &&
        sil_json_double(sil_json_member(&object, "deposit"), &agents->deposit, error);
    agents->count = (uint32_t)count;
    return ok;
}
