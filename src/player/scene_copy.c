// The simulation's own copy of a scene file, and starting a scene from it in mid-run.
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "field/field_words.h"
#include "io/binary/scene_words.h"
#include "player/simulation_private.h"
#include "scene/state.h"
#include "world/thing.h"

static uint64_t hash_field(const sil_field_def *field) {
    sil_writer hasher = {0};
    sil_put_field_def(&hasher, field);
    sil_put_scene_terrain(&hasher, field);
    sil_put_scene_chemistry(&hasher, field);
    const size_t cells = (size_t)field->width * (size_t)field->height;
    for (size_t cell = 0; field->initial != NULL && cell < cells; cell++) {
        if (field->initial[cell] != 0) {
            sil_put_word(&hasher, cell);
            sil_put_double(&hasher, field->initial[cell]);
        }
    }
    return hasher.hash;
}

static uint64_t hash_steered(const sil_scene_system_def *system, size_t index) {
    sil_writer hasher = {0};
    sil_put_word(&hasher, index);
    sil_put_vec2(&hasher, system->position);
    sil_put_text(&hasher, system->anchor);
    sil_put_double(&hasher, (double)system->rotation_degrees);
    sil_put_double(&hasher, (double)system->scale);
    sil_put_double(&hasher, (double)system->amount);
    return hasher.hash;
}

static void *copy_array(const sil_host *host, const void *items, size_t count, size_t item_size) {
    void *const copy = sil_allocate(host, count, item_size);
    return copy != NULL && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

static size_t doubles_for(const sil_thing *thing) {
    return (sil_thing_array_bytes(thing) + sizeof(double) - 1) / sizeof(double);
}

static bool copy_things(const sil_host *host, const sil_scene_def *def, sil_scene_copy *copy) {
    size_t doubles = 0;
    for (size_t index = 0; index < def->thing_count; index++) {
        doubles += doubles_for(&def->things[index]);
    }
    copy->things = sil_allocate(host, def->thing_count, sizeof *copy->things);
    copy->thing_arrays = sil_allocate(host, doubles, sizeof(double));
    if (copy->things == NULL || copy->thing_arrays == NULL) {
        return false;
    }
    double *next = copy->thing_arrays;
    for (; copy->thing_count < def->thing_count; copy->thing_count++) {
        const sil_thing *const thing = &def->things[copy->thing_count];
        copy->things[copy->thing_count] = sil_copy_thing(thing, next);
        next += doubles_for(thing);
    }
    return true;
}

bool sil_copy_scene(const sil_host *host, const sil_scene_file *file, size_t steered,
                    sil_scene_copy *copy) {
    const sil_scene_def *def = &file->def;
    const size_t room = def->system_count > 0 ? def->system_count : 1;
    *copy = (sil_scene_copy){
        .systems = sil_allocate(host, room, sizeof *copy->systems),
        .effects = sil_allocate(host, room, sizeof *copy->effects),
        .deposits = copy_array(host, def->deposits, def->deposit_count, sizeof *copy->deposits),
        .sources = copy_array(host, def->sources, def->source_count, sizeof *copy->sources),
        .probes = copy_array(host, def->probes, def->probe_count, sizeof *copy->probes),
        .count = def->system_count,
        .deposit_count = def->deposit_count,
        .source_count = def->source_count,
        .probe_count = def->probe_count,
        .agents = def->agents,
        .timing = sil_timing_of(def->things, def->thing_count),
        .field_hash = hash_field(&def->field),
        .steered_hash = def->system_count > 0 ? hash_steered(&def->systems[steered], steered) : 0,
    };
    if (copy->systems == NULL || copy->effects == NULL || copy->deposits == NULL ||
        copy->sources == NULL || copy->probes == NULL || !copy_things(host, def, copy)) {
        return false;
    }
    for (size_t index = 0; index < copy->count; index++) {
        copy->systems[index] = def->systems[index];
        sil_copy_effect_file(&copy->effects[index], &file->effects[index]);
        copy->systems[index].effect = &copy->effects[index].effect;
    }
    return true;
}

void sil_free_scene_copy(const sil_host *host, sil_scene_copy *copy) {
    sil_release(host, copy->systems);
    sil_release(host, copy->effects);
    sil_release(host, copy->deposits);
    sil_release(host, copy->sources);
    sil_release(host, copy->probes);
    sil_release(host, copy->things);
    sil_release(host, copy->thing_arrays);
    *copy = (sil_scene_copy){0};
}

sil_field_def sil_field_as_it_is(const sil_field *field, sil_species species[SIL_MAX_SPECIES]) {
    sil_field_def def = sil_field_get_def(field);
    def.initial = sil_field_get_cells(field);
    for (size_t index = 0; index < def.species_count; index++) {
        species[index] = def.species[index];
        species[index].initial = sil_field_get_species_cells(field, index);
    }
    def.species = species;
    return def;
}

// What uses a species that is gone has had its time, or the scene would have refused the change.
static void renumber(const sil_field_def *from, const sil_field_def *to, size_t *species) {
    *species = sil_follow_species(from, to, species) ? *species : 0;
}

void sil_renumber_species(sil_scene_copy *copy, const sil_field_def *from,
                          const sil_field_def *to) {
    for (size_t index = 0; index < copy->count; index++) {
        renumber(from, to, &copy->systems[index].carried_species);
    }
    for (size_t index = 0; index < copy->deposit_count; index++) {
        renumber(from, to, &copy->deposits[index].species);
    }
    for (size_t index = 0; index < copy->source_count; index++) {
        renumber(from, to, &copy->sources[index].species);
    }
    if (copy->agents.count > 0) {
        renumber(from, to, &copy->agents.species);
    }
    // The file's indices no longer fit the running field, so a reload must take the file's field.
    copy->field_hash = 0;
}

// The sources that act after `tick`, with their times counted from there.
static size_t shift_sources(const sil_scene_copy *copy, uint64_t tick, sil_field_source *shifted) {
    size_t count = 0;
    for (size_t index = 0; index < copy->source_count; index++) {
        sil_field_source source = copy->sources[index];
        if (source.last_tick == 0 || source.last_tick > tick) {
            source.first_tick = source.first_tick > tick ? source.first_tick - tick : 0;
            source.last_tick -= source.last_tick > 0 ? tick : 0;
            shifted[count++] = source;
        }
    }
    return count;
}

sil_scene *sil_resume_scene_copy(const sil_scene_copy *copy, sil_field_def field, sil_vec2 drift,
                                 uint64_t tick, sil_error *error) {
    sil_scene_def def = sil_default_scene_def();
    def.field = field;
    def.systems = copy->systems;
    def.system_count = copy->count;
    sil_field_source sources[SIL_MAX_SOURCES];
    def.sources = sources;
    def.source_count = shift_sources(copy, tick, sources);
    def.probes = copy->probes;
    def.probe_count = copy->probe_count;
    def.agents = copy->agents;
    def.things = copy->things;
    def.thing_count = copy->thing_count;

    sil_scheduled_deposit *due = sil_allocate(&def.field.host, copy->deposit_count, sizeof *due);
    if (due == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for %zu deposits",
                         copy->deposit_count);
        return NULL;
    }
    for (size_t index = 0; index < copy->deposit_count; index++) {
        if (copy->deposits[index].tick > tick) {
            due[def.deposit_count] = copy->deposits[index];
            due[def.deposit_count++].tick -= tick;
        }
    }
    def.deposits = due;
    sil_scene *scene = sil_create_scene(&def, error);
    sil_release(&def.field.host, due);
    const sil_command blow = {.type = SIL_COMMAND_SET_DRIFT, .velocity = drift};
    if (scene != NULL && !sil_scene_apply(scene, &blow, error)) {
        sil_destroy_scene(scene);
        return NULL;
    }
    return scene;
}
