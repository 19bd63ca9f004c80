#include "player/scene_copy.h"

#include "core/error.h"
#include "core/host.h"
#include "field/field_words.h"
#include "io/binary/terrain_words.h"

sil_scene_marks sil_mark_scene(const sil_scene_def *def, size_t steered) {
    sil_writer field = {0};
    sil_put_field_def(&field, &def->field);
    sil_put_scene_terrain(&field, &def->field);
    const size_t cells = (size_t)def->field.width * (size_t)def->field.height;
    for (size_t cell = 0; def->field.initial != NULL && cell < cells; cell++) {
        if (def->field.initial[cell] != 0) {
            sil_put_word(&field, cell);
            sil_put_double(&field, def->field.initial[cell]);
        }
    }
    sil_writer place = {0};
    if (steered < def->system_count) {
        const sil_scene_system_def *system = &def->systems[steered];
        sil_put_word(&place, steered);
        sil_put_vec2(&place, system->position);
        sil_put_double(&place, (double)system->rotation_degrees);
        sil_put_double(&place, (double)system->scale);
        sil_put_double(&place, (double)system->amount);
    }
    return (sil_scene_marks){field.hash, place.hash};
}

bool sil_copy_scene(const sil_host *host, const sil_scene_file *file, sil_scene_copy *copy,
                    sil_error *error) {
    const sil_scene_def *def = &file->def;
    const size_t room = def->system_count > 0 ? def->system_count : 1;
    *copy = (sil_scene_copy){
        .systems = sil_allocate(host, room, sizeof *copy->systems),
        .effects = sil_allocate(host, room, sizeof *copy->effects),
        .count = def->system_count,
        .deposits = sil_allocate(host, def->deposit_count, sizeof *copy->deposits),
        .deposit_count = def->deposit_count,
        .sources = sil_allocate(host, def->source_count, sizeof *copy->sources),
        .source_count = def->source_count,
        .probes = sil_allocate(host, def->probe_count, sizeof *copy->probes),
        .probe_count = def->probe_count,
        .agents = def->agents,
    };
    if (copy->systems == NULL || copy->effects == NULL || copy->deposits == NULL ||
        copy->sources == NULL || copy->probes == NULL) {
        sil_free_scene_copy(host, copy);
        return SIL_FAIL_MEMORY(error, "out of memory for a scene of %zu systems",
                               def->system_count);
    }
    for (size_t index = 0; index < copy->count; index++) {
        copy->systems[index] = def->systems[index];
        sil_copy_effect_file(&copy->effects[index], &file->effects[index]);
        copy->systems[index].effect = &copy->effects[index].effect;
    }
    for (size_t index = 0; index < copy->deposit_count; index++) {
        copy->deposits[index] = def->deposits[index];
    }
    for (size_t index = 0; index < copy->source_count; index++) {
        copy->sources[index] = def->sources[index];
    }
    for (size_t index = 0; index < copy->probe_count; index++) {
        copy->probes[index] = def->probes[index];
    }
    return true;
}

void sil_free_scene_copy(const sil_host *host, sil_scene_copy *copy) {
    sil_release(host, copy->systems);
    sil_release(host, copy->effects);
    sil_release(host, copy->deposits);
    sil_release(host, copy->sources);
    sil_release(host, copy->probes);
    *copy = (sil_scene_copy){0};
}

sil_field_def sil_field_as_it_is(const sil_field *field) {
    sil_field_def def = sil_field_get_def(field);
    def.initial = sil_field_get_cells(field);
    return def;
}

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

sil_scene *sil_resume_scene_copy(const sil_scene_copy *copy, sil_field_def field, uint64_t tick,
                                 sil_error *error) {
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
    return scene;
}
