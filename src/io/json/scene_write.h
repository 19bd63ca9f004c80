// Writing scenes and effects, beyond what sillage/io.h offers.
#ifndef SIL_IO_JSON_SCENE_WRITE_H
#define SIL_IO_JSON_SCENE_WRITE_H

#include "sillage/io.h"

// Makes the sprites' paths start from `folder`, where the effect is to be saved.
bool sil_move_effect_file(sil_effect_file *file, const char *folder, sil_error *error);

// As `sil_format_scene`. The short form leaves out the field's settings that are at their defaults.
bool sil_format_scene_as(const sil_scene_file *scene, const char *path, sil_effect_form form,
                         sil_text *text, sil_error *error);

#endif
