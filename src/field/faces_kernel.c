#include "field/faces_kernel.h"

#include "core/wide.h"

// From the lower cell to the upper. The two forms give the same bits.
SIL_INLINE wd wide_flux(wd diffused, wd share, wd lower, wd upper) {
    const wd donor = wd_select(wd_lt(share, wd_set(0)), upper, lower);
    return wd_keep(wd_lt(share, wd_set(SIL_BLOCKED)),
                   wd_add(wd_mul(diffused, wd_sub(lower, upper)), wd_mul(share, donor)));
}

static double flux(double diffused, double share, double lower, double upper) {
    return share < SIL_BLOCKED ? diffused * (lower - upper) + share * (share < 0 ? upper : lower)
                               : 0;
}

SIL_INLINE void find_fluxes(double diffused, const double *shares, const double *lower,
                            const double *upper, ptrdiff_t count, double *fluxes) {
    ptrdiff_t x = 0;
    for (; x + WD_LANES <= count; x += WD_LANES) {
        wd_store(fluxes + x, wide_flux(wd_set(diffused), wd_load(shares + x), wd_load(lower + x),
                                       wd_load(upper + x)));
    }
    for (; x < count; x++) {
        fluxes[x] = flux(diffused, shares[x], lower[x], upper[x]);
    }
}

// Through the `width + 1` faces of row z.
SIL_INLINE void find_x_fluxes(const sil_substep *step, ptrdiff_t z, const double *own,
                              double *fluxes) {
    const ptrdiff_t width = step->lattice.width;
    const double *const shares = step->shares + sil_face_of(&step->lattice, 0, z, SIL_LEFT);
    find_fluxes(step->diffused, shares + 1, own, own + 1, width - 1, fluxes + 1);
    if (step->lattice.edges.left == SIL_EDGE_WRAP) {
        fluxes[0] = fluxes[width] = flux(step->diffused, shares[0], own[width - 1], own[0]);
    } else {
        fluxes[0] = flux(0, shares[0], 0, own[0]);
        fluxes[width] = flux(0, shares[width], own[width - 1], 0);
    }
}

// What lies across the bottom or the top of a row.
typedef struct crossing {
    double diffused;
    const double *shares, *cells;
} crossing;

SIL_INLINE crossing crossing_of(const sil_substep *step, ptrdiff_t z, sil_side side,
                                const double *neighbour) {
    const sil_lattice *const lattice = &step->lattice;
    const double *const shares = step->shares + sil_face_of(lattice, 0, z, side);
    if (z != (side == SIL_TOP ? lattice->height - 1 : 0)) {
        return (crossing){step->diffused, shares, neighbour};
    }
    return (crossing){lattice->edges.top == SIL_EDGE_WRAP ? step->diffused : 0, shares,
                      side == SIL_TOP ? step->over : step->under};
}

// `along_z` comes with the fluxes behind the row, and leaves with those ahead of it.
SIL_INLINE void update_row(bool upwards, const sil_stencil *stencil, crossing ahead,
                           const double *own, const double *along_x, double *along_z,
                           double *result) {
    const ptrdiff_t width = stencil->substep->lattice.width;
    const double factor = stencil->substep->factor;
    const double smallest = stencil->smallest;
    ptrdiff_t x = 0;
    for (; x + WD_LANES <= width; x += WD_LANES) {
        const wd cell = wd_load(own + x);
        const wd other = wd_load(ahead.cells + x);
        const wd front = wide_flux(wd_set(ahead.diffused), wd_load(ahead.shares + x),
                                   upwards ? cell : other, upwards ? other : cell);
        const wd back = wd_load(along_z + x);
        const wd gain = wd_add(wd_sub(wd_load(along_x + x), wd_load(along_x + x + 1)),
                               upwards ? wd_sub(back, front) : wd_sub(front, back));
        const wd value = wd_mul(wd_add(cell, gain), wd_set(factor));
        wd_store(along_z + x, front);
        wd_store(result + x, wd_keep(wd_lt(wd_set(smallest), value), value));
    }
    for (; x < width; x++) {
        const double front = upwards
                                 ? flux(ahead.diffused, ahead.shares[x], own[x], ahead.cells[x])
                                 : flux(ahead.diffused, ahead.shares[x], ahead.cells[x], own[x]);
        const double gain =
            (along_x[x] - along_x[x + 1]) + (upwards ? along_z[x] - front : front - along_z[x]);
        const double value = (own[x] + gain) * factor;
        along_z[x] = front;
        result[x] = smallest < value ? value : 0;
    }
}

// `outwards` is 1 or -1.
static double blown_out(double outwards, const double *shares, const double *cells,
                        ptrdiff_t count) {
    double sum = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        sum += shares[i] < SIL_BLOCKED && outwards * shares[i] > 0 ? outwards * shares[i] * cells[i]
                                                                   : 0;
    }
    return sum;
}

static double outflow_of(const sil_substep *step, ptrdiff_t z, const double *own) {
    const sil_lattice *const lattice = &step->lattice;
    const ptrdiff_t width = lattice->width;
    double sum = 0;
    if (lattice->edges.left == SIL_EDGE_OPEN) {
        sum += blown_out(-1, step->shares + sil_face_of(lattice, 0, z, SIL_LEFT), own, 1);
    }
    if (lattice->edges.right == SIL_EDGE_OPEN) {
        sum += blown_out(1, step->shares + sil_face_of(lattice, width - 1, z, SIL_RIGHT),
                         own + width - 1, 1);
    }
    if (lattice->edges.bottom == SIL_EDGE_OPEN && z == 0) {
        sum += blown_out(-1, step->shares + sil_face_of(lattice, 0, z, SIL_BOTTOM), own, width);
    }
    if (lattice->edges.top == SIL_EDGE_OPEN && z == lattice->height - 1) {
        sum += blown_out(1, step->shares + sil_face_of(lattice, 0, z, SIL_TOP), own, width);
    }
    return sum;
}

enum { VECTORS = WD_MAX_LANES / WD_LANES };

// Cell x goes to partial sum x mod 8 on every instruction set, so the total has the same bits.
SIL_INLINE double total_of(const wd sums[VECTORS]) {
    double lanes[WD_MAX_LANES];
    for (ptrdiff_t i = 0; i < VECTORS; i++) {
        wd_store(lanes + i * WD_LANES, sums[i]);
    }
    return ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) +
           ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
}

// Sets the tiny values of `result` to 0 and returns their sum. `mass` gets the sum of `own`.
SIL_INLINE double flush_and_weigh(double *result, const double *own, ptrdiff_t width,
                                  double *mass) {
    wd tiny_sums[VECTORS];
    wd own_sums[VECTORS];
    for (int i = 0; i < VECTORS; i++) {
        tiny_sums[i] = own_sums[i] = wd_set(0);
    }
    ptrdiff_t x = 0;
    for (; x + WD_MAX_LANES <= width; x += WD_MAX_LANES) {
        for (ptrdiff_t i = 0; i < VECTORS; i++) {
            const wd value = wd_load(result + x + i * WD_LANES);
            const wd kept = wd_keep(wd_lt(wd_set(SIL_SMALLEST_VALUE), value), value);
            wd_store(result + x + i * WD_LANES, kept);
            tiny_sums[i] = wd_add(tiny_sums[i], wd_sub(value, kept));
            own_sums[i] = wd_add(own_sums[i], wd_load(own + x + i * WD_LANES));
        }
    }
    double tiny = total_of(tiny_sums);
    *mass = total_of(own_sums);
    for (; x < width; x++) {
        const double kept = SIL_SMALLEST_VALUE < result[x] ? result[x] : 0;
        tiny += result[x] - kept;
        result[x] = kept;
        *mass += own[x];
    }
    return tiny;
}

static ptrdiff_t row_of(const sil_rows *rows, ptrdiff_t i) {
    return rows->step > 0 ? rows->first + i : rows->height - 1 - (rows->first + i);
}

// Finishes row number `i` of `rows`, which has just had its sub-step.
static void tally_row(const sil_rows *rows, ptrdiff_t i, const sil_substep *step) {
    const double *const own = rows->own + i * rows->step;
    double mass;
    const double flushed = flush_and_weigh(rows->behind + i * rows->step, own, rows->width, &mass);
    if (rows->first + i < rows->owned_from || rows->first + i >= rows->owned_to) {
        return;
    }
    const ptrdiff_t z = row_of(rows, i);
    sil_row_tally *const tally = &step->tallies[z];
    const double leaving = outflow_of(step, z, own);
    tally->flushed += flushed;
    tally->outflow += leaving * tally->survival;
    tally->decayed += leaving * (1 - tally->survival) + (mass - leaving) * (1 - step->factor);
    tally->survival = tally->survival > SIL_SMALLEST_SHARE ? tally->survival * step->survival : 0;
}

SIL_INLINE void step_faces_towards(bool upwards, const sil_rows *rows, const sil_stencil *stencil) {
    const sil_substep *const step = stencil->substep;
    const ptrdiff_t room = sil_flux_room(rows->width);
    double *const along_z = step->fluxes + rows->band * room;
    double *const along_x = along_z + room / 2 - 1; // Aligns the faces between the row's cells.
    const crossing behind =
        crossing_of(step, row_of(rows, 0), upwards ? SIL_BOTTOM : SIL_TOP, rows->behind);
    find_fluxes(behind.diffused, behind.shares, upwards ? behind.cells : rows->own,
                upwards ? rows->own : behind.cells, rows->width, along_z);
    for (ptrdiff_t i = 0; i < rows->count; i++) {
        const ptrdiff_t z = row_of(rows, i);
        const double *const own = rows->own + i * rows->step;
        const bool is_last = rows->first + i + 1 == rows->height;
        const crossing ahead = crossing_of(step, z, upwards ? SIL_TOP : SIL_BOTTOM,
                                           is_last ? own : rows->ahead + i * rows->step);
        find_x_fluxes(step, z, own, along_x);
        update_row(upwards, stencil, ahead, own, along_x, along_z, rows->behind + i * rows->step);
        if (step->tallies != NULL) {
            tally_row(rows, i, step);
        }
    }
}

static void step_faces(const sil_rows *rows, const sil_stencil *stencil) {
    if (rows->step > 0) {
        step_faces_towards(true, rows, stencil);
    } else {
        step_faces_towards(false, rows, stencil);
    }
}

static void step_tallied(const sil_rows *rows, const sil_stencil *stencil) {
    sil_rows row = *rows;
    row.count = 1;
    for (ptrdiff_t i = 0; i < rows->count; i++) {
        row.first = rows->first + i;
        row.behind = rows->behind + i * rows->step;
        row.own = rows->own + i * rows->step;
        row.ahead = row.first + 1 < rows->height ? rows->ahead + i * rows->step : row.own;
        stencil->substep->uniform(&row, stencil);
        tally_row(rows, i, stencil->substep);
    }
}

const sil_faces_kernels SIL_KERNEL(sil_faces) = {.faces = step_faces, .tallied = step_tallied};
