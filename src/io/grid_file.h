// A field's cells as CSV or as NumPy's .npy: `height` rows of `width` values, row 0 first.
#ifndef SIL_IO_GRID_FILE_H
#define SIL_IO_GRID_FILE_H

#include <stdio.h>

#include "sillage/field.h"

// Fills `width * height` cells from either kind of file, told by its content. The size is one that
// a field may have. Messages start with the path. After a failure `cells` holds no meaning.
bool sil_read_grid(const char *path, int32_t width, int32_t height, double *cells,
                   sil_error *error);

// Both keep every bit of every value, and fail, with errno set, when a write does.
bool sil_write_grid_csv(FILE *out, const sil_field *field);
bool sil_write_grid_npy(FILE *out, const sil_field *field);

#endif
