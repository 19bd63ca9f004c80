// A grid in a scene file: the path of a grid file, a flat array, or a string for each row, such as
// "12*0 0.25 3*1", in which N*V is a run of N cells of V. The bottom row comes first.
#ifndef SIL_IO_JSON_GRID_JSON_H
#define SIL_IO_JSON_GRID_JSON_H

#include "io/json/json.h"
#include "io/tables/grid_file.h"

// An array of exactly `count` numbers. `form` shows it in a message.
bool sil_read_numbers(sil_json array, const char *form, double *numbers, size_t count,
                      sil_error *error);

// Cells to `free`, or NULL. A path starts from `directory`.
double *sil_read_grid_value(sil_json value, sil_grid_shape shape, const char *directory,
                            const sil_load_options *options, sil_error *error);

// The shape under the object's key "rect", "disc" or "line", one of which it has.
bool sil_read_region(const sil_json *object, sil_region *region, sil_error *error);

// Cells to `free`, or NULL, from {"value": v, "regions": [{"rect": [...], "value": v}, ...]},
// or from a number for every cell.
double *sil_read_grid_of_regions(const sil_json *object, const sil_field_def *field,
                                 sil_error *error);

// Adds the grid to `object` as rows of runs, which keep every bit. Unless `scene_path` is NULL, a
// large grid goes into a file beside that one instead.
bool sil_write_grid_value(cJSON *object, const char *key, sil_grid_shape shape, const double *cells,
                          const char *scene_path, sil_error *error);

// Sets the bytes of `solid`, one for each of the field's cells, where the mask is not 0.
bool sil_read_mask(sil_json value, const sil_field_def *field, const char *directory,
                   const sil_load_options *options, uint8_t *solid, sil_error *error);

// Refuses a list in which too many objects have a "mask".
bool sil_check_mask_count(const sil_json *array, sil_error *error);

// Adds those bytes to `object` as its "mask".
bool sil_write_mask(cJSON *object, const sil_field_def *field, const uint8_t *solid,
                    const char *scene_path, sil_error *error);

#endif
