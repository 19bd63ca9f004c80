// The stages of transport with a diffusion for each cell, limited advection, or both.
#ifndef SIL_FIELD_FLUX_KERNEL_H
#define SIL_FIELD_FLUX_KERNEL_H

#include "field/faces_kernel.h"

// A band's part in one stage of a sub-step.
typedef struct sil_flux_job {
    const sil_substep *step;
    const double *from;
    double *to;           // Another grid.
    bool completes;       // The sub-step.
    ptrdiff_t first, end; // The rows from `first` up to `end`.
    double *rows;         // To work in. They start as zeros, and the first stays so.
} sil_flux_job;

enum { SIL_FLUX_ROWS = 37 };

// The room for each of those rows: a cache line, its faces, and one more value.
static inline ptrdiff_t sil_flux_row_room(ptrdiff_t width) {
    return sil_flux_room(width + 9);
}

typedef void sil_flux_stage(const sil_flux_job *job);

typedef struct sil_flux_kernels {
    int min_width;
    sil_flux_stage *upwind;  // Diffusion by a grid, and the wind.
    sil_flux_stage *diffuse; // Diffusion alone, by a grid or a number.
    sil_flux_stage *limited; // The wind alone.
} sil_flux_kernels;

SIL_DECLARE_KERNELS(sil_flux_kernels, sil_flux)

#endif
