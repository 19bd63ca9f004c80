// Small scenes whose outcome can be worked out by hand.
#ifndef TESTS_SCENE_SCENES_H
#define TESTS_SCENE_SCENES_H

#include "support/support.h"

// 21 by 21 cells of size 1, so that whole coordinates are centres. Nothing moves or decays, and
// the capacity is out of reach.
sil_scene_def still_scene(const sil_scene_system_def *systems, size_t count);

// Particles that stay where they are born, in WORLD space.
sil_scene_system_def still_system(sil_emission emission, float lifetime);

// These two fail the test with the library's message.
sil_scene *create_scene(const sil_scene_def *def);
void apply(sil_scene *scene, sil_command command);

void run_ticks(sil_scene *scene, int ticks);

// Of a still scene, at a world position.
double cell_at(const sil_scene *scene, int x, int z);

double mass_of(const sil_scene *scene);

#endif
