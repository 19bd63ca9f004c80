// The same field on more or fewer cells.
#ifndef SIL_STUDIO_LAB_REGRID_H
#define SIL_STUDIO_LAB_REGRID_H

#include "sillage/field.h"

// Sets the width, and the spacing and height that keep the extent, to the nearest row.
bool sil_regrid_shape(sil_field_def *def, int32_t width, sil_error *error);

// Each cell of `next` gets the mean of what it covers. It is solid if any old cell with its centre
// there is, so that a coarser grid opens no wall.
void sil_regrid_cells(const sil_field_def *old, const sil_field_def *next, double *cells,
                      uint8_t *solid);

#endif
