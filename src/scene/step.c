// One tick of a scene.
#include "scene/state.h"

// Where the dying particles of a system leave their deposits.
typedef struct death_target {
    sil_field *field;
    const sil_system *system;
} death_target;

static void deposit_deaths(const sil_deaths *deaths, void *user) {
    const death_target *const target = user;
    const double amount = sil_get_emitter(target->system, deaths->emitter)->deposit;
    for (int i = 0; amount > 0 && i < deaths->count; i++) {
        const double x = (double)deaths->positions[i].x;
        const double z = (double)deaths->positions[i].y;
        if (sil_field_contains(target->field, x, z)) {
            sil_field_deposit(target->field, x, z, amount);
        }
    }
}

static bool leaves_deposits(const sil_system *system) {
    bool does = false;
    for (int i = 0; i < sil_get_emitter_count(system); i++) {
        does |= sil_get_emitter(system, i)->deposit > 0;
    }
    return does;
}

static void deposit_at_carriers(sil_scene *scene) {
    for (size_t i = 0; i < scene->system_count; i++) {
        const sil_emitter *const emitter = &scene->emitters[i];
        if (emitter->carrier) {
            sil_field_deposit(scene->field, (double)emitter->target.x, (double)emitter->target.y,
                              scene->deposit_amount);
        }
    }
}

static void update_system(sil_scene *scene, size_t index) {
    const sil_emitter *const emitter = &scene->emitters[index];
    const double now = (double)(scene->tick - emitter->start_tick) / SIL_TICKS_PER_SECOND;
    if (leaves_deposits(scene->systems[index])) {
        death_target target = {scene->field, scene->systems[index]};
        sil_update_with_deaths(scene->systems[index], now, emitter->target, deposit_deaths,
                               &target);
    } else {
        sil_update(scene->systems[index], now, emitter->target);
    }
}

static void make_scheduled_deposits(sil_scene *scene) {
    while (scene->deposits_made < scene->deposit_count &&
           scene->deposits[scene->deposits_made].tick == scene->tick) {
        const sil_scheduled_deposit *const deposit = &scene->deposits[scene->deposits_made++];
        sil_field_deposit(scene->field, deposit->x, deposit->z, scene->deposit_amount);
    }
}

static void run_sources(sil_scene *scene) {
    const uint64_t tick = scene->tick;
    for (size_t i = 0; i < scene->source_count; i++) {
        const sil_field_source *const source = &scene->sources[i];
        if (tick >= source->first_tick && (source->last_tick == 0 || tick <= source->last_tick)) {
            const sil_region disc = {.type = SIL_REGION_DISC,
                                     .x0 = source->x,
                                     .z0 = source->z,
                                     .radius = source->radius};
            sil_field_paint(scene->field, &disc, source->paint, source->amount, NULL);
        }
    }
}

void sil_scene_step(sil_scene *scene) {
    scene->tick++;
    sil_field_step(scene->field);
    // Carriers deposit before deaths do. No update reads the field, so carriers can go ahead of the
    // updates, and the deaths need not be stored.
    deposit_at_carriers(scene);
    for (size_t i = 0; i < scene->system_count; i++) {
        update_system(scene, i);
    }
    make_scheduled_deposits(scene);
    sil_move_agents(&scene->agents, scene->field, scene->tick);
    run_sources(scene);
}
