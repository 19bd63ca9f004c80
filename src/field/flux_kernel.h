// One explicit stage of transport with a diffusion for each cell, limited advection, or both.
#ifndef SIL_FIELD_FLUX_KERNEL_H
#define SIL_FIELD_FLUX_KERNEL_H

#include "field/faces_kernel.h"

typedef struct sil_flux_stage {
    const sil_substep *step;
    const double *from;
    double *to;     // Another grid.
    bool completes; // The sub-step. Otherwise it is the first of Heun's two stages.
} sil_flux_stage;

// The rows that a band works in. Each has `sil_flux_row_room` values, which start as zeros.
enum { SIL_FLUX_ROWS = 10 };

// Room for a row's faces, and one more at each end.
static inline ptrdiff_t sil_flux_row_room(ptrdiff_t width) {
    return sil_flux_room(width + 2);
}

typedef struct sil_flux_kernels {
    int min_width;
    // For the rows from `first` up to `end`.
    void (*run_stage)(const sil_flux_stage *stage, ptrdiff_t first, ptrdiff_t end, double *rows);
} sil_flux_kernels;

SIL_DECLARE_KERNELS(sil_flux_kernels, sil_flux)

#endif
