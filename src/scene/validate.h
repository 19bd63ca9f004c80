// The checks that a scene's definition and its commands share.
#ifndef SIL_SCENE_VALIDATE_H
#define SIL_SCENE_VALIDATE_H

#include "sillage/scene.h"

bool sil_check_emitter_position(sil_vec2 position, sil_error *error);

// Validates `effect`, or without one `desc`, and adds its birth records to `records`.
bool sil_check_playable(const sil_desc *desc, const sil_effect *effect, uint64_t *records,
                        sil_error *error);

// Whether the systems of one scene may have so many birth records together.
bool sil_check_scene_records(uint64_t records, sil_error *error);

#endif
