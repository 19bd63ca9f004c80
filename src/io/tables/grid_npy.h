// Reading NumPy's .npy format, versions 1 to 3.
#ifndef SIL_IO_TABLES_GRID_NPY_H
#define SIL_IO_TABLES_GRID_NPY_H

#include "io/tables/grid_file.h"
#include "io/text_file.h"

bool sil_is_npy(const sil_text *file);

// Takes floats of 32 or 64 bits, integers and booleans, in either order of axes and of bytes.
bool sil_parse_npy(const sil_text *file, sil_grid_shape shape, double *cells, sil_error *error);

#endif
