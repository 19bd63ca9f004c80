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

// What field_json.c and chemistry_json.c share while they read one object of the field.
typedef struct sil_field_reader {
    const char *directory; // Where paths start.
    bool is_override;
    const char *override; // That the object comes from, or NULL for the file.
    const sil_load_options *options;
    sil_scene_file *scene;
    sil_error *error;
} sil_field_reader;

// Whether the file's value under `field.PATH` is replaced by an override. Its grids then need not
// fit the field, or even exist.
bool sil_is_overridden(const sil_field_reader *reader, const char *path);

// Replaces `*cells` by a grid of the field's size.
bool sil_read_field_grid(const sil_field_reader *reader, sil_json value, double **cells);

// For a key that takes a number or a grid.
bool sil_is_grid_value(sil_json value);

// Each takes a list, or from an override an object that changes some of its items.
bool sil_read_species(const sil_field_reader *reader, sil_json value);
bool sil_read_reactions(const sil_field_reader *reader, sil_json value);

// A species' name as its index. An absent value leaves that as it is.
bool sil_read_species_name(sil_json value, const sil_field_def *field, size_t *species,
                           sil_error *error);

// Adds the species and the reactions of `def` to `field`. `scene_path` is as for a grid.
bool sil_write_chemistry(cJSON *field, const sil_field_def *def, const char *scene_path,
                         sil_error *error);

#endif
