// The checks that a scene's definition and its commands share.
#ifndef SIL_SCENE_VALIDATE_H
#define SIL_SCENE_VALIDATE_H

#include "sillage/scene.h"

bool sil_check_emitter_position(sil_vec2 position, sil_error *error);

// Validates `effect`, or without one `desc`.
bool sil_check_playable(const sil_desc *desc, const sil_effect *effect, sil_error *error);

#endif
