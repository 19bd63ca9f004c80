#include "scene/catch_up.h"

#include "field/state.h"
#include "scene/state.h"

uint64_t sil_scene_get_age(const sil_scene *scene, size_t index) {
    return scene->tick - scene->emitters[index].start_tick;
}

void sil_catch_up(sil_scene *scene, const sil_scene *running, size_t mover,
                  const sil_emitter_path *path) {
    scene->tick = running->tick;
    sil_set_steps_done(scene->field, scene->tick);
    while (scene->deposits_made < scene->deposit_count &&
           scene->deposits[scene->deposits_made].tick <= scene->tick) {
        scene->deposits_made++;
    }
    for (size_t i = 0; i < scene->system_count; i++) {
        if (i < running->system_count) {
            scene->emitters[i].start_tick = running->emitters[i].start_tick;
        }
        const double now = (double)sil_scene_get_age(scene, i) / SIL_TICKS_PER_SECOND;
        sil_seek(scene->systems[i], now, i == mover ? path : NULL);
    }
}
