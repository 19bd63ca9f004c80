// A face's "rise" is its upper cell less its lower one, and 0 at a wall or an edge that does not
// wrap. Each loop ends with a vector that may overlap the one before, so none needs plain C.
#include "field/flux_kernel.h"

#include <float.h>
#include <string.h>

#include "core/wide.h"
#include "field/mass.h"

// Faces side by side, all across one axis.
typedef struct face_row {
    const double *shares;
    const double *lower, *upper;
    const double *lower_diffusion, *upper_diffusion; // NULL without a grid.
    const double *before, *rises, *after; // Of the faces one cell lower, of these, and one higher.
    ptrdiff_t count;
} face_row;

SIL_INLINE wd lesser(wd a, wd b) {
    return wd_select(wd_lt(a, b), a, b);
}

SIL_INLINE wd greater(wd a, wd b) {
    return wd_select(wd_lt(b, a), a, b);
}

SIL_INLINE wd unless_blocked(wd share, wd value) {
    return wd_keep(wd_lt(share, wd_set(SIL_BLOCKED)), value);
}

// Koren's limiter: what to add to the upwind cell for the value at the face. That is the
// third-order estimate where the field is smooth, never more than either rise, and 0 at an extreme.
SIL_INLINE wd limited_rise(wd upwind, wd across) {
    const wd smooth = wd_add(wd_mul(upwind, wd_set(1.0 / 6)), wd_mul(across, wd_set(1.0 / 3)));
    const wd low = lesser(lesser(upwind, across), smooth);
    const wd high = greater(greater(upwind, across), smooth);
    return greater(low, lesser(high, wd_set(0)));
}

// Arranged so that it cannot overflow, and gives exactly a for two equal values.
SIL_INLINE wd harmonic_mean(wd a, wd b) {
    const wd mean = wd_add(wd_mul(a, wd_set(0.5)), wd_mul(b, wd_set(0.5)));
    return wd_mul(lesser(a, b), wd_div(greater(a, b), greater(mean, wd_set(DBL_MIN))));
}

// From the lower cell to the upper. `scale` is the share that diffuses, or with a grid its ratio to
// the diffusion.
SIL_INLINE wd flux_at(const face_row *faces, bool limited, bool varies, wd scale, ptrdiff_t x) {
    const wd share = wd_load(faces->shares + x);
    const wd rise = wd_load(faces->rises + x);
    wd lower = wd_load(faces->lower + x);
    wd upper = wd_load(faces->upper + x);
    if (limited) {
        const wd added = limited_rise(
            wd_select_negative(share, wd_load(faces->after + x), wd_load(faces->before + x)), rise);
        lower = wd_add(lower, added);
        upper = wd_sub(upper, added);
    }
    wd diffused = scale;
    if (varies) {
        diffused = wd_mul(scale, harmonic_mean(wd_load(faces->lower_diffusion + x),
                                               wd_load(faces->upper_diffusion + x)));
        diffused = wd_keep(wd_lt(wd_set(SIL_SMALLEST_SHARE), diffused), diffused);
    }
    const wd blown = wd_mul(unless_blocked(share, share), wd_select_negative(share, upper, lower));
    return wd_sub(blown, wd_mul(diffused, rise));
}

SIL_INLINE void find_fluxes_as(face_row faces, bool limited, bool varies, double scale,
                               double *fluxes) {
    const ptrdiff_t last = faces.count - WD_LANES;
    for (ptrdiff_t x = 0; x < last; x += WD_LANES) {
        wd_store(fluxes + x, flux_at(&faces, limited, varies, wd_set(scale), x));
    }
    wd_store(fluxes + last, flux_at(&faces, limited, varies, wd_set(scale), last));
}

static void find_fluxes(const sil_substep *step, const face_row *faces, double *fluxes) {
    if (step->diffusion == NULL) {
        find_fluxes_as(*faces, true, false, step->diffused, fluxes);
    } else if (step->limited) {
        find_fluxes_as(*faces, true, true, step->share_per_diffusion, fluxes);
    } else {
        find_fluxes_as(*faces, false, true, step->share_per_diffusion, fluxes);
    }
}

SIL_INLINE void store_rises(const double *shares, const double *lower, const double *upper,
                            ptrdiff_t x, double *rises) {
    wd_store(rises + x,
             unless_blocked(wd_load(shares + x), wd_sub(wd_load(upper + x), wd_load(lower + x))));
}

static void find_rises(const double *shares, const double *lower, const double *upper,
                       ptrdiff_t count, double *rises) {
    for (ptrdiff_t x = 0; x < count - WD_LANES; x += WD_LANES) {
        store_rises(shares, lower, upper, x, rises);
    }
    store_rises(shares, lower, upper, count - WD_LANES, rises);
}

typedef struct band {
    const sil_flux_stage *stage;
    const sil_lattice *lattice;
    const double *zeros;
    double *cells, *diffusion; // A row with one more value at each end.
    double *rises_x, *fluxes_x;
    double *rises_z[3]; // Around the faces whose fluxes were found last.
    double *below, *above;
} band;

static void pad_row(const sil_lattice *lattice, const double *row, double *padded) {
    const bool wraps = lattice->edges.left == SIL_EDGE_WRAP;
    padded[0] = wraps ? row[lattice->width - 1] : 0;
    memcpy(padded + 1, row, (size_t)lattice->width * sizeof *row);
    padded[lattice->width + 1] = wraps ? row[0] : 0;
}

static void find_fluxes_x(const band *work, ptrdiff_t z) {
    const sil_substep *const step = work->stage->step;
    const ptrdiff_t width = work->lattice->width;
    double *const rises = work->rises_x + 1;
    const face_row faces = {
        .shares = step->shares + sil_face_of(work->lattice, 0, z, SIL_LEFT),
        .lower = work->cells,
        .upper = work->cells + 1,
        .lower_diffusion = work->diffusion,
        .upper_diffusion = work->diffusion + 1,
        .before = rises - 1,
        .rises = rises,
        .after = rises + 1,
        .count = width + 1,
    };
    pad_row(work->lattice, work->stage->from + z * width, work->cells);
    if (step->diffusion != NULL) {
        pad_row(work->lattice, step->diffusion + z * width, work->diffusion);
    }
    find_rises(faces.shares, faces.lower, faces.upper, faces.count, rises);
    if (work->lattice->edges.left == SIL_EDGE_WRAP) {
        rises[-1] = rises[width - 1];
        rises[width + 1] = rises[1];
    } else {
        rises[-1] = rises[0] = rises[width] = rises[width + 1] = 0;
    }
    find_fluxes(step, &faces, work->fluxes_x);
}

// Row z, which may be up to two rows beyond an edge, as a row of the grid. -1 if there is none.
static ptrdiff_t wrapped_row(const sil_lattice *lattice, ptrdiff_t z) {
    if (z >= 0 && z < lattice->height) {
        return z;
    }
    return lattice->edges.top == SIL_EDGE_WRAP ? (z + 2 * lattice->height) % lattice->height : -1;
}

static const double *row_of(const band *work, const double *grid, ptrdiff_t z) {
    const ptrdiff_t row = wrapped_row(work->lattice, z);
    return grid != NULL && row >= 0 ? grid + row * work->lattice->width : work->zeros;
}

// Takes in the rises of the faces under row z, and forgets the lowest.
static void push_rises_z(band *work, ptrdiff_t z) {
    const sil_lattice *const lattice = work->lattice;
    double *const rises = work->rises_z[0];
    work->rises_z[0] = work->rises_z[1];
    work->rises_z[1] = work->rises_z[2];
    work->rises_z[2] = rises;
    const ptrdiff_t upper = wrapped_row(lattice, z);
    if (upper < 0 || wrapped_row(lattice, z - 1) < 0) {
        memset(rises, 0, (size_t)lattice->width * sizeof *rises);
        return;
    }
    find_rises(work->stage->step->shares + sil_face_of(lattice, 0, upper, SIL_BOTTOM),
               row_of(work, work->stage->from, z - 1), row_of(work, work->stage->from, z),
               lattice->width, rises);
}

// Makes `above` the fluxes under row z, and `below` what `above` was.
static void push_fluxes_z(band *work, ptrdiff_t z) {
    const sil_substep *const step = work->stage->step;
    push_rises_z(work, z + 1);
    const face_row faces = {
        .shares = step->shares + sil_face_of(work->lattice, 0, z, SIL_BOTTOM),
        .lower = row_of(work, work->stage->from, z - 1),
        .upper = row_of(work, work->stage->from, z),
        .lower_diffusion = row_of(work, step->diffusion, z - 1),
        .upper_diffusion = row_of(work, step->diffusion, z),
        .before = work->rises_z[0],
        .rises = work->rises_z[1],
        .after = work->rises_z[2],
        .count = work->lattice->width,
    };
    double *const fluxes = work->below;
    work->below = work->above;
    work->above = fluxes;
    find_fluxes(step, &faces, fluxes);
}

typedef struct cell_row {
    const double *own, *along_x, *below, *above;
    double *result;
    double *lost; // To decay, or as a tiny value.
    double factor;
} cell_row;

// `averages` is for Heun's second stage, which finds the sub-step's first values in `result`.
SIL_INLINE wd moved_at(const cell_row *row, bool averages, ptrdiff_t x) {
    const wd gain = wd_add(wd_sub(wd_load(row->along_x + x), wd_load(row->along_x + x + 1)),
                           wd_sub(wd_load(row->below + x), wd_load(row->above + x)));
    const wd moved = wd_add(wd_load(row->own + x), gain);
    return averages
               ? wd_add(wd_mul(moved, wd_set(0.5)), wd_mul(wd_load(row->result + x), wd_set(0.5)))
               : moved;
}

SIL_INLINE void store_cells(const cell_row *row, ptrdiff_t x, wd moved) {
    const wd value = wd_mul(moved, wd_set(row->factor));
    const wd kept = wd_keep(wd_lt(wd_set(SIL_SMALLEST_VALUE), value), value);
    wd_store(row->result + x, kept);
    wd_store(row->lost + x, wd_sub(moved, kept));
}

SIL_INLINE void update_cells(cell_row row, bool averages, ptrdiff_t width) {
    const wd last = moved_at(&row, averages, width - WD_LANES);
    for (ptrdiff_t x = 0; x < width - WD_LANES; x += WD_LANES) {
        store_cells(&row, x, moved_at(&row, averages, x));
    }
    store_cells(&row, width - WD_LANES, last);
}

static double outflow_of(const band *work, ptrdiff_t z) {
    const sil_lattice *const lattice = work->lattice;
    const size_t width = (size_t)lattice->width;
    double sum = 0;
    if (lattice->edges.left != SIL_EDGE_WRAP) {
        sum += work->fluxes_x[width] - work->fluxes_x[0];
    }
    if (lattice->edges.bottom == SIL_EDGE_OPEN && z == 0) {
        sum -= sil_sum_cells(work->below, width);
    }
    if (lattice->edges.top == SIL_EDGE_OPEN && z == lattice->height - 1) {
        sum += sil_sum_cells(work->above, width);
    }
    return sum;
}

// Each of Heun's stages gives half of the outflow, and half of the first one's result is used.
static void tally_row(const band *work, const cell_row *row, ptrdiff_t z) {
    const sil_substep *const step = work->stage->step;
    sil_row_tally *const tally = &step->tallies[z];
    const double leaving = outflow_of(work, z) * (step->limited ? 0.5 : 1);
    const double lost = sil_sum_cells(row->lost, (size_t)work->lattice->width);
    tally->outflow += leaving * tally->survival;
    tally->decayed += leaving * (1 - tally->survival);
    if (row->factor < 1) {
        tally->decayed += lost;
    } else {
        tally->flushed += work->stage->completes ? lost : lost / 2;
    }
    if (work->stage->completes) {
        sil_age_tally(tally, step);
    }
}

static void update_row(const band *work, ptrdiff_t z) {
    const sil_flux_stage *const stage = work->stage;
    const ptrdiff_t width = work->lattice->width;
    const cell_row row = {
        .own = stage->from + z * width,
        .along_x = work->fluxes_x,
        .below = work->below,
        .above = work->above,
        .result = stage->to + z * width,
        .lost = work->rises_x, // The fluxes are found, so these are not needed any more.
        .factor = stage->completes ? stage->step->factor : 1,
    };
    if (stage->completes && stage->step->limited) {
        update_cells(row, true, width);
    } else {
        update_cells(row, false, width);
    }
    if (stage->step->tallies != NULL) {
        tally_row(work, &row, z);
    }
}

static void run_stage(const sil_flux_stage *stage, ptrdiff_t first, ptrdiff_t end, double *rows) {
    const ptrdiff_t room = sil_flux_row_room(stage->step->lattice.width);
    band work = {.stage = stage, .lattice = &stage->step->lattice, .zeros = rows};
    double **const others[SIL_FLUX_ROWS - 1] = {
        &work.cells,      &work.diffusion,  &work.rises_x, &work.fluxes_x, &work.rises_z[0],
        &work.rises_z[1], &work.rises_z[2], &work.below,   &work.above,
    };
    for (ptrdiff_t i = 1; i < SIL_FLUX_ROWS; i++) {
        *others[i - 1] = rows + i * room;
    }
    push_rises_z(&work, first - 1);
    push_rises_z(&work, first);
    push_fluxes_z(&work, first);
    for (ptrdiff_t z = first; z < end; z++) {
        push_fluxes_z(&work, z + 1);
        find_fluxes_x(&work, z);
        update_row(&work, z);
    }
}

const sil_flux_kernels SIL_KERNEL(sil_flux) = {.min_width = WD_LANES, .run_stage = run_stage};
