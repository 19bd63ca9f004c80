#include "field/diffusion.h"

#include <float.h>
#include <math.h>

#include "field/faces_kernel.h"
#include "field/flow.h"
#include "field/settings.h"

// In the form that the flux kernel uses, which cannot overflow.
static inline double harmonic_mean(double a, double b) {
    if (a == b) {
        return a;
    }
    const double mean = a / 2 + b / 2;
    return (a < b ? a : b) * ((a < b ? b : a) / (mean > DBL_MIN ? mean : DBL_MIN));
}

// A row of the grid, and what lies round it. Beyond an edge that does not wrap, a cell stands for
// its own neighbour.
typedef struct grid_row {
    const double *cells, *below, *above;
    double before, after;
    ptrdiff_t width;
} grid_row;

static grid_row row_of(const sil_field_def *def, ptrdiff_t z) {
    const sil_lattice lattice = sil_lattice_of(def);
    const ptrdiff_t last = lattice.width - 1;
    const double *const grid = def->diffusion_grid;
    const double *const cells = grid + z * lattice.width;
    const ptrdiff_t below = sil_neighbour_of(&lattice, 0, z, SIL_BOTTOM);
    const ptrdiff_t above = sil_neighbour_of(&lattice, 0, z, SIL_TOP);
    const bool wraps = def->edges.left == SIL_EDGE_WRAP;
    return (grid_row){
        .cells = cells,
        .below = below >= 0 ? grid + below : cells,
        .above = above >= 0 ? grid + above : cells,
        .before = cells[wraps ? last : 0],
        .after = cells[wraps ? 0 : last],
        .width = lattice.width,
    };
}

static inline double diffusion_through(const grid_row *row, ptrdiff_t x, sil_side side) {
    const double other = side == SIL_LEFT    ? (x > 0 ? row->cells[x - 1] : row->before)
                         : side == SIL_RIGHT ? (x + 1 < row->width ? row->cells[x + 1] : row->after)
                         : side == SIL_TOP   ? row->above[x]
                                             : row->below[x];
    return harmonic_mean(row->cells[x], other);
}

static inline double speed_through(const sil_field_def *def, const sil_terrain *terrain,
                                   sil_wind uniform, int32_t x, int32_t z, sil_side side) {
    return terrain != NULL
               ? sil_face_speed(terrain, uniform, sil_face_of(&terrain->lattice, x, z, side))
               : (side <= SIL_RIGHT ? uniform.x : uniform.z) + sil_pattern_at(def, x, z, side);
}

double sil_grid_substeps(const sil_field_def *def, const sil_terrain *terrain, sil_wind uniform) {
    const bool is_uniform = def->flow.type == SIL_FLOW_NONE && !def->flow.around_walls;
    // Of the fastest cell so far. A cell with no more of either sum needs no divisions.
    struct {
        double diffusions, speeds, rate;
    } top = {0, 0, 0};
    for (int32_t z = 0; z < def->height; z++) {
        const grid_row row = row_of(def, z);
        double left = diffusion_through(&row, 0, SIL_LEFT);
        for (int32_t x = 0; x < def->width; x++) {
            const double right = diffusion_through(&row, x, SIL_RIGHT);
            const double diffusions = (left + right) + (diffusion_through(&row, x, SIL_BOTTOM) +
                                                        diffusion_through(&row, x, SIL_TOP));
            const double speeds =
                is_uniform
                    ? fabs(uniform.x) + fabs(uniform.z)
                    : sil_outward_speed(speed_through(def, terrain, uniform, x, z, SIL_LEFT),
                                        speed_through(def, terrain, uniform, x, z, SIL_RIGHT),
                                        speed_through(def, terrain, uniform, x, z, SIL_BOTTOM),
                                        speed_through(def, terrain, uniform, x, z, SIL_TOP));
            if ((diffusions > top.diffusions || speeds > top.speeds) &&
                sil_drain_rate(def, diffusions, speeds) > top.rate) {
                top.diffusions = diffusions;
                top.speeds = speeds;
                top.rate = sil_drain_rate(def, diffusions, speeds);
            }
            left = right;
        }
    }
    return sil_substeps_at_rate(def, top.rate);
}

double sil_most_grid_substeps(const sil_field_def *def, const sil_terrain *terrain) {
    sil_wind winds[SIL_MAX_WIND_KEYS];
    const int wind_count = sil_extreme_winds(def, winds);
    double most = 1;
    for (size_t i = 0; i < sil_species_count(def); i++) {
        const sil_field_def alone = sil_species_def(def, i);
        for (int key = 0; alone.diffusion_grid != NULL && key < wind_count; key++) {
            most = sil_more_substeps(most, sil_grid_substeps(&alone, terrain, winds[key]));
        }
    }
    return most;
}

static inline double higher_peclet(double top, const sil_field_def *def, const sil_terrain *terrain,
                                   const grid_row *row, int32_t x, int32_t z, sil_side side) {
    const ptrdiff_t face = sil_face_of(&terrain->lattice, x, z, side);
    const double carried = fabs(sil_face_speed(terrain, terrain->uniform, face)) * def->spacing;
    const double diffusion = diffusion_through(row, x, side);
    if (carried > top * diffusion && terrain->shares[face] < SIL_BLOCKED) {
        return diffusion > 0 ? carried / diffusion : HUGE_VAL;
    }
    return top;
}

double sil_top_grid_peclet(const sil_field_def *def, const sil_terrain *terrain) {
    double top = 0;
    for (int32_t z = 0; z < def->height; z++) {
        const grid_row row = row_of(def, z);
        for (int32_t x = 0; x < def->width; x++) {
            top = higher_peclet(top, def, terrain, &row, x, z, SIL_LEFT);
            top = higher_peclet(top, def, terrain, &row, x, z, SIL_BOTTOM);
            if (z + 1 == def->height) {
                top = higher_peclet(top, def, terrain, &row, x, z, SIL_TOP);
            }
        }
        top = higher_peclet(top, def, terrain, &row, def->width - 1, z, SIL_RIGHT);
    }
    return top;
}
