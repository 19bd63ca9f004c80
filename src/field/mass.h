// Summing a grid.
#ifndef SIL_FIELD_MASS_H
#define SIL_FIELD_MASS_H

#include <stddef.h>

// The sum of non-negative cells, with an error that does not grow with `count`. Not finite if it
// overflows.
double sil_sum_cells(const double *cells, size_t count);

#endif
