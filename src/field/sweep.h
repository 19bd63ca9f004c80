// The order in which rows are updated: in place, several sub-steps a pass, in bands over threads.
//
// A sub-step needs no second grid: each new row replaces the old row that the sweep has just left
// behind, so the whole grid slides by one row. In a pass, each sub-step follows a row behind the
// one before, while those rows are in the cache. Passes run up or down, wherever there is room.
//
// For threads, a pass is cut into bands of rows. In a pass of d sub-steps, a band's result depends
// on d more rows at each end, and the band computes what it needs of those for itself. As it
// slides, it overwrites the rows behind it. So where two bands meet, the later one overwrites 2 d
// rows that the earlier one still needs, and the earlier one works in a copy of them.
#ifndef SIL_FIELD_SWEEP_H
#define SIL_FIELD_SWEEP_H

#include "field/transport_kernel.h"

// Only `width` and `height` affect results. The rest affects the speed.
typedef struct sil_sweep_shape {
    ptrdiff_t width, height;
    int most_depth;        // Sub-steps a pass.
    int most_bands;        // Each has at least `most_depth` rows.
    ptrdiff_t rows_a_turn; // That one sub-step of a pass does before the next takes over.
    ptrdiff_t band_work;   // The fewest cells times sub-steps that are worth a thread.
} sil_sweep_shape;

typedef struct sil_sweep {
    sil_sweep_shape shape;
    double *cells;
    double *memory; // The rows that the grid slides in, and then the copies of the seams.
} sil_sweep;

typedef struct sil_pass {
    sil_row_kernel *kernel;
    int depth;                       // Sub-steps, from 1 to `most_depth`.
    const sil_stencil *early, *last; // For the sub-steps before the pass's last, and for that one.
} sil_pass;

// The fastest shape, which takes at most two grids of memory.
sil_sweep_shape sil_shape_sweep(ptrdiff_t width, ptrdiff_t height, int workers);

// The cells start at 0. Fails when out of memory.
bool sil_allocate_sweep(sil_sweep *sweep, const sil_sweep_shape *shape, const sil_host *host);

void sil_release_sweep(sil_sweep *sweep, const sil_host *host);

// Moves `sweep->cells`.
void sil_run_pass(sil_sweep *sweep, const sil_pass *pass, const sil_host *host);

#endif
