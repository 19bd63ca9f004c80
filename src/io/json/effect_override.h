// KEY=VALUE over an effect that has been read.
#ifndef SIL_IO_JSON_EFFECT_OVERRIDE_H
#define SIL_IO_JSON_EFFECT_OVERRIDE_H

#include "sillage/io.h"

// Whether the override sets `key`, or a key inside it.
bool sil_is_override_of(const char *override, const char *key);

// "field" or "world" if the override is for that part of a scene, and otherwise NULL.
const char *sil_scene_part_of(const char *override);

// KEY is for every emitter, or starts with emitters.NAME or emitters.INDEX. Does not validate.
bool sil_override_effect(const char *override, sil_effect_file *file, sil_error *error);

#endif
