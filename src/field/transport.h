// The production solver: a grid's memory, and a call of transport on it. A call is the transport of
// one step, in one or more sub-steps.
#ifndef SIL_FIELD_TRANSPORT_H
#define SIL_FIELD_TRANSPORT_H

#include "field/flux.h"
#include "field/sweep.h"
#include "field/terrain.h"

typedef struct sil_grid {
    sil_sweep sweep;
    const sil_transport_kernels *kernels;
    const sil_faces_kernels *faces_kernels;
    sil_row_tally *tallies; // With a ledger.
    double *face_rows;      // For the faces kernel: three rows beyond the edges, then the fluxes.
} sil_grid;

// What a call took out of the grid. Zeros without a ledger.
typedef struct sil_losses {
    double decayed, outflow;
} sil_losses;

// The cells start at 0. `def` is valid. Fails when out of memory; release the grid then too.
bool sil_allocate_grid(sil_grid *grid, const sil_field_def *def);

// Once, before a call with a terrain. Fails when out of memory.
bool sil_allocate_face_rows(sil_grid *grid, const sil_host *host);

void sil_release_grid(sil_grid *grid, const sil_host *host);

double sil_grid_mass(const sil_grid *grid);

// `terrain` is NULL for a uniform wind in a closed box.
sil_losses sil_transport_grid(sil_grid *grid, const sil_transport_plan *plan,
                              const sil_terrain *terrain, const sil_field_def *def);

// The same for a species that uses the flux solver. `def` is that species alone.
sil_losses sil_transport_by_fluxes(sil_grid *grid, const sil_transport_plan *plan,
                                   const sil_terrain *terrain, const sil_flux_solver *solver,
                                   const sil_field_def *def);

#endif
