#include "field/diffusion.h"

#include <float.h>
#include <math.h>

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

double sil_face_diffusion(const sil_lattice *lattice, const double *grid, ptrdiff_t x, ptrdiff_t z,
                          sil_side side) {
    const double own = grid[z * lattice->width + x];
    const ptrdiff_t other = sil_neighbour_of(lattice, x, z, side);
    return other < 0 ? own : harmonic_mean(own, grid[other]);
}

static double outward_speed_at(const sil_field_def *def, const sil_terrain *terrain,
                               sil_wind uniform, int32_t x, int32_t z) {
    double speeds[SIL_SIDES];
    for (sil_side side = SIL_LEFT; side < SIL_SIDES; side++) {
        speeds[side] =
            terrain != NULL
                ? sil_face_speed(terrain, uniform, sil_face_of(&terrain->lattice, x, z, side))
                : (side <= SIL_RIGHT ? uniform.x : uniform.z) + sil_pattern_at(def, x, z, side);
    }
    return sil_outward_speed(speeds[SIL_LEFT], speeds[SIL_RIGHT], speeds[SIL_BOTTOM],
                             speeds[SIL_TOP]);
}

double sil_grid_substeps(const sil_field_def *def, const sil_terrain *terrain, sil_wind uniform) {
    const sil_lattice lattice = sil_lattice_of(def);
    const double *const grid = def->diffusion_grid;
    const bool is_uniform = def->flow.type == SIL_FLOW_NONE && !def->flow.around_walls;
    double speed = fabs(uniform.x) + fabs(uniform.z);
    double top = 0;
    for (int32_t z = 0; z < def->height; z++) {
        double left = sil_face_diffusion(&lattice, grid, 0, z, SIL_LEFT);
        for (int32_t x = 0; x < def->width; x++) {
            const double right = sil_face_diffusion(&lattice, grid, x, z, SIL_RIGHT);
            const double along_z = sil_face_diffusion(&lattice, grid, x, z, SIL_BOTTOM) +
                                   sil_face_diffusion(&lattice, grid, x, z, SIL_TOP);
            speed = is_uniform ? speed : outward_speed_at(def, terrain, uniform, x, z);
            const double rate = sil_drain_rate(def, (left + right) + along_z, speed);
            top = rate > top ? rate : top;
            left = right;
        }
    }
    return sil_substeps_at_rate(def, top);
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
