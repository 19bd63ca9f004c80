// A flux runs from a face's lower cell to its upper one. A face's "rise" is the upper cell less the
// lower, and 0 at a wall or at an edge that does not wrap.
#include "field/flux_kernel.h"

#include <float.h>
#include <string.h>

#include "core/host.h"
#include "core/wide.h"
#include "field/mass.h"

// The last vector of a row may overlap the one before, so no loop writes what it reads.
SIL_INLINE ptrdiff_t next_vector(ptrdiff_t x, ptrdiff_t count) {
    const ptrdiff_t last = count - WD_LANES;
    return x + WD_LANES <= last ? x + WD_LANES : x < last ? last : count;
}

SIL_INLINE wd unless_blocked(wd share, wd value) {
    return wd_keep(wd_lt(share, wd_set(SIL_BLOCKED)), value);
}

SIL_INLINE wd load_shares(const double *shares) {
    return unless_blocked(wd_load(shares), wd_load(shares));
}

// What the fluxes through a cell's lower and upper face add to it.
SIL_INLINE wd gain_at(const double *lower, const double *upper, ptrdiff_t x) {
    return wd_sub(wd_load(lower + x), wd_load(upper + x));
}

// One of the job's rows to work in. It has room for a value before the first.
static double *work_row(const sil_flux_job *job, ptrdiff_t index) {
    return job->rows + index * sil_flux_row_room(job->step->lattice.width) + WD_MAX_LANES;
}

// Sets the value beyond each end of a row. Without a wrap that is 0, or the end's own value.
static void set_ends(const sil_lattice *lattice, bool mirrors, double *row) {
    const bool wraps = lattice->edges.left == SIL_EDGE_WRAP;
    const ptrdiff_t last = lattice->width - 1;
    row[-1] = wraps ? row[last] : mirrors ? row[0] : 0;
    row[last + 1] = wraps ? row[0] : mirrors ? row[last] : 0;
}

static void pad_row(const sil_lattice *lattice, bool mirrors, const double *row, double *padded) {
    memcpy(padded, row, (size_t)lattice->width * sizeof *row);
    set_ends(lattice, mirrors, padded);
}

// Row z, which may be up to two rows beyond an edge, as a row of the grid. -1 if there is none.
static ptrdiff_t wrapped_row(const sil_lattice *lattice, ptrdiff_t z) {
    if (z >= 0 && z < lattice->height) {
        return z;
    }
    return lattice->edges.top == SIL_EDGE_WRAP ? (z + 2 * lattice->height) % lattice->height : -1;
}

static const double *shares_of(const sil_flux_job *job, ptrdiff_t z, sil_side side) {
    return job->step->shares + sil_face_of(&job->step->lattice, 0, z, side);
}

static double outflow_along_x(const sil_lattice *lattice, const double *fluxes) {
    return fluxes[lattice->width] - fluxes[0]; // Across a seam, the two are the same.
}

static double outflow_along_z(const sil_lattice *lattice, ptrdiff_t z, const double *below,
                              const double *above) {
    const size_t width = (size_t)lattice->width;
    const bool down = lattice->edges.bottom == SIL_EDGE_OPEN && z == 0;
    const bool up = lattice->edges.top == SIL_EDGE_OPEN && z == lattice->height - 1;
    return (up ? sil_sum_cells(above, width) : 0) - (down ? sil_sum_cells(below, width) : 0);
}

// Where a row's new values go.
typedef struct row_result {
    double *cells;
    double *lost; // To decay, or as a tiny value.
    double factor;
} row_result;

static row_result result_of(const sil_flux_job *job, ptrdiff_t z, double *lost) {
    return (row_result){job->to + z * job->step->lattice.width, lost,
                        job->completes ? job->step->factor : 1};
}

SIL_INLINE void store_cells(const row_result *result, ptrdiff_t x, wd moved) {
    const wd value = wd_mul(moved, wd_set(result->factor));
    const wd kept = wd_keep(wd_lt(wd_set(SIL_SMALLEST_VALUE), value), value);
    wd_store(result->cells + x, kept);
    wd_store(result->lost + x, wd_sub(moved, kept));
}

static void tally_row(const sil_flux_job *job, ptrdiff_t z, row_result result, double leaving) {
    sil_row_tally *const tally = &job->step->tallies[z];
    const double lost = sil_sum_cells(result.lost, (size_t)job->step->lattice.width);
    tally->outflow += leaving * tally->survival;
    tally->decayed += leaving * (1 - tally->survival);
    *(result.factor < 1 ? &tally->decayed : &tally->flushed) += lost;
    if (job->completes) {
        sil_age_tally(tally, job->step);
    }
}

// Diffusion, with or without upwind advection.

// Arranged so that it cannot overflow, and gives exactly a for two equal values.
SIL_INLINE wd harmonic_mean(wd a, wd b) {
    const wd mean = wd_add(wd_mul(a, wd_set(0.5)), wd_mul(b, wd_set(0.5)));
    return wd_mul(wd_min(a, b), wd_div(wd_max(a, b), wd_max(mean, wd_set(DBL_MIN))));
}

// The cells on one side of a row of faces.
typedef struct diffusing_row {
    const double *cells, *diffusion;
} diffusing_row;

SIL_INLINE void find_fluxes(const sil_substep *step, bool blows, const double *shares,
                            diffusing_row lower, diffusing_row upper, ptrdiff_t count,
                            double *fluxes) {
    const bool varies = step->diffusion != NULL;
    const wd scale = wd_set(varies ? step->share_per_diffusion : step->diffused);
    for (ptrdiff_t x = 0; x < count; x = next_vector(x, count)) {
        const wd share = wd_load(shares + x);
        const wd a = wd_load(lower.cells + x);
        const wd b = wd_load(upper.cells + x);
        wd diffused = scale;
        if (varies) {
            diffused = wd_mul(
                scale, harmonic_mean(wd_load(lower.diffusion + x), wd_load(upper.diffusion + x)));
            diffused = wd_keep(wd_lt(wd_set(SIL_SMALLEST_SHARE), diffused), diffused);
        }
        wd flux = wd_mul(diffused, wd_sub(a, b));
        if (blows) {
            flux = wd_add(flux, wd_mul(share, wd_select_negative(share, b, a)));
        }
        wd_store(fluxes + x, unless_blocked(share, flux));
    }
}

// Nothing diffuses through an open edge. In a wind that is because the diffusion beyond it is 0,
// and without one because the cell beyond it mirrors the cell inside.
static diffusing_row diffusing_row_of(const sil_flux_job *job, bool blows, ptrdiff_t z) {
    const sil_lattice *const lattice = &job->step->lattice;
    const double *const zeros = work_row(job, 0);
    const ptrdiff_t row = wrapped_row(lattice, z);
    if (row < 0) {
        return (diffusing_row){blows ? zeros : job->from + (z < 0 ? 0 : z - 1) * lattice->width,
                               zeros};
    }
    const double *const grid = job->step->diffusion;
    return (diffusing_row){job->from + row * lattice->width,
                           grid != NULL ? grid + row * lattice->width : zeros};
}

SIL_INLINE void run_diffusion(const sil_flux_job *job, bool blows) {
    const sil_substep *const step = job->step;
    const sil_lattice *const lattice = &step->lattice;
    const ptrdiff_t width = lattice->width;
    double *const cells = work_row(job, 1);
    double *const diffusion = work_row(job, 2);
    double *const along_x = work_row(job, 3);
    for (ptrdiff_t z = job->first - 1; z < job->end; z++) {
        const double *const below = work_row(job, 4 + (z + 2) % 2);
        double *const above = work_row(job, 4 + (z + 1) % 2);
        const diffusing_row own = diffusing_row_of(job, blows, z);
        find_fluxes(step, blows, shares_of(job, z + 1, SIL_BOTTOM), own,
                    diffusing_row_of(job, blows, z + 1), width, above);
        if (z < job->first) {
            continue;
        }
        pad_row(lattice, !blows, own.cells, cells);
        if (step->diffusion != NULL) {
            pad_row(lattice, false, own.diffusion, diffusion);
        }
        find_fluxes(step, blows, shares_of(job, z, SIL_LEFT),
                    (diffusing_row){cells - 1, diffusion - 1}, (diffusing_row){cells, diffusion},
                    width + 1, along_x);
        const row_result result = result_of(job, z, cells);
        for (ptrdiff_t x = 0; x < width; x = next_vector(x, width)) {
            const wd gain = wd_add(gain_at(along_x, along_x + 1, x), gain_at(below, above, x));
            store_cells(&result, x, wd_add(wd_load(own.cells + x), gain));
        }
        if (step->tallies != NULL) {
            tally_row(job, z, result,
                      outflow_along_x(lattice, along_x) +
                          outflow_along_z(lattice, z, below, above));
        }
    }
}

static void run_upwind(const sil_flux_job *job) {
    run_diffusion(job, true);
}

static void run_diffuse(const sil_flux_job *job) {
    run_diffusion(job, false);
}

// Limited advection is the mean of a sweep along x and then z, and one along z and then x. A first
// sweep leaves a cell with more or less air, its "volume", so the second carries the cell's mass
// divided by that. A cell's "room" is the air that stays in it during a sweep.

// The cells on one side of a row of faces, and the rises of their far faces.
typedef struct swept_row {
    const double *values, *room, *rises;
} swept_row;

// Leonard's QUICKEST flux with his universal limiter. What it adds to the upwind flux takes neither
// the air that leaves past the cell ahead, nor the air that stays past the cell behind.
static void find_limited_fluxes(const double *shares, swept_row lower, const double *rises,
                                swept_row upper, ptrdiff_t count, double *fluxes) {
    const wd one = wd_set(1);
    for (ptrdiff_t x = 0; x < count; x = next_vector(x, count)) {
        const wd share = load_shares(shares + x);
        const wd size = wd_max(share, wd_sub(wd_set(0), share));
        const wd donor =
            wd_select_negative(share, wd_load(upper.values + x), wd_load(lower.values + x));
        const wd room = wd_select_negative(share, wd_load(upper.room + x), wd_load(lower.room + x));
        const wd behind =
            wd_select_negative(share, wd_load(upper.rises + x), wd_load(lower.rises + x));
        const wd across = wd_load(rises + x);
        const wd weight = wd_mul(wd_mul(size, wd_set(1.0 / 6)), wd_sub(one, size));
        const wd smooth = wd_add(wd_mul(wd_mul(weight, wd_add(one, size)), behind),
                                 wd_mul(wd_mul(weight, wd_sub(wd_set(2), size)), across));
        const wd staying = wd_mul(room, behind);
        const wd leaving = wd_mul(size, across);
        const wd low = wd_min(wd_min(staying, leaving), smooth);
        const wd high = wd_max(wd_max(staying, leaving), smooth);
        wd_store(fluxes + x, wd_add(wd_mul(share, donor), wd_max(low, wd_min(high, wd_set(0)))));
    }
}

static void find_rises(const double *shares, const double *lower, const double *upper,
                       ptrdiff_t count, double *rises) {
    for (ptrdiff_t x = 0; x < count; x = next_vector(x, count)) {
        wd_store(rises + x, unless_blocked(wd_load(shares + x), gain_at(upper, lower, x)));
    }
}

// A row, as one of the two sweeps along z sees it. The faces are those under it.
typedef struct column_part {
    const double *values;
    double *room, *rises, *fluxes;
} column_part;

typedef struct limited_row {
    column_part first, second;
    double *mass, *values; // After the first sweep along x.
    double outflow;        // In that sweep.
    double *volume;        // After the first sweep along z.
    double *room;          // For the second sweep along x.
} limited_row;

typedef struct limited_band {
    const sil_flux_job *job;
    const sil_lattice *lattice;
    double *values, *room, *rises, *fluxes; // Of a sweep along x.
    double *mass, *volume;
    limited_row rows[3];
} limited_band;

// Finds the band's `fluxes` from its `values`.
static void sweep_along_x(const limited_band *band, ptrdiff_t z, double *room) {
    const ptrdiff_t width = band->lattice->width;
    const double *const shares = shares_of(band->job, z, SIL_LEFT);
    const double *const values = band->values;
    double *const rises = band->rises;
    set_ends(band->lattice, false, band->values);
    set_ends(band->lattice, false, room);
    find_rises(shares, values - 1, values, width + 1, rises);
    if (band->lattice->edges.left == SIL_EDGE_WRAP) {
        rises[-1] = rises[width - 1];
        rises[width + 1] = rises[1];
    } else {
        rises[-1] = rises[0] = rises[width] = rises[width + 1] = 0;
    }
    find_limited_fluxes(shares, (swept_row){values - 1, room - 1, rises - 1}, rises,
                        (swept_row){values, room, rises + 1}, width + 1, band->fluxes);
}

SIL_INLINE wd outward_share(wd lower, wd upper) {
    return wd_sub(wd_max(upper, wd_set(0)), wd_min(lower, wd_set(0)));
}

// Finds the volumes and rooms of row z, and does its first sweep along x.
static void start_row(const limited_band *band, ptrdiff_t z, limited_row *row) {
    const ptrdiff_t width = band->lattice->width;
    const double *const along_x = shares_of(band->job, z, SIL_LEFT);
    const double *const along_z = shares_of(band->job, z, SIL_BOTTOM);
    const double *const cells = band->job->from + z * width;
    const limited_band in = *band; // Copies, so that the compiler keeps them in registers.
    const limited_row to = *row;
    const wd one = wd_set(1);
    for (ptrdiff_t x = 0; x < width; x = next_vector(x, width)) {
        const wd left = load_shares(along_x + x);
        const wd right = load_shares(along_x + x + 1);
        const wd bottom = load_shares(along_z + x);
        const wd top = load_shares(along_z + x + width);
        const wd volume_x = wd_add(one, wd_sub(left, right));
        const wd volume_z = wd_add(one, wd_sub(bottom, top));
        wd_store(in.values + x, wd_load(cells + x));
        wd_store(in.volume + x, volume_x);
        wd_store(to.volume + x, volume_z);
        wd_store(in.room + x, wd_sub(one, outward_share(left, right)));
        wd_store(to.room + x, wd_sub(volume_z, outward_share(left, right)));
        wd_store(to.first.room + x, wd_sub(one, outward_share(bottom, top)));
        wd_store(to.second.room + x, wd_sub(volume_x, outward_share(bottom, top)));
    }
    sweep_along_x(band, z, band->room);
    for (ptrdiff_t x = 0; x < width; x = next_vector(x, width)) {
        const wd mass = wd_add(wd_load(cells + x), gain_at(in.fluxes, in.fluxes + 1, x));
        wd_store(to.mass + x, mass);
        wd_store(to.values + x, wd_div(mass, wd_load(in.volume + x)));
    }
    row->outflow = outflow_along_x(band->lattice, band->fluxes);
    row->first.values = cells;
    row->second.values = row->values;
}

// Takes in row z, as `next`: finds the rises under it, and then the fluxes under the row before.
static void advance_along_z(const limited_band *band, ptrdiff_t z, const column_part *lower,
                            const column_part *upper, const column_part *next) {
    const sil_flux_job *const job = band->job;
    const ptrdiff_t width = band->lattice->width;
    const ptrdiff_t row = wrapped_row(band->lattice, z);
    if (z < job->first - 1 || row < 0 || wrapped_row(band->lattice, z - 1) < 0) {
        memset(next->rises, 0, (size_t)width * sizeof *next->rises);
    } else {
        find_rises(shares_of(job, row, SIL_BOTTOM), upper->values, next->values, width,
                   next->rises);
    }
    if (z > job->first) {
        find_limited_fluxes(shares_of(job, z - 1, SIL_BOTTOM),
                            (swept_row){lower->values, lower->room, lower->rises}, upper->rises,
                            (swept_row){upper->values, upper->room, next->rises}, width,
                            upper->fluxes);
    }
}

static void finish_row(const limited_band *band, ptrdiff_t z, limited_row row, limited_row above) {
    const sil_lattice *const lattice = band->lattice;
    const ptrdiff_t width = lattice->width;
    const limited_band in = *band;
    for (ptrdiff_t x = 0; x < width; x = next_vector(x, width)) {
        const wd mass =
            wd_add(wd_load(row.first.values + x), gain_at(row.first.fluxes, above.first.fluxes, x));
        wd_store(in.mass + x, mass);
        wd_store(in.values + x, wd_div(mass, wd_load(row.volume + x)));
    }
    sweep_along_x(band, z, row.room);
    const row_result result = result_of(band->job, z, band->values);
    for (ptrdiff_t x = 0; x < width; x = next_vector(x, width)) {
        const wd z_then_x = wd_add(wd_load(in.mass + x), gain_at(in.fluxes, in.fluxes + 1, x));
        const wd x_then_z =
            wd_add(wd_load(row.mass + x), gain_at(row.second.fluxes, above.second.fluxes, x));
        store_cells(&result, x,
                    wd_add(wd_mul(z_then_x, wd_set(0.5)), wd_mul(x_then_z, wd_set(0.5))));
    }
    if (band->job->step->tallies != NULL) {
        const double z_then_x = outflow_along_z(lattice, z, row.first.fluxes, above.first.fluxes) +
                                outflow_along_x(lattice, band->fluxes);
        const double x_then_z =
            row.outflow + outflow_along_z(lattice, z, row.second.fluxes, above.second.fluxes);
        tally_row(band->job, z, result, z_then_x / 2 + x_then_z / 2);
    }
}

static limited_band lay_out_band(const sil_flux_job *job) {
    limited_band band = {.job = job, .lattice = &job->step->lattice};
    ptrdiff_t used = 1;
    double **const shared[] = {&band.values, &band.room, &band.rises,
                               &band.fluxes, &band.mass, &band.volume};
    for (size_t i = 0; i < SIL_COUNT_OF(shared); i++) {
        *shared[i] = work_row(job, used++);
    }
    for (limited_row *row = band.rows; row < band.rows + 3; row++) {
        double **const own[] = {&row->first.room,  &row->first.rises,  &row->first.fluxes,
                                &row->second.room, &row->second.rises, &row->second.fluxes,
                                &row->mass,        &row->values,       &row->volume,
                                &row->room};
        _Static_assert(1 + SIL_COUNT_OF(shared) + 3 * SIL_COUNT_OF(own) == SIL_FLUX_ROWS,
                       "each needs a row");
        for (size_t i = 0; i < SIL_COUNT_OF(own); i++) {
            *own[i] = work_row(job, used++);
        }
    }
    return band;
}

// A row's result needs two rows on each side, so the band also starts two beyond each of its ends.
static void run_limited(const sil_flux_job *job) {
    limited_band band = lay_out_band(job);
    for (ptrdiff_t z = job->first - 2; z < job->end + 2; z++) {
        const limited_row *const lower = &band.rows[(z + 4) % 3];
        const limited_row *const upper = &band.rows[(z + 5) % 3];
        limited_row *const next = &band.rows[(z + 6) % 3];
        const ptrdiff_t row = wrapped_row(band.lattice, z);
        if (row >= 0) {
            start_row(&band, row, next);
        } else {
            next->first.values = next->second.values = work_row(job, 0);
        }
        advance_along_z(&band, z, &lower->first, &upper->first, &next->first);
        advance_along_z(&band, z, &lower->second, &upper->second, &next->second);
        if (z >= job->first + 2) {
            finish_row(&band, z - 2, *lower, *upper);
        }
    }
}

const sil_flux_kernels SIL_KERNEL(sil_flux) = {
    .min_width = WD_LANES,
    .upwind = run_upwind,
    .diffuse = run_diffuse,
    .limited = run_limited,
};
