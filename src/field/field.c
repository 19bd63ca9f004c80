#include "sillage/field.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

void sil_adopt_field_def(sil_field *field, const sil_field_def *def) {
    field->def = *def;
    field->def.climate = sil_resolve_climate(&def->climate);
    field->def.initial = NULL;
    field->plan = sil_plan_transport(def);
}

sil_field *sil_create_field(const sil_field_def *def, sil_error *error) {
    if (!sil_validate_field_def(def, error)) {
        return NULL;
    }
    sil_field *const field = sil_allocate(&def->host, 1, sizeof *field);
    if (field == NULL || !sil_allocate_grid(&field->grid, def)) {
        sil_release(&def->host, field);
        sil_set_error(error, "out of memory for a field of %" PRId32 " by %" PRId32 " cells",
                      def->width, def->height);
        return NULL;
    }
    sil_adopt_field_def(field, def);
    if (def->initial != NULL) {
        for (size_t i = 0; i < sil_cell_count(def); i++) {
            field->grid.sweep.cells[i] = fabs(def->initial[i]); // No cell is -0.
        }
    }
    return field;
}

void sil_destroy_field(sil_field *field) {
    if (field != NULL) {
        sil_release_grid(&field->grid, &field->def.host);
        sil_release(&field->def.host, field);
    }
}

void sil_field_step(sil_field *field) {
    sil_transport_grid(&field->grid, &field->plan, &field->def.host);
}

static double half_extent(int32_t cells, double spacing) {
    return cells * spacing / 2;
}

// Rounding decides the cells' edges, so this must not be simplified to a division by the spacing.
static size_t cell_along(double position, int32_t cells, double spacing) {
    const double half = half_extent(cells, spacing);
    const double cell = floor((position + half) / (2 * half) * cells);
    return (size_t)(cell < 0 ? 0 : cell < cells ? cell : cells - 1);
}

double sil_field_deposit(sil_field *field, double x, double z, double amount) {
    const sil_field_def *const def = &field->def;
    if (!isfinite(x) || !isfinite(z) || !sil_check_deposit_amount("amount", amount, NULL)) {
        sil_report_misuse(&def->host, "sil_field_deposit: the position must be finite, and the "
                                      "amount from 0 to SIL_MAX_DEPOSIT");
        return 0;
    }
    const size_t column = cell_along(x, def->width, def->spacing);
    const size_t row = cell_along(z, def->height, def->spacing);
    double *const cell = &field->grid.sweep.cells[row * (size_t)def->width + column];
    const double room = def->capacity - *cell;
    if (room <= 0) {
        return 0;
    }
    if (amount >= room) {
        *cell = def->capacity;
        return room;
    }
    *cell += amount;
    return amount;
}

bool sil_field_contains(const sil_field *field, double x, double z) {
    const sil_field_def *const def = &field->def;
    return fabs(x) <= half_extent(def->width, def->spacing) &&
           fabs(z) <= half_extent(def->height, def->spacing);
}

void sil_field_clear(sil_field *field) {
    memset(field->grid.sweep.cells, 0, sil_cell_count(&field->def) * sizeof(double));
}

bool sil_field_set_climate(sil_field *field, const sil_climate *climate, sil_error *error) {
    sil_field_def def = field->def;
    def.climate = *climate;
    if (!sil_validate_field_def(&def, error)) {
        return false;
    }
    sil_adopt_field_def(field, &def);
    return true;
}

sil_field_def sil_field_get_def(const sil_field *field) {
    return field->def;
}

const double *sil_field_get_cells(const sil_field *field) {
    return field->grid.sweep.cells;
}

double sil_field_get_mass(const sil_field *field) {
    return sil_grid_mass(&field->grid);
}

int32_t sil_field_get_substeps(const sil_field *field) {
    return field->plan.substeps;
}

sil_bounds sil_field_get_bounds(const sil_field *field) {
    const float x = (float)half_extent(field->def.width, field->def.spacing);
    const float z = (float)half_extent(field->def.height, field->def.spacing);
    return (sil_bounds){.min = {-x, -z}, .max = {x, z}};
}
