// When a picture is taken if no time is given.
#ifndef SIL_CLI_BEST_TIME_H
#define SIL_CLI_BEST_TIME_H

#include "sillage/io.h"

// Seconds from the start. For a scene, a whole number of ticks.
double best_time_of(const sil_scene_file *file);

// Whether a scene is about its field: it says what to watch and has no world, or has no particles.
bool is_lesson(const sil_scene_file *file);

#endif
