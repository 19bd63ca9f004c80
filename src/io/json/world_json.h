// The "world" object of a scene file. `sil_thing_table` gives most of a thing's keys.
#ifndef SIL_IO_JSON_WORLD_JSON_H
#define SIL_IO_JSON_WORLD_JSON_H

#include "io/json/table_json.h"

// The object's keys, by `sil_thing_kind`.
extern const sil_table sil_world_table;

// The keys of a thing that have code of their own. Their `applies` takes a `sil_thing`.
extern const sil_table sil_thing_lists_table;

// Reads the object, and then the overrides that are the world's. The scene's field must have been
// read, since a mask lies on its grid. Paths start from `directory`.
bool sil_read_world(const sil_json *object, const char *directory, const sil_load_options *options,
                    sil_scene_file *scene, sil_error *error);

// Adds the object to `root`, unless the scene has no things. `grids_beside` is as the `scene_path`
// of `sil_write_grid_value`.
bool sil_write_world(cJSON *root, const sil_scene_def *def, const char *grids_beside,
                     sil_error *error);

// Gives a map of tiles the size and the place of the field's grid.
void sil_lay_on_grid(sil_thing *tiles, const sil_field_def *field);

// Refuses the rectangle of a uniform force if it has no area.
bool sil_check_force_rect(const sil_thing *force, sil_error *error);

#endif
