// The "field" object of a scene file.
#ifndef SIL_IO_JSON_FIELD_JSON_H
#define SIL_IO_JSON_FIELD_JSON_H

#include "io/json/json.h"
#include "sillage/io.h"

// Ends with NULL.
extern const char *const sil_field_json_keys[];

// Reads the object, with the overrides that are the field's. Paths start from `directory`. The
// caller frees `scene` after a failure too.
bool sil_read_field(const sil_json *object, const char *directory, const sil_load_options *options,
                    sil_scene_file *scene, sil_error *error);

#endif
