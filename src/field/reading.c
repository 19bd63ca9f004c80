// The field's value and gradient between the cells' centres.
#include "core/host.h"
#include "field/state.h"

#include <math.h>

// The two centres around a position along one axis, and the share of the second.
typedef struct centre_pair {
    int32_t cells[2];
    double share;
} centre_pair;

static centre_pair centres_around(double position, int32_t count, double spacing, bool wraps) {
    const double beyond = wraps ? 0.5 : 0;
    const double index =
        fmin(fmax(position / spacing + (count - 1) / 2.0, -beyond), count - 1 + beyond);
    if (index < 0) {
        return (centre_pair){{count - 1, 0}, index + 1};
    }
    const int32_t first = (int32_t)index;
    return (centre_pair){{first, first + 1 < count ? first + 1 : wraps ? 0 : first}, index - first};
}

static bool is_free(const sil_field *field, ptrdiff_t cell) {
    return cell >= 0 && (field->def.solid == NULL || field->def.solid[cell] == 0);
}

// Central, and one-sided at a wall.
static double slope_at(const sil_field *field, const double *cells, int32_t column, int32_t row,
                       sil_side lower, sil_side upper) {
    const sil_lattice lattice = sil_lattice_of(&field->def);
    const ptrdiff_t own = row * lattice.width + column;
    const ptrdiff_t before = sil_neighbour_of(&lattice, column, row, lower);
    const ptrdiff_t after = sil_neighbour_of(&lattice, column, row, upper);
    const int steps = is_free(field, before) + is_free(field, after);
    if (steps == 0) {
        return 0;
    }
    return (cells[is_free(field, after) ? after : own] -
            cells[is_free(field, before) ? before : own]) /
           (steps * field->def.spacing);
}

sil_field_reading sil_field_read_species(const sil_field *field, size_t species, double x,
                                         double z) {
    const sil_field_def *const def = &field->def;
    sil_field_reading reading = {0};
    if (!sil_expect_species(field, species, __func__)) {
        return reading;
    }
    const double *const cells = field->states[species].grid.sweep.cells;
    if (isnan(x) || isnan(z)) {
        sil_report_misuse(&def->host, "sil_field_read: the position must not be NaN");
        return reading;
    }
    const centre_pair across =
        centres_around(x, def->width, def->spacing, def->edges.left == SIL_EDGE_WRAP);
    const centre_pair up =
        centres_around(z, def->height, def->spacing, def->edges.top == SIL_EDGE_WRAP);
    if (sil_field_is_solid(field, x, z)) {
        return reading;
    }
    double free_weight = 0;
    bool meets_wall = false;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t column = across.cells[corner % 2];
        const int32_t row = up.cells[corner / 2];
        const double weight =
            (corner % 2 ? across.share : 1 - across.share) * (corner / 2 ? up.share : 1 - up.share);
        const ptrdiff_t cell = (ptrdiff_t)row * def->width + column;
        if (!is_free(field, cell)) {
            meets_wall = true;
            continue;
        }
        free_weight += weight;
        reading.value += weight * cells[cell];
        reading.gradient_x += weight * slope_at(field, cells, column, row, SIL_LEFT, SIL_RIGHT);
        reading.gradient_z += weight * slope_at(field, cells, column, row, SIL_BOTTOM, SIL_TOP);
    }
    if (meets_wall && free_weight > 0) {
        reading.value /= free_weight;
        reading.gradient_x /= free_weight;
        reading.gradient_z /= free_weight;
    }
    return reading;
}

sil_field_reading sil_field_read(const sil_field *field, double x, double z) {
    return sil_field_read_species(field, 0, x, z);
}
