// The same field on more or fewer cells.
#ifndef SIL_STUDIO_LAB_REGRID_H
#define SIL_STUDIO_LAB_REGRID_H

#include "sillage/field.h"

// Sets the width, and the spacing and height that keep the extent, to the nearest row.
bool sil_regrid_shape(sil_field_def *def, int32_t width, sil_error *error);

// `def` points into this struct and into `memory`, which the caller frees.
typedef struct sil_regridded {
    sil_field_def def;
    sil_species species[SIL_MAX_SPECIES];
    void *memory;
} sil_regridded;

// Each new cell gets the mean of what it covers: of a diffusion the harmonic mean, so that a slow
// layer resists as much as before. It is solid if any old cell with its centre there is, so that a
// coarser grid opens no wall. `old` and its species all have `initial`.
bool sil_regrid(const sil_field_def *old, int32_t width, sil_regridded *next, sil_error *error);

#endif
