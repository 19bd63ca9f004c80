#include "field/transport_kernel.h"

#include "core/wide.h"

// A row beyond a wall has the weight 0, and a column beyond one the value 0.
typedef struct row_weights {
    wd left, right, behind, ahead, smallest;
    wd kept_first, kept, kept_last; // In the row's first vector, its inner ones and its last.
} row_weights;

// For rows that have the neighbours `along_z`.
SIL_INLINE row_weights weights_of(const sil_rows *rows, const sil_stencil *stencil, int along_z) {
    const double below = along_z & SIL_HAS_LOWER ? stencil->from_below : 0;
    const double above = along_z & SIL_HAS_UPPER ? stencil->from_above : 0;
    const double *const kept = stencil->kept[along_z];
    const wd inner = wd_set(kept[SIL_HAS_BOTH]);
    return (row_weights){
        .left = wd_set(stencil->from_left),
        .right = wd_set(stencil->from_right),
        .behind = wd_set(rows->step > 0 ? below : above),
        .ahead = wd_set(rows->step > 0 ? above : below),
        .smallest = wd_set(stencil->smallest),
        .kept_first = wd_select(wd_lt(wd_set(0), wd_iota()), inner, wd_set(kept[SIL_HAS_UPPER])),
        .kept = inner,
        .kept_last =
            wd_select(wd_lt(wd_iota(), wd_set(WD_LANES - 1)), inner, wd_set(kept[SIL_HAS_LOWER])),
    };
}

// This order of operations fixes the bits of every result. It treats the two axes alike, and the
// two directions of each, so a transposed or mirrored field gives the transposed or mirrored result
// exactly, and the direction of the sweep changes nothing.
SIL_INLINE wd new_cells(const row_weights *weights, wd kept, wd left, wd own, wd right,
                        const double *behind, const double *ahead) {
    const wd along_x = wd_add(wd_mul(weights->left, left), wd_mul(weights->right, right));
    const wd along_z =
        wd_add(wd_mul(weights->behind, wd_load(behind)), wd_mul(weights->ahead, wd_load(ahead)));
    const wd sum = wd_add(wd_add(along_x, along_z), wd_mul(kept, own));
    return wd_keep(wd_lt(weights->smallest, sum), sum);
}

// `width` is above WD_LANES.
SIL_INLINE void step_row(const row_weights *weights, double *behind, const double *own,
                         const double *ahead, ptrdiff_t width) {
    // The last lanes may overlap those before them, so they read before any is written.
    const ptrdiff_t last_x = width - WD_LANES;
    const wd end = wd_load(own + last_x);
    const wd last = new_cells(weights, weights->kept_last, wd_load(own + last_x - 1), end,
                              wd_shift_down(end), behind + last_x, ahead + last_x);
    const wd start = wd_load(own);
    wd waiting = new_cells(weights, weights->kept_first, wd_shift_up(start), start,
                           wd_load(own + 1), behind, ahead);
    // Each store waits for the next loads. Where rows lie a multiple of 4 KiB apart, the processor
    // would otherwise hold the load of the left neighbours back for it.
    ptrdiff_t x = WD_LANES;
    for (; x < last_x; x += WD_LANES) {
        const wd cells = new_cells(weights, weights->kept, wd_load(own + x - 1), wd_load(own + x),
                                   wd_load(own + x + 1), behind + x, ahead + x);
        wd_store(behind + x - WD_LANES, waiting);
        waiting = cells;
    }
    wd_store(behind + x - WD_LANES, waiting);
    wd_store(behind + last_x, last);
}

// Those of `rows` from number `from` up to `to`, which all have the neighbours `along_z`.
SIL_INLINE void step_rows(const sil_rows *rows, const sil_stencil *stencil, int along_z,
                          const double *ahead, ptrdiff_t from, ptrdiff_t to) {
    const row_weights weights = weights_of(rows, stencil, along_z);
    const sil_rows at = *rows;
    if (WD_LANES == 1 && at.width == 1) {
        const wd kept = wd_set(stencil->kept[along_z][0]);
        for (ptrdiff_t i = from * at.step; i != to * at.step; i += at.step) {
            wd_store(at.behind + i, new_cells(&weights, kept, wd_set(0), wd_load(at.own + i),
                                              wd_set(0), at.behind + i, ahead + i));
        }
        return;
    }
    for (ptrdiff_t i = from * at.step; i != to * at.step; i += at.step) {
        step_row(&weights, at.behind + i, at.own + i, ahead + i, at.width);
    }
}

static void step_uniform(const sil_rows *rows, const sil_stencil *stencil) {
    if (rows->height == 1) {
        step_rows(rows, stencil, 0, rows->own, 0, 1);
        return;
    }
    const bool upwards = rows->step > 0;
    const ptrdiff_t inner_from = rows->first == 0;
    const ptrdiff_t inner_to = rows->count - (rows->first + rows->count == rows->height);
    if (inner_from > 0) {
        step_rows(rows, stencil, upwards ? SIL_HAS_UPPER : SIL_HAS_LOWER, rows->ahead, 0, 1);
    }
    step_rows(rows, stencil, SIL_HAS_BOTH, rows->ahead, inner_from, inner_to);
    if (inner_to < rows->count) {
        step_rows(rows, stencil, upwards ? SIL_HAS_LOWER : SIL_HAS_UPPER, rows->own, inner_to,
                  inner_to + 1);
    }
}

const sil_transport_kernels SIL_KERNEL(sil_transport) = {
    .min_width = WD_LANES > 1 ? WD_LANES + 1 : 1,
    .uniform = step_uniform,
};
