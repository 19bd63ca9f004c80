#include "field/faces_kernel.h"

#include <string.h>

#include "core/wide.h"

enum { VECTORS = WD_MAX_LANES / WD_LANES };

// Faces with no solid cell beside them need no test for SIL_BLOCKED.
typedef enum blocking { NONE_BLOCKED, SOME_BLOCKED } blocking;

// From the lower cell to the upper. The two forms give the same bits.
SIL_INLINE wd wide_flux(blocking blocked, wd diffused, wd share, wd lower, wd upper) {
    const wd donor = wd_select_negative(share, upper, lower);
    const wd passed = wd_add(wd_mul(diffused, wd_sub(lower, upper)), wd_mul(share, donor));
    return blocked == NONE_BLOCKED ? passed : wd_keep(wd_lt(share, wd_set(SIL_BLOCKED)), passed);
}

static double flux(double diffused, double share, double lower, double upper) {
    return share < SIL_BLOCKED ? diffused * (lower - upper) + share * (share < 0 ? upper : lower)
                               : 0;
}

SIL_INLINE void find_fluxes(double diffused, const double *shares, const double *lower,
                            const double *upper, ptrdiff_t count, double *fluxes) {
    ptrdiff_t x = 0;
    for (; x + WD_LANES <= count; x += WD_LANES) {
        wd_store(fluxes + x, wide_flux(SOME_BLOCKED, wd_set(diffused), wd_load(shares + x),
                                       wd_load(lower + x), wd_load(upper + x)));
    }
    for (; x < count; x++) {
        fluxes[x] = flux(diffused, shares[x], lower[x], upper[x]);
    }
}

// What lies across the bottom or the top of a row.
typedef struct crossing {
    double diffused;
    const double *shares, *cells;
    const uint8_t *solid; // NULL beyond an edge.
} crossing;

SIL_INLINE crossing crossing_of(const sil_substep *step, ptrdiff_t z, sil_side side,
                                const double *neighbour) {
    const sil_lattice *const lattice = &step->lattice;
    const double *const shares = step->shares + sil_face_of(lattice, 0, z, side);
    if (z != (side == SIL_TOP ? lattice->height - 1 : 0)) {
        const ptrdiff_t across = side == SIL_TOP ? z + 1 : z - 1;
        return (crossing){step->diffused, shares, neighbour, step->solid + across * lattice->width};
    }
    return (crossing){lattice->edges.top == SIL_EDGE_WRAP ? step->diffused : 0, shares,
                      side == SIL_TOP ? step->over : step->under, NULL};
}

// One row's sub-step.
typedef struct row_job {
    bool upwards;
    ptrdiff_t width;
    double diffused, factor, smallest;
    const double *shares; // Of the left faces.
    const double *own;
    const uint8_t *solid;
    double first_flux, last_flux; // Through the faces at the row's ends.
    crossing ahead;
    double *along_z; // Comes with the fluxes behind the row, and leaves with those ahead of it.
    double *result;
} row_job;

// A vector of cells passes through four stages. Each turn of the loop does each stage for a
// different vector, since the processor cannot look far enough ahead to overlap whole vectors.
typedef enum stage { FLUXES, GAIN, VALUE, STORE, STAGES } stage;

// What each stage has left for the next.
typedef struct pipeline {
    wd right, front;
    wd earlier_right, gain;
    wd value;
} pipeline;

SIL_INLINE wd front_flux(const row_job *row, blocking blocked, ptrdiff_t x) {
    const wd own = wd_load(row->own + x);
    const wd other = wd_load(row->ahead.cells + x);
    return wide_flux(blocked, wd_set(row->ahead.diffused), wd_load(row->ahead.shares + x),
                     row->upwards ? own : other, row->upwards ? other : own);
}

SIL_INLINE wd right_flux(const row_job *row, blocking blocked, ptrdiff_t x) {
    return wide_flux(blocked, wd_set(row->diffused), wd_load(row->shares + x + 1),
                     wd_load(row->own + x), wd_load(row->own + x + 1));
}

// The right faces of the row's last vector.
SIL_INLINE wd last_right_flux(const row_job *row) {
    const ptrdiff_t x = row->width - WD_LANES;
    const wd own = wd_load(row->own + x);
    const wd inner = wide_flux(SOME_BLOCKED, wd_set(row->diffused), wd_load(row->shares + x + 1),
                               own, wd_shift_down(own));
    return wd_select(wd_lt(wd_iota(), wd_set(WD_LANES - 1)), inner, wd_set(row->last_flux));
}

// The turn in which the vector at x has its fluxes, with the later stages from `first` to `last`.
SIL_INLINE void turn(const row_job *row, pipeline *line, ptrdiff_t x, stage first, stage last) {
    if (last >= STORE) {
        wd_store(row->result + x - STORE * (ptrdiff_t)WD_LANES,
                 wd_keep(wd_lt(wd_set(row->smallest), line->value), line->value));
    }
    if (first <= VALUE && last >= VALUE) {
        const wd own = wd_load(row->own + x - VALUE * (ptrdiff_t)WD_LANES);
        line->value = wd_mul(wd_add(own, line->gain), wd_set(row->factor));
    }
    if (first <= GAIN && last >= GAIN) {
        double *const along_z = row->along_z + x - WD_LANES;
        const wd back = wd_load(along_z);
        line->gain = wd_add(wd_sub(wd_shift_in(line->earlier_right, line->right), line->right),
                            row->upwards ? wd_sub(back, line->front) : wd_sub(line->front, back));
        line->earlier_right = line->right;
        wd_store(along_z, line->front);
    }
}

// Takes in the fluxes of the vector at x.
SIL_INLINE void feed(const row_job *row, pipeline *line, ptrdiff_t x, stage last, wd right,
                     wd front) {
    turn(row, line, x, GAIN, last);
    line->right = right;
    line->front = front;
}

SIL_INLINE void feed_vectors(const row_job *row, pipeline *line, blocking blocked, ptrdiff_t x,
                             ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++, x += WD_LANES) {
        feed(row, line, x, STORE, right_flux(row, blocked, x), front_flux(row, blocked, x));
    }
}

SIL_INLINE uint64_t eight_cells(const uint8_t *solid) {
    uint64_t cells;
    memcpy(&cells, solid, sizeof cells);
    return cells;
}

// Returns how many cells it has done: all whole vectors. The row has at least one for each stage.
SIL_INLINE ptrdiff_t update_vectors(const row_job *row) {
    const wd zero = wd_set(0);
    pipeline line = {zero, zero, wd_set(row->first_flux), zero, zero};
    ptrdiff_t x = 0;
    for (stage last = FLUXES; last < STORE; last++, x += WD_LANES) {
        feed(row, &line, x, last, right_flux(row, SOME_BLOCKED, x),
             front_flux(row, SOME_BLOCKED, x));
    }
    for (; row->ahead.solid != NULL && x + WD_MAX_LANES < row->width; x += WD_MAX_LANES) {
        if ((eight_cells(row->solid + x) | row->solid[x + WD_MAX_LANES] |
             eight_cells(row->ahead.solid + x)) == 0) {
            feed_vectors(row, &line, NONE_BLOCKED, x, VECTORS);
        } else {
            feed_vectors(row, &line, SOME_BLOCKED, x, VECTORS);
        }
    }
    for (; x + WD_LANES < row->width; x += WD_LANES) {
        feed_vectors(row, &line, SOME_BLOCKED, x, 1);
    }
    if (x + WD_LANES == row->width) {
        feed(row, &line, x, STORE, last_right_flux(row), front_flux(row, SOME_BLOCKED, x));
        x += WD_LANES;
    }
    turn(row, &line, x, GAIN, STORE);
    turn(row, &line, x + WD_LANES, VALUE, STORE);
    turn(row, &line, x + 2 * (ptrdiff_t)WD_LANES, STORE, STORE);
    return x;
}

// From cell x to the end of the row.
SIL_INLINE void update_cells(const row_job *row, ptrdiff_t x) {
    const double *const own = row->own;
    const crossing ahead = row->ahead;
    double left = x > 0 ? flux(row->diffused, row->shares[x], own[x - 1], own[x]) : row->first_flux;
    for (; x < row->width; x++) {
        const double right = x + 1 < row->width
                                 ? flux(row->diffused, row->shares[x + 1], own[x], own[x + 1])
                                 : row->last_flux;
        const double front = row->upwards
                                 ? flux(ahead.diffused, ahead.shares[x], own[x], ahead.cells[x])
                                 : flux(ahead.diffused, ahead.shares[x], ahead.cells[x], own[x]);
        const double back = row->along_z[x];
        const double gain = (left - right) + (row->upwards ? back - front : front - back);
        const double value = (own[x] + gain) * row->factor;
        row->along_z[x] = front;
        row->result[x] = row->smallest < value ? value : 0;
        left = right;
    }
}

SIL_INLINE void update_row(bool upwards, const sil_stencil *stencil, ptrdiff_t z, crossing ahead,
                           const double *own, double *along_z, double *result) {
    const sil_substep *const step = stencil->substep;
    const ptrdiff_t width = step->lattice.width;
    const double *const shares = step->shares + sil_face_of(&step->lattice, 0, z, SIL_LEFT);
    row_job row = {
        .upwards = upwards,
        .width = width,
        .diffused = step->diffused,
        .factor = step->factor,
        .smallest = stencil->smallest,
        .shares = shares,
        .own = own,
        .solid = step->solid + z * width,
        .ahead = ahead,
    };
    row.along_z = along_z;
    row.result = result;
    if (step->lattice.edges.left == SIL_EDGE_WRAP) {
        row.first_flux = row.last_flux = flux(step->diffused, shares[0], own[width - 1], own[0]);
    } else {
        row.first_flux = flux(0, shares[0], 0, own[0]);
        row.last_flux = flux(0, shares[width], own[width - 1], 0);
    }
    const ptrdiff_t done = width >= STAGES * (ptrdiff_t)WD_LANES ? update_vectors(&row) : 0;
    if (done < width) {
        update_cells(&row, done);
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
    sil_age_tally(tally, step);
}

SIL_INLINE void step_faces_towards(bool upwards, const sil_rows *rows, const sil_stencil *stencil) {
    const sil_substep *const step = stencil->substep;
    const ptrdiff_t room = sil_flux_room(rows->width);
    double *const along_z = step->fluxes + rows->band * room;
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
        update_row(upwards, stencil, z, ahead, own, along_z, rows->behind + i * rows->step);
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
