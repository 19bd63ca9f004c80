// What the reactions' speed is compared with: the field's explicit scheme, written plainly.
#ifndef SIL_BENCH_GRAY_SCOTT_PLAIN_H
#define SIL_BENCH_GRAY_SCOTT_PLAIN_H

#include "sillage/field.h"

// A tick of length 1 of `def`'s reactions in `grids`, one for each species. Fails if a cell needs
// more than 6 sub-steps.
bool plain_react(const sil_field_def *def, double *const *grids);

// The same, with the two equations of Gray-Scott written out in place of the loops over `def`'s
// lists. Its reactions are u + 2 v -> 3 v, the feed of u, the loss of u and the loss of v.
bool plain_react_written_out(const sil_field_def *def, double *const *grids);

#endif
