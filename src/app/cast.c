#include "app/cast.h"

#include "core/error.h"
#include "core/host.h"
#include "field/field_words.h"

sil_scene_marks sil_mark_scene(const sil_scene_def *def, size_t lead) {
    sil_writer field = {0};
    sil_put_field_def(&field, &def->field);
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
    };
    if (cast->systems == NULL || cast->effects == NULL || cast->deposits == NULL) {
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
    return true;
}

void sil_free_cast(const sil_host *host, sil_cast *cast) {
    sil_release(host, cast->systems);
    sil_release(host, cast->effects);
    sil_release(host, cast->deposits);
    *cast = (sil_cast){0};
}

sil_field_def sil_field_as_it_is(const sil_field *field) {
    sil_field_def def = sil_field_get_def(field);
    def.initial = sil_field_get_cells(field);
    return def;
}

sil_scene *sil_resume_cast(const sil_cast *cast, sil_field_def field, uint64_t tick,
                           sil_error *error) {
    sil_scene_def def = sil_default_scene_def();
    def.field = field;
    def.systems = cast->systems;
    def.system_count = cast->count;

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
