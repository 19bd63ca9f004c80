#include "studio/lab/regrid.h"

#include <math.h>

#include "core/error.h"
#include "studio/lab/setup.h"

bool sil_regrid_shape(sil_field_def *def, int32_t width, sil_error *error) {
    if (def->flow.type == SIL_FLOW_FACES) {
        return SIL_FAIL(error, "This scene's wind is given for each face, so its grid is fixed.");
    }
    const double height = fmax(round((double)def->height * width / def->width), 1);
    if (width < 1 || width * height > SIL_MOST_LAB_CELLS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "The lab takes 1 to %d cells, and not %d × %.0f.", SIL_MOST_LAB_CELLS,
                           width, height);
    }
    def->spacing = def->spacing * def->width / width;
    def->width = width;
    def->height = (int32_t)height;
    return true;
}

// A new cell along one axis, in old cells.
typedef struct cell_span {
    double from, to;
} cell_span;

static cell_span span_of(int32_t cell, int32_t old_count, int32_t new_count) {
    return (cell_span){(double)cell * old_count / new_count, (cell + 1.0) * old_count / new_count};
}

static double overlap(cell_span along, int32_t old) {
    return (fmin(along.to, old + 1.0) - fmax(along.from, old)) / (along.to - along.from);
}

// Whether the larger of the new and the old cell holds the centre of the smaller.
static bool is_matched(cell_span along, int32_t old) {
    const double centre = (along.from + along.to) / 2;
    return (old + 0.5 >= along.from && old + 0.5 < along.to) || (centre >= old && centre < old + 1);
}

static double gather(const sil_field_def *old, cell_span across, cell_span up, uint8_t *solid) {
    double mean = 0;
    *solid = 0;
    for (int32_t z = (int32_t)up.from; z < up.to; z++) {
        for (int32_t x = (int32_t)across.from; x < across.to; x++) {
            const size_t at = (size_t)z * (size_t)old->width + (size_t)x;
            if (old->initial[at] > 0) {
                mean += old->initial[at] * overlap(across, x) * overlap(up, z);
            }
            if (old->solid != NULL && old->solid[at] != 0 && is_matched(across, x) &&
                is_matched(up, z)) {
                *solid = 1;
            }
        }
    }
    return mean;
}

void sil_regrid_cells(const sil_field_def *old, const sil_field_def *next, double *cells,
                      uint8_t *solid) {
    for (int32_t z = 0; z < next->height; z++) {
        for (int32_t x = 0; x < next->width; x++) {
            *cells++ = gather(old, span_of(x, old->width, next->width),
                              span_of(z, old->height, next->height), solid++);
        }
    }
}
