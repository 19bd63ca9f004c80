#include "studio/editor/surroundings.h"

#include <stdlib.h>

#include "player/sprites.h"

sil_scene *sil_create_bare_scene(const sil_host *host, sil_scene_def def, sil_error *error) {
    def.field.host = *host;
    def.system_count = def.agents.count = 0;
    sil_scene *const scene = sil_create_scene(&def, error);
    if (scene != NULL && sil_scene_edit_world(scene, error) == NULL) {
        sil_destroy_scene(scene);
        return NULL;
    }
    return scene;
}

bool sil_play_placed(sil_system *system, const sil_effect *effect,
                     const sil_scene_system_def *placement, sil_drag *route, sil_world *world) {
    const sil_path path = sil_drag_as_path(route);
    // It leaves its last world first, since a new one may have the same address.
    sil_set_world(system, NULL);
    sil_set_world(system, world);
    sil_set_seed(system, placement->seed);
    sil_set_rotation(system, placement->rotation_degrees);
    sil_set_scale(system, placement->scale);
    sil_set_amount(system, placement->amount);
    return sil_play_effect(system, effect, 0, sil_path_at(&path, 0).position);
}

void sil_seek_along(sil_system *system, sil_drag *route, double time) {
    const sil_emitter_path path = sil_drag_for_seeking(route);
    sil_seek(system, time, route->count > 0 ? &path : NULL);
}

// It ends where the emitter last moves.
static void lay_route(sil_drag *route, const sil_scene_system_def *placement,
                      const sil_world *world) {
    const sil_vec2 from = placement->position;
    size_t moving = 1;
    for (int tick = 0; tick < (placement->anchor[0] != '\0' ? SIL_MAX_DRAG_TICKS : 1); tick++) {
        const double time = (double)tick / SIL_TICKS_PER_SECOND;
        sil_vec2 anchor;
        if (!sil_world_find_target(world, placement->anchor, time, &anchor)) {
            // It waits where it is while its anchor is absent.
            const sil_path so_far = sil_drag_as_path(route);
            sil_extend_drag(route, time, tick > 0 ? sil_path_at(&so_far, time).position : from);
            continue;
        }
        sil_extend_drag(route, time, (sil_vec2){anchor.x + from.x, anchor.y + from.y});
        moving = route->distances[tick] > route->distances[moving - 1] ? route->count : moving;
    }
    route->count = moving;
}

static bool start_systems(const sil_host *host, sil_surroundings *all, sil_system *edited) {
    const size_t count = all->file.def.system_count;
    all->systems = (sil_system **)calloc(count, sizeof(sil_system *));
    all->routes = calloc(count, sizeof *all->routes);
    all->draw_order = calloc(count, sizeof *all->draw_order);
    if (all->systems == NULL || all->routes == NULL || all->draw_order == NULL) {
        return false;
    }
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    for (size_t i = 0; i < count; i++) {
        const sil_scene_system_def *const placement = &all->file.systems[i];
        lay_route(&all->routes[i], placement, all->world);
        all->systems[i] = i == 0 ? edited : sil_create_system(&def);
        if (all->systems[i] == NULL ||
            (i > 0 && !sil_play_placed(all->systems[i], placement->effect, placement,
                                       &all->routes[i], all->world))) {
            return false;
        }
        sil_set_layer(all->systems[i], placement->layer, placement->z_offset);
    }
    sil_get_draw_order((const sil_system *const *)all->systems, count, all->draw_order);
    return true;
}

// The systems have shares in their pixels, so the set that loads them can go.
static bool start_with_pixels(const sil_host *host, sil_surroundings *all, sil_system *edited,
                              sil_error *error) {
    sil_sprites *const images = sil_create_sprites(host, error);
    const size_t count = all->file.def.system_count;
    bool ok = images != NULL;
    for (size_t i = 1; ok && i < count; i++) {
        ok = sil_load_effect_pixels(images, &all->file.effects[i], error) ||
             SIL_FAIL_IN(error, "systems[%zu]: ", i);
    }
    ok = ok && (start_systems(host, all, edited) ||
                SIL_FAIL_MEMORY(error, "out of memory for the scene's systems"));
    for (size_t i = 0; i < count; i++) {
        sil_forget_pixels(&all->file.effects[i].effect);
    }
    sil_destroy_sprites(images);
    return ok;
}

sil_surroundings *sil_create_surroundings(const sil_host *host, const sil_effect_file *effect,
                                          const sil_draft_world *world, sil_system *edited,
                                          sil_error *error) {
    sil_surroundings *const all = calloc(1, sizeof *all);
    bool ok = (all != NULL || SIL_FAIL_MEMORY(error, "out of memory for the world")) &&
              sil_draft_as_scene(effect, world, &all->file, error);
    if (ok) {
        all->scene = sil_create_bare_scene(host, all->file.def, error);
        all->world = all->scene != NULL ? sil_scene_edit_world(all->scene, error) : NULL;
        all->file.def.things = NULL;
        all->file.def.thing_count = 0;
        ok = all->world != NULL && start_with_pixels(host, all, edited, error);
    }
    if (!ok) {
        sil_destroy_surroundings(all);
    }
    return ok ? all : NULL;
}

void sil_destroy_surroundings(sil_surroundings *surroundings) {
    if (surroundings == NULL) {
        return;
    }
    for (size_t i = 1; surroundings->systems != NULL && i < surroundings->file.def.system_count;
         i++) {
        sil_destroy_system(surroundings->systems[i]);
    }
    sil_destroy_scene(surroundings->scene);
    sil_free_scene_file(&surroundings->file);
    free((void *)surroundings->systems);
    free(surroundings->routes);
    free(surroundings->draw_order);
    free(surroundings);
}

void sil_seek_surroundings(sil_surroundings *surroundings, double time) {
    for (size_t i = 1; i < surroundings->file.def.system_count; i++) {
        sil_seek_along(surroundings->systems[i], &surroundings->routes[i], time);
    }
}
