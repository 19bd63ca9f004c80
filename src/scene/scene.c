// Making a scene, and looking at it.
#include "core/error.h"
#include "core/host.h"
#include "scene/state.h"

sil_scene_system_def sil_default_scene_system_def(void) {
    return (sil_scene_system_def){.desc = sil_default_desc()};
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

static bool add_deposits(sil_scene *scene, const sil_scene_def *def, sil_error *error) {
    scene->deposits = sil_allocate(&scene->host, def->deposit_count, sizeof *scene->deposits);
    if (scene->deposits == NULL) {
        return SIL_FAIL(error, "out of memory for the scene's deposits");
    }
    scene->deposit_count = def->deposit_count;
    for (size_t i = 0; i < def->deposit_count; i++) {
        scene->deposits[i] = def->deposits[i];
    }
    sort_by_tick(scene->deposits, scene->deposit_count);
    return true;
}

static bool add_system(sil_scene *scene, const sil_scene_system_def *def, sil_error *error) {
    sil_system_def system_def = sil_default_system_def();
    system_def.host = scene->host;
    system_def.seed = def->seed;
    system_def.layer = def->layer;
    system_def.z_offset = def->z_offset;
    sil_system *const system = sil_create_system(&system_def);
    if (system == NULL) {
        return SIL_FAIL(error, "out of memory for a particle system");
    }
    const size_t index = scene->system_count++;
    scene->systems[index] = system;
    scene->emitters[index] = (sil_emitter){.target = def->position, .carrier = def->carrier};
    return sil_scene_play(scene, index, &def->desc, error);
}

static bool add_systems(sil_scene *scene, const sil_scene_def *def, sil_error *error) {
    const size_t count = def->system_count;
    scene->systems = sil_allocate(&scene->host, count, sizeof(sil_system *));
    scene->emitters = sil_allocate(&scene->host, count, sizeof *scene->emitters);
    scene->draw_order = sil_allocate(&scene->host, count, sizeof *scene->draw_order);
    if (scene->systems == NULL || scene->emitters == NULL || scene->draw_order == NULL) {
        return SIL_FAIL(error, "out of memory for the scene's systems");
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_system(scene, &def->systems[i], error)) {
            return false;
        }
    }
    sil_get_draw_order((const sil_system *const *)scene->systems, count, scene->draw_order);
    return true;
}

sil_scene *sil_create_scene(const sil_scene_def *def, sil_error *error) {
    if (!sil_validate_scene_def(def, error)) {
        return NULL;
    }
    sil_scene *const scene = sil_allocate(&def->field.host, 1, sizeof *scene);
    if (scene == NULL) {
        sil_set_error(error, "out of memory for a scene");
        return NULL;
    }
    *scene = (sil_scene){
        .host = def->field.host,
        .field = sil_create_field(&def->field, error),
        .deposit_amount = def->field.deposit_amount,
    };
    if (scene->field == NULL || !add_deposits(scene, def, error) ||
        !add_systems(scene, def, error)) {
        sil_destroy_scene(scene);
        return NULL;
    }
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
