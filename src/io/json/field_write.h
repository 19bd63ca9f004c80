// The "field" object of a scene file, written.
#ifndef SIL_IO_JSON_FIELD_WRITE_H
#define SIL_IO_JSON_FIELD_WRITE_H

#include "io/json/text_builder.h"
#include "sillage/io.h"

// `def` is valid. Unless `path`, the scene's own, is NULL, large grids go into files beside it.
bool sil_write_field(sil_text_builder *out, const sil_scene_def *def, const char *path,
                     sil_effect_form form, sil_error *error);

#endif
