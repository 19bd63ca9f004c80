// Loaded effects and scenes as saved words, which need none of the files that they came from.
#ifndef SIL_IO_BINARY_SCENE_WORDS_H
#define SIL_IO_BINARY_SCENE_WORDS_H

#include "core/words.h"
#include "sillage/io.h"

// Only a hash of its directory is saved. That keeps apart sprites of one name in two folders,
// without revealing where the files were.
void sil_put_effect_file(sil_writer *writer, const sil_effect_file *file);

// Reads and validates one from a recording of that version. Its directory is that hash as text,
// and not a real path.
bool sil_take_effect_file(sil_reader *reader, int version, sil_effect_file *file, sil_error *error);

// The directory alone, as in the two above.
void sil_put_directory(sil_writer *writer, const char *directory);
void sil_take_directory(sil_reader *reader, char directory[SIL_PATH_CAPACITY]);

void sil_put_scene_file(sil_writer *writer, const sil_scene_file *scene);

// The part of that which holds the edges, the walls and the flow.
void sil_put_scene_terrain(sil_writer *writer, const sil_field_def *def);

// The species with their grids, the reactions and the grid of diffusion.
void sil_put_scene_chemistry(sil_writer *writer, const sil_field_def *def);

// Reads those into a scene whose field has a valid size. They are not yet checked.
bool sil_take_scene_chemistry(sil_reader *reader, sil_scene_file *scene, sil_error *error);

// Reads and validates one. Free it with `sil_free_scene_file`, after a failure too.
bool sil_take_scene_file(sil_reader *reader, int version, sil_scene_file *scene, sil_error *error);

#endif
