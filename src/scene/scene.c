// Making a scene, and looking at it.
#include "core/error.h"
#include "core/host.h"
#include "scene/state.h"

sil_scene_system_def sil_default_scene_system_def(void) {
    return (sil_scene_system_def){.desc = sil_default_desc(), .scale = 1, .amount = 1};
}

sil_scene_def sil_default_scene_def(void) {
    return (sil_scene_def){.field = sil_default_field_def()};
}

// Shell's sort, since qsort may allocate behind the host's back. Deposits of one tick all add the
// same amount, so their order changes nothing.
static void sort_by_tick(sil_scheduled_deposit *deposits, size_t count) {
    size_t gap = 1;
    while (gap < count / 3) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            const sil_scheduled_deposit moved = deposits[i];
            size_t place = i;
            for (; place >= gap && deposits[place - gap].tick > moved.tick; place -= gap) {
                deposits[place] = deposits[place - gap];
            }
            deposits[place] = moved;
        }
    }
}

static bool allocate_members(sil_scene *scene, size_t system_count) {
    const sil_host *const host = &scene->host;
    scene->deposits = sil_allocate(host, scene->deposit_count, sizeof *scene->deposits);
    scene->systems = sil_allocate(host, system_count, sizeof(sil_system *));
    scene->emitters = sil_allocate(host, system_count, sizeof *scene->emitters);
    scene->draw_order = sil_allocate(host, system_count, sizeof *scene->draw_order);
    if (scene->deposits == NULL || scene->systems == NULL || scene->emitters == NULL ||
        scene->draw_order == NULL) {
        return false;
    }
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    for (; scene->system_count < system_count; scene->system_count++) {
        scene->systems[scene->system_count] = sil_create_system(&def);
        if (scene->systems[scene->system_count] == NULL) {
            return false;
        }
    }
    return true;
}

sil_scene *sil_allocate_scene(const sil_field_def *field, size_t system_count, size_t deposit_count,
                              sil_error *error) {
    sil_scene *const scene = sil_allocate(&field->host, 1, sizeof *scene);
    if (scene != NULL) {
        *scene = (sil_scene){.host = field->host,
                             .deposit_amount = field->deposit_amount,
                             .deposit_count = deposit_count};
    }
    if (scene == NULL || !allocate_members(scene, system_count)) {
        sil_set_error(error, "out of memory for a scene's systems and deposits");
    } else {
        scene->field = sil_create_field(field, error);
        if (scene->field != NULL) {
            return scene;
        }
    }
    sil_destroy_scene(scene);
    return NULL;
}

void sil_order_scene(sil_scene *scene) {
    sil_get_draw_order((const sil_system *const *)scene->systems, scene->system_count,
                       scene->draw_order);
}

static bool start_system(sil_scene *scene, size_t index, const sil_scene_system_def *def,
                         sil_error *error) {
    sil_set_seed(scene->systems[index], def->seed);
    sil_set_layer(scene->systems[index], def->layer, def->z_offset);
    sil_set_rotation(scene->systems[index], def->rotation_degrees);
    sil_set_scale(scene->systems[index], def->scale);
    sil_set_amount(scene->systems[index], def->amount);
    scene->emitters[index] = (sil_emitter){.target = def->position, .carrier = def->carrier};
    return sil_scene_play(scene, index, &def->desc, def->effect, error);
}

sil_scene *sil_create_scene(const sil_scene_def *def, sil_error *error) {
    if (!sil_validate_scene_def(def, error)) {
        return NULL;
    }
    sil_scene *const scene =
        sil_allocate_scene(&def->field, def->system_count, def->deposit_count, error);
    if (scene == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < def->system_count; i++) {
        if (!start_system(scene, i, &def->systems[i], error)) {
            sil_destroy_scene(scene);
            return NULL;
        }
    }
    sil_order_scene(scene);
    for (size_t i = 0; i < def->deposit_count; i++) {
        scene->deposits[i] = def->deposits[i];
    }
    sort_by_tick(scene->deposits, scene->deposit_count);
    return scene;
}

void sil_destroy_scene(sil_scene *scene) {
    if (scene == NULL) {
        return;
    }
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_destroy_system(scene->systems[i]);
    }
    sil_destroy_field(scene->field);
    sil_release(&scene->host, scene->systems);
    sil_release(&scene->host, scene->emitters);
    sil_release(&scene->host, scene->draw_order);
    sil_release(&scene->host, scene->deposits);
    sil_release(&scene->host, scene);
}

uint64_t sil_scene_get_tick(const sil_scene *scene) {
    return scene->tick;
}

const sil_field *sil_scene_get_field(const sil_scene *scene) {
    return scene->field;
}

size_t sil_scene_get_system_count(const sil_scene *scene) {
    return scene->system_count;
}

const sil_system *sil_scene_get_system(const sil_scene *scene, size_t index) {
    return index < scene->system_count ? scene->systems[index] : NULL;
}

const size_t *sil_scene_get_draw_order(const sil_scene *scene) {
    return scene->draw_order;
}
