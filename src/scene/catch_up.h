// Bringing a new scene to the time of a running one, without the ticks between.
#ifndef SIL_SCENE_CATCH_UP_H
#define SIL_SCENE_CATCH_UP_H

#include "sillage/scene.h"

// Ticks since system `index` last started.
uint64_t sil_scene_get_age(const sil_scene *scene, size_t index);

// `scene` has made no step. It takes the tick of `running`, and each of its systems the age of the
// one in its place there, if there is one. System `mover` has come along `path`, unless that is
// NULL, and the others have stood still. The field stays, and deposits that were due are skipped.
void sil_catch_up(sil_scene *scene, const sil_scene *running, size_t mover,
                  const sil_emitter_path *path);

#endif
