// A field's cells as CSV, as NumPy's .npy or from a picture: `height` rows of `width` values, row 0
// first.
#ifndef SIL_IO_TABLES_GRID_FILE_H
#define SIL_IO_TABLES_GRID_FILE_H

#include <stdio.h>

#include "sillage/io.h"

// The size is one that a field or its faces may have.
typedef struct sil_grid_shape {
    int32_t width, height;
    bool is_signed; // Values may be negative, as a wind's are.
    bool is_mask;   // A picture is read as walls.
} sil_grid_shape;

static inline size_t sil_grid_count(sil_grid_shape shape) {
    return (size_t)shape.width * (size_t)shape.height;
}

// Fills the cells from any kind of grid file, recognised by its content. Messages start with the
// path. After a failure `cells` may be partly filled.
bool sil_read_grid(const char *path, sil_grid_shape shape, const sil_load_options *options,
                   double *cells, sil_error *error);

// These keep every bit of every value. They return false when a write fails, and the stream stays
// marked, so that `sil_commit_output` reports the cause.
bool sil_write_cells_npy(FILE *out, sil_grid_shape shape, const double *cells);
bool sil_write_cells_csv(FILE *out, sil_grid_shape shape, const double *cells);

#endif
