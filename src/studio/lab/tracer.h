// The effect that the lab's emitters play: smoke that only the wind moves, and that walls stop.
#ifndef SIL_STUDIO_LAB_TRACER_H
#define SIL_STUDIO_LAB_TRACER_H

#include "sillage/io.h"

// Born in a disc of `radius`, with a size, a life and a scatter that suit the scene as it is now.
void sil_make_tracer(const sil_scene *scene, double radius, sil_effect_file *tracer);

// Whether system `index` is one of the lab's emitters. It leaves a scene's other systems alone.
bool sil_is_tracer(const sil_scene_file *scene, size_t index);

#endif
