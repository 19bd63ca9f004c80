// Making a scene, and looking at it.
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "scene/state.h"

sil_scene_system_def sil_default_scene_system_def(void) {
    sil_scene_system_def def = {.desc = sil_default_desc()};
    sil_set_defaults(&sil_system_table, &def);
    return def;
}

sil_scene_def sil_default_scene_def(void) {
    sil_scene_def def = {.field = sil_default_field_def()};
    sil_set_defaults(&sil_agents_table, &def.agents);
    return def;
}

// Shellsort, since qsort may allocate memory without the host. Deposits of one tick all add
// the same amount, so their order changes nothing.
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
    if (scene->agents.def.count > 0) {
        scene->agents.items = sil_allocate(host, scene->agents.def.count, sizeof(sil_agent));
        if (scene->agents.items == NULL) {
            return false;
        }
    }
    if (scene->deposits == NULL || scene->systems == NULL || scene->emitters == NULL ||
        scene->draw_order == NULL) {
        return false;
    }
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    for (; scene->system_count < system_count; scene->system_count++) {
        scene->emitters[scene->system_count] = (sil_emitter){.carrier = false};
        scene->systems[scene->system_count] = sil_create_system(&def);
        if (scene->systems[scene->system_count] == NULL) {
            return false;
        }
    }
    return true;
}

sil_scene *sil_allocate_scene(sil_field *field, size_t system_count, size_t deposit_count,
                              uint32_t agent_count, sil_error *error) {
    if (field == NULL) {
        return NULL;
    }
    const sil_field_def def = sil_field_get_def(field);
    sil_scene *const scene = sil_allocate(&def.host, 1, sizeof *scene);
    if (scene == NULL) {
        sil_destroy_field(field);
    } else {
        *scene = (sil_scene){.host = def.host,
                             .field = field,
                             .deposit_amount = def.deposit_amount,
                             .deposit_count = deposit_count,
                             .agents.def.count = agent_count};
        if (allocate_members(scene, system_count)) {
            return scene;
        }
    }
    sil_set_error_as(error, SIL_ERROR_MEMORY,
                     "out of memory for a scene's systems, deposits and agents");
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
    sil_emitter *const emitter = &scene->emitters[index];
    *emitter = (sil_emitter){.target = def->position,
                             .carrier = def->carrier,
                             .species = def->carrier ? def->carried_species : 0,
                             .from_anchor = def->position};
    memcpy(emitter->anchor, def->anchor, sizeof emitter->anchor);
    emitter->target = sil_emitter_place(scene, emitter, scene->tick);
    return sil_scene_play(scene, index, &def->desc, def->effect, error);
}

// Gives the lists room for one more system.
static bool grow_lists(sil_scene *scene) {
    const sil_host *const host = &scene->host;
    const size_t count = scene->system_count;
    sil_system **const systems = sil_allocate(host, count + 1, sizeof(sil_system *));
    sil_emitter *const emitters = sil_allocate(host, count + 1, sizeof *emitters);
    size_t *const order = sil_allocate(host, count + 1, sizeof *order);
    const bool ok = systems != NULL && emitters != NULL && order != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        systems[i] = scene->systems[i];
        emitters[i] = scene->emitters[i];
        order[i] = scene->draw_order[i];
    }
    sil_release(host, ok ? scene->systems : systems);
    sil_release(host, ok ? scene->emitters : emitters);
    sil_release(host, ok ? scene->draw_order : order);
    if (ok) {
        scene->systems = systems;
        scene->emitters = emitters;
        scene->draw_order = order;
    }
    return ok;
}

bool sil_insert_system(sil_scene *scene, size_t index, const sil_scene_system_def *def,
                       sil_error *error) {
    sil_system_def system_def = sil_default_system_def();
    system_def.host = scene->host;
    sil_system *const system = grow_lists(scene) ? sil_create_system(&system_def) : NULL;
    if (system == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for another system");
    }
    for (size_t i = scene->system_count++; i > index; i--) {
        scene->systems[i] = scene->systems[i - 1];
        scene->emitters[i] = scene->emitters[i - 1];
    }
    scene->systems[index] = system;
    if (!start_system(scene, index, def, error)) {
        sil_remove_system(scene, index);
        return false;
    }
    if (scene->world != NULL) {
        sil_put_systems_in_world(scene);
    }
    sil_order_scene(scene);
    return true;
}

void sil_remove_system(sil_scene *scene, size_t index) {
    sil_destroy_system(scene->systems[index]);
    scene->system_count--;
    for (size_t i = index; i < scene->system_count; i++) {
        scene->systems[i] = scene->systems[i + 1];
        scene->emitters[i] = scene->emitters[i + 1];
    }
    sil_order_scene(scene);
}

sil_scene *sil_create_scene(const sil_scene_def *def, sil_error *error) {
    if (!sil_validate_scene_def(def, error)) {
        return NULL;
    }
    sil_field_def field = def->field;
    field.steps_done = 0;
    sil_scene *const scene = sil_allocate_scene(sil_create_field(&field, error), def->system_count,
                                                def->deposit_count, def->agents.count, error);
    if (scene == NULL || (def->thing_count > 0 &&
                          !sil_start_scene_world(scene, def->things, def->thing_count, error))) {
        sil_destroy_scene(scene);
        return NULL;
    }
    for (size_t i = 0; i < def->system_count; i++) {
        if (!start_system(scene, i, &def->systems[i], error)) {
            sil_blame_system(error, (int)i);
            sil_destroy_scene(scene);
            return NULL;
        }
    }
    sil_order_scene(scene);
    for (size_t i = 0; i < def->deposit_count; i++) {
        scene->deposits[i] = def->deposits[i];
    }
    sort_by_tick(scene->deposits, scene->deposit_count);
    for (; scene->source_count < def->source_count; scene->source_count++) {
        scene->sources[scene->source_count] = def->sources[scene->source_count];
    }
    for (; scene->probe_count < def->probe_count; scene->probe_count++) {
        scene->probes[scene->probe_count] = def->probes[scene->probe_count];
    }
    scene->agents.def = def->agents;
    scene->agents.def.species = def->agents.count > 0 ? def->agents.species : 0;
    sil_scatter_agents(&scene->agents, scene->field);
    return scene;
}

void sil_destroy_scene(sil_scene *scene) {
    if (scene == NULL) {
        return;
    }
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_destroy_system(scene->systems[i]);
    }
    sil_destroy_world(scene->world);
    sil_destroy_field(scene->field);
    sil_release(&scene->host, scene->systems);
    sil_release(&scene->host, scene->emitters);
    sil_release(&scene->host, scene->draw_order);
    sil_release(&scene->host, scene->deposits);
    sil_release(&scene->host, scene->agents.items);
    sil_release(&scene->host, scene);
}

uint64_t sil_scene_get_tick(const sil_scene *scene) {
    return scene->tick;
}

const sil_field *sil_scene_get_field(const sil_scene *scene) {
    return scene->field;
}

const sil_field_source *sil_scene_get_sources(const sil_scene *scene, size_t *count) {
    *count = scene->source_count;
    return scene->sources;
}

const sil_probe *sil_scene_get_probes(const sil_scene *scene, size_t *count) {
    *count = scene->probe_count;
    return scene->probes;
}

const sil_agent *sil_scene_get_agents(const sil_scene *scene, size_t *count) {
    *count = scene->agents.def.count;
    return scene->agents.items;
}

sil_agents_def sil_scene_get_agents_def(const sil_scene *scene) {
    return scene->agents.def;
}

double sil_scene_read_probe(const sil_scene *scene, size_t index) {
    return sil_scene_read_species_probe(scene, index, 0);
}

double sil_scene_read_species_probe(const sil_scene *scene, size_t index, size_t species) {
    if (index >= scene->probe_count || species >= sil_field_get_species_count(scene->field)) {
        return 0;
    }
    const sil_probe *const probe = &scene->probes[index];
    const double *const cells = sil_field_get_species_cells(scene->field, species);
    return cells[sil_field_get_index(scene->field, probe->x, probe->z)];
}

size_t sil_scene_get_system_count(const sil_scene *scene) {
    return scene->system_count;
}

const sil_system *sil_scene_get_system(const sil_scene *scene, size_t index) {
    return index < scene->system_count ? scene->systems[index] : NULL;
}

void sil_scene_set_style(sil_scene *scene, size_t index, const sil_style *style) {
    if (index < scene->system_count) {
        sil_set_style(scene->systems[index], style);
    }
}

const size_t *sil_scene_get_draw_order(const sil_scene *scene) {
    return scene->draw_order;
}
