// What a recording holds of a scene from version 3 on.
#ifndef SIL_IO_BINARY_TERRAIN_WORDS_H
#define SIL_IO_BINARY_TERRAIN_WORDS_H

#include "core/words.h"
#include "sillage/io.h"

void sil_put_cells(sil_writer *writer, const double *cells, size_t count);

// Leaves `*cells` NULL where that was put.
bool sil_take_cells(sil_reader *reader, double **cells, size_t count, sil_error *error);

// The edges, the walls and the flow.
void sil_put_scene_terrain(sil_writer *writer, const sil_field_def *def);

// The sources, the probes and the agents.
void sil_put_scene_actors(sil_writer *writer, const sil_scene_def *def);

// These need the field's size, and validate nothing.
bool sil_take_scene_terrain(sil_reader *reader, sil_scene_file *scene, sil_error *error);
bool sil_take_scene_actors(sil_reader *reader, sil_scene_file *scene, sil_error *error);

#endif
