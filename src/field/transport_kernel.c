#include "field/transport_kernel.h"

#include "core/wide.h"

// Smaller values become 0, long before they reach the slow subnormal numbers.
#define SMALLEST_VALUE 1e-200

// A neighbour beyond a wall has the weight 0, so wall cells need no code of their own.
typedef struct lane_weights {
    wd kept, left, right, below, above;
} lane_weights;

// For the cells from column `x` on, in a row that has the neighbours `along_z`.
SIL_INLINE lane_weights weights_at(const sil_stencil *stencil, int along_z, ptrdiff_t x,
                                   ptrdiff_t width) {
    const wd column = wd_add(wd_iota(), wd_set((double)x));
    const wdm has_left = wd_lt(wd_set(0), column);
    const wdm has_right = wd_lt(column, wd_set((double)(width - 1)));
    const double *const kept = stencil->kept[along_z];
    return (lane_weights){
        .kept = wd_select(
            has_left, wd_select(has_right, wd_set(kept[SIL_HAS_BOTH]), wd_set(kept[SIL_HAS_LOWER])),
            wd_select(has_right, wd_set(kept[SIL_HAS_UPPER]), wd_set(kept[0]))),
        .left = wd_keep(has_left, wd_set(stencil->from_left)),
        .right = wd_keep(has_right, wd_set(stencil->from_right)),
        .below = wd_set(along_z & SIL_HAS_LOWER ? stencil->from_below : 0),
        .above = wd_set(along_z & SIL_HAS_UPPER ? stencil->from_above : 0),
    };
}

// This order of operations fixes the bits of every result. It treats the two axes alike, so a
// transposed or mirrored field gives the transposed or mirrored result exactly.
SIL_INLINE wd new_cells(const lane_weights *weights, const double *cells, ptrdiff_t to_below,
                        ptrdiff_t to_above) {
    const wd along_x = wd_add(wd_mul(weights->left, wd_load(cells - 1)),
                              wd_mul(weights->right, wd_load(cells + 1)));
    const wd along_z = wd_add(wd_mul(weights->below, wd_load(cells + to_below)),
                              wd_mul(weights->above, wd_load(cells + to_above)));
    const wd sum = wd_add(wd_add(along_x, along_z), wd_mul(weights->kept, wd_load(cells)));
    return wd_keep(wd_lt(wd_set(SMALLEST_VALUE), sum), sum);
}

// `count` rows that all have the neighbours `along_z`, from row `z` on in the sweep's direction.
SIL_INLINE void sweep_rows(const sil_sweep *sweep, const sil_stencil *stencil, int along_z,
                           ptrdiff_t z, ptrdiff_t count) {
    const ptrdiff_t width = sweep->width;
    const ptrdiff_t last_x = width - WD_LANES;
    const lane_weights first = weights_at(stencil, along_z, 0, width);
    const lane_weights inner = weights_at(stencil, along_z, 1, WD_LANES + 2);
    const lane_weights last = weights_at(stencil, along_z, last_x, width);
    const ptrdiff_t to_below = along_z & SIL_HAS_LOWER ? -width : 0;
    const ptrdiff_t to_above = along_z & SIL_HAS_UPPER ? width : 0;
    const ptrdiff_t step = sweep->upwards ? width : -width;
    double *const start = sweep->cells + z * width;

    for (ptrdiff_t done = 0; done < count; done++) {
        double *const row = start + done * step;
        double *const result = row - step;
        // The last lanes may overlap those before them, so they read before any is written.
        const wd last_cells = new_cells(&last, row + last_x, to_below, to_above);
        wd_store(result, new_cells(&first, row, to_below, to_above));
        for (ptrdiff_t x = WD_LANES; x < last_x; x += WD_LANES) {
            wd_store(result + x, new_cells(&inner, row + x, to_below, to_above));
        }
        wd_store(result + last_x, last_cells);
    }
}

static void substep(const sil_sweep *sweep, const sil_stencil *stencil) {
    const ptrdiff_t top = sweep->height - 1;
    if (top == 0) {
        sweep_rows(sweep, stencil, 0, 0, 1);
    } else if (sweep->upwards) {
        sweep_rows(sweep, stencil, SIL_HAS_UPPER, 0, 1);
        sweep_rows(sweep, stencil, SIL_HAS_BOTH, 1, top - 1);
        sweep_rows(sweep, stencil, SIL_HAS_LOWER, top, 1);
    } else {
        sweep_rows(sweep, stencil, SIL_HAS_LOWER, top, 1);
        sweep_rows(sweep, stencil, SIL_HAS_BOTH, top - 1, top - 1);
        sweep_rows(sweep, stencil, SIL_HAS_UPPER, 0, 1);
    }
}

const sil_transport_kernels SIL_KERNEL(sil_transport) = {.min_width = WD_LANES, .substep = substep};
