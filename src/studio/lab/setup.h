// The lab's document: a whole scene at tick 0, as one block of bytes.
#ifndef SIL_STUDIO_LAB_SETUP_H
#define SIL_STUDIO_LAB_SETUP_H

#include "field/settings.h"
#include "studio/document.h"

enum { SIL_MOST_LAB_CELLS = 2048 * 2048 };

typedef struct sil_setup {
    sil_scene_file scene; // Its field always has `initial`, and all its walls are in `solid`.
} sil_setup;

extern const sil_document_kind sil_setup_kind;

double sil_highest_cell(const sil_field_def *def, const double *grid);

// Runs of equal cells take almost no room, so an undo step costs about as much as was painted.
bool sil_pack_setup(const sil_scene_file *scene, sil_buffer *content, sil_error *error);

// Refuses any bytes that are not a valid scene.
bool sil_unpack_setup(sil_bytes content, sil_setup *setup, sil_error *error);

void sil_free_setup(sil_setup *setup);

// Whether they are alike in all that no command can change: that is, in everything but the cells,
// walls, sources, probes, systems, rates, edges, wind, advection, species and reactions.
bool sil_have_same_fixed_part(const sil_scene_file *a, const sil_scene_file *b);

// A built-in scene's name, or a built-in effect's, which stands in the habitat.
bool sil_is_built_in_setup(const char *name);

// Reads one of those or a file. NULL gives the starting scene: a source and two probes in a wind.
bool sil_read_setup(const char *name_or_path, sil_buffer *content, sil_error *error);

// The same for a scene that has been loaded from `source` already. Its folders become absolute.
bool sil_adopt_setup(const char *source, sil_scene_file *scene, sil_buffer *content,
                     sil_error *error);

#endif
