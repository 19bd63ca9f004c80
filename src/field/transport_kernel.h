// One sub-step of some rows, for each instruction set.
#ifndef SIL_FIELD_TRANSPORT_KERNEL_H
#define SIL_FIELD_TRANSPORT_KERNEL_H

#include "core/dispatch.h"
#include "field/stencil.h"

// Rows in the order of a sweep. Each new row replaces the old row behind it, which nothing needs
// any more. A kernel touches no memory outside these rows.
typedef struct sil_rows {
    double *behind;      // Of the first row. Beyond a wall it holds finite values of no meaning.
    const double *own;   // The first row.
    const double *ahead; // Of the first row. Never read beyond a wall.
    ptrdiff_t step;      // Moves all three on by a row: `width` upwards, `-width` downwards.
    ptrdiff_t first;     // How many rows of the grid come before these in the sweep.
    ptrdiff_t count;     // At least 1.
    ptrdiff_t width, height;
    int band;
    // Counted like `first`. Rows outside these are repeated from a neighbouring band.
    ptrdiff_t owned_from, owned_to;
} sil_rows;

typedef void sil_row_kernel(const sil_rows *rows, const sil_stencil *stencil);

typedef struct sil_transport_kernels {
    int min_width;
    sil_row_kernel *uniform; // The same weights everywhere, inside closed walls.
} sil_transport_kernels;

SIL_DECLARE_KERNELS(sil_transport_kernels, sil_transport)

#endif
