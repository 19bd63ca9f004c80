// One tick of a scene.
#include "particles/system/state.h"
#include "scene/state.h"

// Where the dying particles of a system leave their deposits.
typedef struct death_target {
    sil_field *field;
    const sil_system *system;
} death_target;

static void deposit_deaths(const sil_deaths *deaths, void *user) {
    const death_target *const target = user;
    const sil_desc *const desc = sil_get_emitter(target->system, deaths->emitter);
    const double amount = desc->deposit;
    size_t species = 0;
    if (desc->deposit_species[0] != '\0') {
        const sil_field_def field = sil_field_get_def(target->field);
        sil_find_species(&field, desc->deposit_species, &species, NULL);
    }
    for (int i = 0; amount > 0 && i < deaths->count; i++) {
        const double x = (double)deaths->positions[i].x;
        const double z = (double)deaths->positions[i].y;
        if (sil_field_contains(target->field, x, z)) {
            sil_field_deposit_species(target->field, species, x, z, amount);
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
            sil_field_deposit_species(scene->field, emitter->species, (double)emitter->target.x,
                                      (double)emitter->target.y, scene->deposit_amount);
        }
    }
}

// Passes a system's events on, with the scene's time and the system's index.
typedef struct event_relay {
    sil_event_fn *report;
    void *user;
    size_t system;
    double start;
} event_relay;

static void relay_event(const sil_event *event, void *user) {
    const event_relay *const relay = user;
    sil_event passed = *event;
    passed.system = relay->system;
    passed.time += relay->start;
    passed.id = (passed.id + relay->system * UINT64_C(0x13c6ef372fe94f)) % (UINT64_C(1) << 53);
    relay->report(&passed, relay->user);
}

static void update_system(sil_scene *scene, size_t index, sil_event_fn *report, void *user) {
    const sil_emitter *const emitter = &scene->emitters[index];
    const double now = (double)(scene->tick - emitter->start_tick) / SIL_TICKS_PER_SECOND;
    const bool deposits = leaves_deposits(scene->systems[index]);
    if (deposits || report != NULL) {
        death_target target = {scene->field, scene->systems[index]};
        event_relay relay = {report, user, index,
                             (double)emitter->start_tick / SIL_TICKS_PER_SECOND};
        const sil_listeners listeners = {deposits ? deposit_deaths : NULL, &target,
                                         report != NULL ? relay_event : NULL, &relay};
        sil_update_and_report(scene->systems[index], now, emitter->target, &listeners);
    } else {
        sil_update(scene->systems[index], now, emitter->target);
    }
}

static void make_scheduled_deposits(sil_scene *scene) {
    while (scene->deposits_made < scene->deposit_count &&
           scene->deposits[scene->deposits_made].tick == scene->tick) {
        const sil_scheduled_deposit *const deposit = &scene->deposits[scene->deposits_made++];
        sil_field_deposit_species(scene->field, deposit->species, deposit->x, deposit->z,
                                  scene->deposit_amount);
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
            sil_field_paint_species(scene->field, source->species, &disc, source->paint,
                                    source->amount, NULL);
        }
    }
}

void sil_scene_step(sil_scene *scene) {
    sil_scene_step_with_events(scene, NULL, NULL);
}

void sil_scene_step_with_events(sil_scene *scene, sil_event_fn *report, void *user) {
    scene->tick++;
    sil_field_step(scene->field);
    if (scene->world != NULL) {
        sil_update_scene_world(scene);
        for (size_t i = 0; i < scene->system_count; i++) {
            scene->emitters[i].target = sil_emitter_place(scene, &scene->emitters[i], scene->tick);
        }
    }
    // Carriers deposit before deaths do. No update reads the field, so carriers can go ahead of the
    // updates, and the deaths need not be stored.
    deposit_at_carriers(scene);
    for (size_t i = 0; i < scene->system_count; i++) {
        update_system(scene, i, report, user);
    }
    make_scheduled_deposits(scene);
    sil_move_agents(&scene->agents, scene->field, scene->tick);
    run_sources(scene);
}
