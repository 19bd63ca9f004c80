#include "app/cast.h"

#include "core/error.h"
#include "core/host.h"
#include "field/field_words.h"
#include "io/terrain_words.h"

sil_scene_marks sil_mark_scene(const sil_scene_def *def, size_t lead) {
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
    if (lead < def->system_count) {
        const sil_scene_system_def *system = &def->systems[lead];
        sil_put_word(&place, lead);
        sil_put_vec2(&place, system->position);
        sil_put_double(&place, (double)system->rotation_degrees);
        sil_put_double(&place, (double)system->scale);
        sil_put_double(&place, (double)system->amount);
    }
    return (sil_scene_marks){field.hash, place.hash};
}

bool sil_copy_cast(const sil_host *host, const sil_scene_file *file, sil_cast *cast,
                   sil_error *error) {
    const sil_scene_def *def = &file->def;
    const size_t room = def->system_count > 0 ? def->system_count : 1;
    *cast = (sil_cast){
        .systems = sil_allocate(host, room, sizeof *cast->systems),
        .effects = sil_allocate(host, room, sizeof *cast->effects),
        .count = def->system_count,
        .deposits = sil_allocate(host, def->deposit_count, sizeof *cast->deposits),
        .deposit_count = def->deposit_count,
        .sources = sil_allocate(host, def->source_count, sizeof *cast->sources),
        .source_count = def->source_count,
        .probes = sil_allocate(host, def->probe_count, sizeof *cast->probes),
        .probe_count = def->probe_count,
        .agents = def->agents,
    };
    if (cast->systems == NULL || cast->effects == NULL || cast->deposits == NULL ||
        cast->sources == NULL || cast->probes == NULL) {
        sil_free_cast(host, cast);
        return SIL_FAIL(error, "out of memory for a scene of %zu systems", def->system_count);
    }
    for (size_t index = 0; index < cast->count; index++) {
        cast->systems[index] = def->systems[index];
        sil_copy_effect_file(&cast->effects[index], &file->effects[index]);
        cast->systems[index].effect = &cast->effects[index].effect;
    }
    for (size_t index = 0; index < cast->deposit_count; index++) {
        cast->deposits[index] = def->deposits[index];
    }
    for (size_t index = 0; index < cast->source_count; index++) {
        cast->sources[index] = def->sources[index];
    }
    for (size_t index = 0; index < cast->probe_count; index++) {
        cast->probes[index] = def->probes[index];
    }
    return true;
}

void sil_free_cast(const sil_host *host, sil_cast *cast) {
    sil_release(host, cast->systems);
    sil_release(host, cast->effects);
    sil_release(host, cast->deposits);
    sil_release(host, cast->sources);
    sil_release(host, cast->probes);
    *cast = (sil_cast){0};
}

sil_field_def sil_field_as_it_is(const sil_field *field) {
    sil_field_def def = sil_field_get_def(field);
    def.initial = sil_field_get_cells(field);
    return def;
}

static size_t shift_sources(const sil_cast *cast, uint64_t tick, sil_field_source *shifted) {
    size_t count = 0;
    for (size_t index = 0; index < cast->source_count; index++) {
        sil_field_source source = cast->sources[index];
        if (source.last_tick == 0 || source.last_tick > tick) {
            source.first_tick = source.first_tick > tick ? source.first_tick - tick : 0;
            source.last_tick -= source.last_tick > 0 ? tick : 0;
            shifted[count++] = source;
        }
    }
    return count;
}

sil_scene *sil_resume_cast(const sil_cast *cast, sil_field_def field, uint64_t tick,
                           sil_error *error) {
    sil_scene_def def = sil_default_scene_def();
    def.field = field;
    def.systems = cast->systems;
    def.system_count = cast->count;
    sil_field_source sources[SIL_MAX_SOURCES];
    def.sources = sources;
    def.source_count = shift_sources(cast, tick, sources);
    def.probes = cast->probes;
    def.probe_count = cast->probe_count;
    def.agents = cast->agents;

    sil_scheduled_deposit *due = sil_allocate(&def.field.host, cast->deposit_count, sizeof *due);
    if (due == NULL) {
        sil_set_error(error, "out of memory for %zu deposits", cast->deposit_count);
        return NULL;
    }
    for (size_t index = 0; index < cast->deposit_count; index++) {
        if (cast->deposits[index].tick > tick) {
            due[def.deposit_count] = cast->deposits[index];
            due[def.deposit_count++].tick -= tick;
        }
    }
    def.deposits = due;
    sil_scene *scene = sil_create_scene(&def, error);
    sil_release(&def.field.host, due);
    return scene;
}
