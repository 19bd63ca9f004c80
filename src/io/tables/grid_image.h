// Grids and wall masks from pictures, whose top row is the field's last.
#ifndef SIL_IO_TABLES_GRID_IMAGE_H
#define SIL_IO_TABLES_GRID_IMAGE_H

#include "io/tables/grid_file.h"
#include "io/text_file.h"

// Whether the file starts as a PNG or a JPEG does.
bool sil_is_image(const sil_text *file);

// A grey picture of the grid's size: black is 0 and white is 1. Messages start with the path.
bool sil_read_grid_image(const char *path, sil_grid_shape shape, const sil_load_options *options,
                         double *cells, sil_error *error);

// Any picture, stretched over the grid: 1 for each cell whose centre is on a dark, opaque pixel.
bool sil_read_mask_image(const char *path, sil_grid_shape shape, const sil_load_options *options,
                         double *cells, sil_error *error);

#endif
