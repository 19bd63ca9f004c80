#include "field/region.h"

#include <math.h>

size_t sil_index_at(const sil_field_def *def, double x, double z) {
    return (size_t)sil_cell_along(z, def->height, def->spacing) * (size_t)def->width +
           (size_t)sil_cell_along(x, def->width, def->spacing);
}

bool sil_grid_contains(const sil_field_def *def, double x, double z) {
    return fabs(x) <= sil_half_extent(def->width, def->spacing) &&
           fabs(z) <= sil_half_extent(def->height, def->spacing);
}

sil_cell_box sil_region_box(const sil_field_def *def, const sil_region *region) {
    const double reach = region->type == SIL_REGION_RECT ? 0 : region->radius;
    const double x1 = region->type == SIL_REGION_DISC ? region->x0 : region->x1;
    const double z1 = region->type == SIL_REGION_DISC ? region->z0 : region->z1;
    return (sil_cell_box){
        .left = sil_cell_along(fmin(region->x0, x1) - reach, def->width, def->spacing),
        .bottom = sil_cell_along(fmin(region->z0, z1) - reach, def->height, def->spacing),
        .right = sil_cell_along(fmax(region->x0, x1) + reach, def->width, def->spacing),
        .top = sil_cell_along(fmax(region->z0, z1) + reach, def->height, def->spacing),
    };
}

static bool lies_between(double value, double a, double b) {
    return (a <= value && value <= b) || (b <= value && value <= a);
}

bool sil_region_holds(const sil_field_def *def, const sil_region *region, int32_t column,
                      int32_t row) {
    const double x = sil_position_along(column + 0.5, def->width, def->spacing);
    const double z = sil_position_along(row + 0.5, def->height, def->spacing);
    if (region->type == SIL_REGION_RECT) {
        return lies_between(x, region->x0, region->x1) && lies_between(z, region->z0, region->z1);
    }
    double dx = x - region->x0;
    double dz = z - region->z0;
    if (region->type == SIL_REGION_STROKE) {
        const double run = region->x1 - region->x0;
        const double rise = region->z1 - region->z0;
        const double length_squared = run * run + rise * rise;
        const double along = dx * run + dz * rise;
        const double share = along <= 0 ? 0 : along >= length_squared ? 1 : along / length_squared;
        dx -= share * run;
        dz -= share * rise;
    }
    return dx * dx + dz * dz <= region->radius * region->radius;
}

bool sil_def_is_solid(const sil_field_def *def, double x, double z) {
    const int32_t column = sil_cell_along(x, def->width, def->spacing);
    const int32_t row = sil_cell_along(z, def->height, def->spacing);
    bool solid = def->solid != NULL && def->solid[sil_index_at(def, x, z)] != 0;
    for (size_t i = 0; i < def->wall_count && !solid; i++) {
        solid = sil_region_holds(def, &def->walls[i], column, row);
    }
    return solid;
}
