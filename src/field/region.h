// World positions and shapes as cells.
#ifndef SIL_FIELD_REGION_H
#define SIL_FIELD_REGION_H

#include "sillage/field.h"

// Columns and rows, both ends included.
typedef struct sil_cell_box {
    int32_t left, bottom, right, top;
} sil_cell_box;

static inline double sil_half_extent(int32_t cells, double spacing) {
    return cells * spacing / 2;
}

// Rounding decides the cells' edges, so this must not be simplified to a division by the spacing.
static inline int32_t sil_cell_along(double position, int32_t cells, double spacing) {
    const double half = sil_half_extent(cells, spacing);
    const double cell = (position + half) / (2 * half) * cells;
    return cell >= cells ? cells - 1 : cell > 0 ? (int32_t)cell : 0;
}

// The world position of the face before cell `index`. `index + 0.5` gives the cell's centre.
static inline double sil_position_along(double index, int32_t cells, double spacing) {
    return (index - cells / 2.0) * spacing;
}

size_t sil_index_at(const sil_field_def *def, double x, double z);

bool sil_grid_contains(const sil_field_def *def, double x, double z);

// A box that holds all of the region's cells. Never empty.
sil_cell_box sil_region_box(const sil_field_def *def, const sil_region *region);

bool sil_region_holds(const sil_field_def *def, const sil_region *region, int32_t column,
                      int32_t row);

// Whether `def`'s walls or mask make the cell at world (x, z) solid.
bool sil_def_is_solid(const sil_field_def *def, double x, double z);

#endif
