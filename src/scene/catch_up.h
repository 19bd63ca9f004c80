// Bringing a new scene to the time of a running one, without the ticks between.
#ifndef SIL_SCENE_CATCH_UP_H
#define SIL_SCENE_CATCH_UP_H

#include "sillage/scene.h"

// Ticks since system `index` last started.
uint64_t sil_scene_get_age(const sil_scene *scene, size_t index);

// For a reload: moves `scene`, which has made no step, to the tick of `running`. Each system gets
// the age of the system with the same index in `running`, if there is one. System `mover` is taken
// to have followed `path`, unless that is NULL, and the others their anchors or to have stood
// still. The cells stay as they are, and deposits that were due by then are skipped.
void sil_catch_up(sil_scene *scene, const sil_scene *running, size_t mover,
                  const sil_emitter_path *path);

#endif
