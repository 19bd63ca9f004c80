// The field's value and gradient between the cells' centres.
#include "core/host.h"
#include "field/state.h"

#include <math.h>

// The two centres around a position along one axis, and the share of the second.
typedef struct span {
    int32_t cells[2];
    double share;
} span;

static span span_at(double position, int32_t count, double spacing) {
    const double index = fmin(fmax(position / spacing + (count - 1) / 2.0, 0), count - 1);
    const int32_t first = (int32_t)index;
    return (span){{first, first + 1 < count ? first + 1 : first}, index - first};
}

// Central, and one-sided at a wall.
static double slope_at(const double *cell, int32_t index, int32_t count, ptrdiff_t stride,
                       double spacing) {
    const int before = index > 0;
    const int after = index + 1 < count;
    if (before + after == 0) {
        return 0;
    }
    return (cell[after * stride] - cell[-before * stride]) / ((before + after) * spacing);
}

sil_field_reading sil_field_read(const sil_field *field, double x, double z) {
    const sil_field_def *const def = &field->def;
    sil_field_reading reading = {0};
    if (isnan(x) || isnan(z)) {
        sil_report_misuse(&def->host, "sil_field_read: the position must not be NaN");
        return reading;
    }
    const span across = span_at(x, def->width, def->spacing);
    const span up = span_at(z, def->height, def->spacing);
    for (int corner = 0; corner < 4; corner++) {
        const int32_t column = across.cells[corner % 2];
        const int32_t row = up.cells[corner / 2];
        const double weight =
            (corner % 2 ? across.share : 1 - across.share) * (corner / 2 ? up.share : 1 - up.share);
        const double *const cell =
            sil_field_get_cells(field) + (ptrdiff_t)row * def->width + column;
        reading.value += weight * *cell;
        reading.gradient_x += weight * slope_at(cell, column, def->width, 1, def->spacing);
        reading.gradient_z += weight * slope_at(cell, row, def->height, def->width, def->spacing);
    }
    return reading;
}
