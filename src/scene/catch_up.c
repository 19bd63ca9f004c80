#include "scene/catch_up.h"

#include <math.h>

#include "field/state.h"
#include "scene/state.h"

uint64_t sil_scene_get_age(const sil_scene *scene, size_t index) {
    return scene->tick - scene->emitters[index].start_tick;
}

typedef struct anchored {
    const sil_scene *scene;
    const sil_emitter *emitter;
} anchored;

static void locate_anchored(double now, sil_emitter_state *state, void *user) {
    const anchored *const way = user;
    const uint64_t ticks = (uint64_t)fmax(rint(now * SIL_TICKS_PER_SECOND), 0);
    state->position = sil_emitter_place(way->scene, way->emitter, way->emitter->start_tick + ticks);
}

void sil_catch_up(sil_scene *scene, const sil_scene *running, size_t mover,
                  const sil_emitter_path *path) {
    scene->tick = running->tick;
    sil_set_steps_done(scene->field, scene->tick);
    while (scene->deposits_made < scene->deposit_count &&
           scene->deposits[scene->deposits_made].tick <= scene->tick) {
        scene->deposits_made++;
    }
    for (size_t i = 0; i < scene->system_count && i < running->system_count; i++) {
        scene->emitters[i].start_tick = running->emitters[i].start_tick;
    }
    if (scene->world != NULL) {
        sil_update_scene_world(scene);
    }
    sil_put_systems_in_world(scene);
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_emitter *const emitter = &scene->emitters[i];
        const double now = (double)sil_scene_get_age(scene, i) / SIL_TICKS_PER_SECOND;
        anchored way = {scene, emitter};
        const sil_emitter_path with_anchor = {locate_anchored, &way, 1.0 / SIL_TICKS_PER_SECOND, 0};
        emitter->target = sil_emitter_place(scene, emitter, scene->tick);
        sil_seek(scene->systems[i], now,
                 emitter->anchor[0] != '\0' ? &with_anchor
                 : i == mover               ? path
                                            : NULL);
    }
}
