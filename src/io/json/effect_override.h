// KEY=VALUE over an effect that has been read.
#ifndef SIL_IO_JSON_EFFECT_OVERRIDE_H
#define SIL_IO_JSON_EFFECT_OVERRIDE_H

#include "sillage/io.h"

// Whether an override is for a scene's field.
bool sil_is_field_override(const char *override);

// KEY is for every emitter, or starts with emitters.NAME or emitters.INDEX. Does not validate.
bool sil_override_effect(const char *override, sil_effect_file *file, sil_error *error);

#endif
