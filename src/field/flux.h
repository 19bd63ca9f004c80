// The solver for a diffusion for each cell and for limited advection. A limited flux reads two
// cells to each side, so this works between two grids and not in place as the sweep does.
#ifndef SIL_FIELD_FLUX_H
#define SIL_FIELD_FLUX_H

#include "field/flux_kernel.h"

// It holds nothing between calls, so all species share one.
typedef struct sil_flux_solver {
    const sil_flux_kernels *kernels;
    int bands;
    double *spare; // A grid. NULL until it is needed.
    double *rows;  // `SIL_FLUX_ROWS` for each band.
} sil_flux_solver;

// Whether a species, as `sil_species_def` gives it, is transported by this solver.
static inline bool sil_uses_flux_solver(const sil_field_def *species) {
    return species->diffusion_grid != NULL || species->advection == SIL_ADVECTION_LIMITED;
}

// Whether any of `def`'s species is.
bool sil_needs_flux_solver(const sil_field_def *def);

// Does nothing the second time. Fails when out of memory.
bool sil_allocate_flux_solver(sil_flux_solver *solver, const sil_field_def *def);

void sil_release_flux_solver(sil_flux_solver *solver, const sil_host *host);

// `count` sub-steps of `cells`, the final one as `last`.
void sil_run_flux_substeps(const sil_flux_solver *solver, double *cells, int32_t count,
                           const sil_substep *early, const sil_substep *last, const sil_host *host);

#endif
