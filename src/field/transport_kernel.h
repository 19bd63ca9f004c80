// One sub-step over a grid, for each instruction set.
#ifndef SIL_FIELD_TRANSPORT_KERNEL_H
#define SIL_FIELD_TRANSPORT_KERNEL_H

#include "core/dispatch.h"
#include "field/stencil.h"

// A sub-step needs no second grid: each new row replaces the old row that the sweep has just left
// behind, so the whole grid slides by one row. The next sweep runs the other way and slides it
// back.
typedef struct sil_sweep {
    double *cells; // The value before the first and the one after the last are read: both finite.
    ptrdiff_t width, height;
    bool upwards; // From row 0 on, which leaves the grid at `cells - width`; else at `+ width`.
} sil_sweep;

typedef struct sil_transport_kernels {
    int min_width;
    void (*substep)(const sil_sweep *sweep, const sil_stencil *stencil);
} sil_transport_kernels;

SIL_DECLARE_KERNELS(sil_transport_kernels, sil_transport)

#endif
