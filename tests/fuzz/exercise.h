// Using what a reader accepted. Work that would be slow is left out.
#ifndef TESTS_FUZZ_EXERCISE_H
#define TESTS_FUZZ_EXERCISE_H

#include "fuzz/sandbox.h"
#include "sillage/io.h"

// NULL if the effect needs much memory.
sil_system *start_system(const sil_effect *written);

// Samples and draws the last step.
void look_at_system(const sil_system *system);

// Updates, seeks, looks, saves and restores.
void exercise_system(sil_system *system);

// The same for a new system, after writing the effect and reading it back.
void exercise_effect(const sil_effect_file *file);

// Plays an effect in it, changes it, goes back, saves and restores.
void exercise_world(sil_world *world);

// Whether a tick is quick.
bool is_light_scene(const sil_scene *scene);

void look_at_scene(const sil_scene *scene);

// Steps, looks, saves and restores.
void exercise_scene(sil_scene *scene);

// The same for a new scene, after writing it and reading it back.
void exercise_scene_file(const sil_scene_file *file);

#endif
