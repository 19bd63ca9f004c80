// Reading NumPy's .npy format, versions 1 to 3.
#ifndef SIL_IO_GRID_NPY_H
#define SIL_IO_GRID_NPY_H

#include "io/text_file.h"

bool sil_is_npy(const sil_text *file);

// Takes floats of 32 or 64 bits, integers and booleans, in either order of axes and of bytes.
bool sil_parse_npy(const sil_text *file, int32_t width, int32_t height, double *cells,
                   sil_error *error);

#endif
