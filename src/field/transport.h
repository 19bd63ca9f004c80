// The production solver: a grid's memory, and a call of transport on it.
#ifndef SIL_FIELD_TRANSPORT_H
#define SIL_FIELD_TRANSPORT_H

#include "field/sweep.h"

typedef struct sil_grid {
    sil_sweep sweep;
    const sil_transport_kernels *kernels;
} sil_grid;

// All zeros. `def` is valid. Fails when out of memory.
bool sil_allocate_grid(sil_grid *grid, const sil_field_def *def);

void sil_release_grid(sil_grid *grid, const sil_host *host);

double sil_grid_mass(const sil_grid *grid);

void sil_transport_grid(sil_grid *grid, const sil_transport_plan *plan, const sil_host *host);

#endif
