// The lab's document: a whole scene at tick 0, as one block of bytes.
#ifndef SIL_STUDIO_LAB_SETUP_H
#define SIL_STUDIO_LAB_SETUP_H

#include "studio/document.h"

enum { SIL_MOST_LAB_CELLS = 2048 * 2048 };

typedef struct sil_setup {
    sil_scene_file scene; // It owns nothing. It has initial cells, and all walls are in `solid`.
    sil_buffer memory;
} sil_setup;

extern const sil_document_kind sil_setup_kind;

size_t sil_count_cells(const sil_field_def *def);

// Runs of equal cells take no room, so a step of undo costs about what was painted.
bool sil_pack_setup(const sil_scene_file *scene, sil_buffer *content, sil_error *error);

// Takes any bytes. What it gives is a valid scene.
bool sil_unpack_setup(sil_bytes content, sil_setup *setup, sil_error *error);

void sil_free_setup(sil_setup *setup);

// Whether they are alike but for cells, walls, sources, probes, rates, edges and wind.
bool sil_have_same_frame(const sil_scene_file *a, const sil_scene_file *b);

// A built-in scene's name, or a built-in effect's, which stands in the habitat.
bool sil_is_built_in_setup(const char *name);

// One of those or a file, or for NULL a source and two probes in a breeze.
bool sil_read_setup(const char *name_or_path, sil_buffer *content, sil_error *error);

// The same for a scene that has been loaded from `source` already. Its folders become absolute.
bool sil_adopt_setup(const char *source, sil_scene_file *scene, sil_buffer *content,
                     sil_error *error);

#endif
