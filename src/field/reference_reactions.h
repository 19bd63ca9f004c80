// The reference solver's reactions.
#ifndef SIL_FIELD_REFERENCE_REACTIONS_H
#define SIL_FIELD_REFERENCE_REACTIONS_H

#include "sillage/field.h"

// A tick of the reactions in `grids`, a grid for each species. `solid` may be NULL. The method is
// explicit, so it fails for reactions that are much faster than a tick.
bool sil_reference_react(const sil_field_def *def, const uint8_t *solid, double *grids,
                         sil_error *error);

#endif
