// The sub-step with a wind for each face, and the ledger's part in any sub-step.
#ifndef SIL_FIELD_FACES_KERNEL_H
#define SIL_FIELD_FACES_KERNEL_H

#include "field/faces.h"
#include "field/transport_kernel.h"

// A face's share is the part of a cell that the wind carries through it in a sub-step, from -1 to
// 1, and never -0. This value marks a face that nothing crosses.
#define SIL_BLOCKED 2.0
#define SIL_SMALLEST_SHARE 1e-100

// What has left one row during a step. Each row has its own tally, so that no sum depends on how
// the rows are shared among threads. `flushed` is the tiny values that were set to 0.
typedef struct sil_row_tally {
    double outflow, decayed, flushed;
    // The cells decay only in the last sub-step. This is the share that would be left by now if
    // they had decayed in each.
    double survival;
} sil_row_tally;

struct sil_substep {
    sil_lattice lattice;
    const double *shares; // For each face, or NULL for the stencil's own weights.
    const uint8_t *solid; // With `shares`: for each cell.
    double diffused;
    double factor;          // Of decay: 1 before the last sub-step.
    double survival;        // Through one sub-step.
    sil_row_tally *tallies; // NULL without a ledger.
    // The rows beyond the bottom and the top: zeros, or across a seam copies of the far row.
    const double *under, *over;
    double *fluxes; // `sil_flux_room` for each band.
    sil_row_kernel *uniform;

    // For the flux kernel alone.
    bool limited;
    const double *diffusion;    // For each cell, in place of `diffused`, or NULL.
    double share_per_diffusion; // A sub-step's duration over the area of a cell.
};

// Ends a row's sub-step.
static inline void sil_age_tally(sil_row_tally *tally, const sil_substep *step) {
    tally->survival = tally->survival > SIL_SMALLEST_SHARE ? tally->survival * step->survival : 0;
}

// One row, on cache lines of its own.
static inline ptrdiff_t sil_flux_room(ptrdiff_t width) {
    return width / 8 * 8 + 8;
}

// Both read `stencil->substep`, and take any width.
typedef struct sil_faces_kernels {
    sil_row_kernel *faces;
    sil_row_kernel *tallied; // The uniform kernel, with a ledger.
} sil_faces_kernels;

SIL_DECLARE_KERNELS(sil_faces_kernels, sil_faces)

#endif
