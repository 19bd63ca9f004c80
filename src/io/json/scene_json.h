// The parts of reading a scene file.
#ifndef SIL_IO_JSON_SCENE_JSON_H
#define SIL_IO_JSON_SCENE_JSON_H

#include "io/json/table_json.h"

// The keys at the top of a scene file. Its settings are those of a `sil_scene_notes`.
extern const sil_table sil_notes_table;

// Reads the "field" object, and then the overrides that are the field's. Paths start from
// `directory`. The caller frees `scene` after a failure too.
bool sil_read_field(const sil_json *object, const char *directory, const sil_load_options *options,
                    sil_scene_file *scene, sil_error *error);

#endif
