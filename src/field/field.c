#include "sillage/field.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

static void fill_cells(sil_field *field, const double *initial) {
    const uint8_t *const solid = field->def.solid;
    for (size_t i = 0; i < sil_cell_count(&field->def); i++) {
        // fabs turns -0 into 0, which a snapshot requires.
        field->grid.sweep.cells[i] = solid != NULL && solid[i] != 0 ? 0 : fabs(initial[i]);
    }
    if (field->def.keeps_ledger) {
        sil_add_to_ledger(field, SIL_INITIAL, sil_field_get_mass(field));
    }
}

sil_field *sil_create_settled_field(const sil_field_def *def, const uint8_t *settled,
                                    sil_error *error) {
    if (!sil_validate_field_def(def, error)) {
        return NULL;
    }
    sil_field *const field = sil_allocate(&def->host, 1, sizeof *field);
    if (field != NULL) {
        *field = (sil_field){.def.host = def->host};
    }
    if (field == NULL || !sil_allocate_grid(&field->grid, def)) {
        sil_destroy_field(field);
        sil_set_error_as(error, SIL_ERROR_MEMORY,
                         "out of memory for a field of %" PRId32 " by %" PRId32 " cells",
                         def->width, def->height);
        return NULL;
    }
    if (!sil_needs_terrain(def)) {
        sil_adopt_field_def(field, def);
    } else if (!sil_rebuild_terrain(field, def, settled, error)) {
        sil_destroy_field(field);
        return NULL;
    }
    if (def->initial != NULL) {
        fill_cells(field, def->initial);
    }
    return field;
}

sil_field *sil_create_field(const sil_field_def *def, sil_error *error) {
    return sil_create_settled_field(def, NULL, error);
}

void sil_destroy_field(sil_field *field) {
    if (field != NULL) {
        sil_destroy_terrain(field->terrain, &field->def.host);
        sil_release_grid(&field->grid, &field->def.host);
        sil_release(&field->def.host, field);
    }
}

void sil_field_step(sil_field *field) {
    // The two kernels round differently, so the choice follows the settings and not their history.
    const bool by_faces = field->terrain != NULL && sil_needs_terrain(&field->def);
    const sil_losses losses = sil_transport_grid(&field->grid, &field->plan,
                                                 by_faces ? field->terrain : NULL, &field->def);
    sil_add_to_ledger(field, SIL_DECAYED, losses.decayed);
    sil_add_to_ledger(field, SIL_OUTFLOW, losses.outflow);
    sil_set_steps_done(field, field->def.steps_done + 1);
}

bool sil_field_contains(const sil_field *field, double x, double z) {
    return sil_grid_contains(&field->def, x, z);
}

size_t sil_field_get_index(const sil_field *field, double x, double z) {
    return sil_index_at(&field->def, x, z);
}

const uint8_t *sil_field_get_solid(const sil_field *field) {
    return field->def.solid;
}

bool sil_field_is_solid(const sil_field *field, double x, double z) {
    return field->def.solid != NULL && field->def.solid[sil_index_at(&field->def, x, z)] != 0;
}

sil_ledger sil_field_get_ledger(const sil_field *field) {
    return (sil_ledger){
        .initial = field->accounts[SIL_INITIAL].sum,
        .deposited = field->accounts[SIL_DEPOSITED].sum,
        .decayed = field->accounts[SIL_DECAYED].sum,
        .outflow = field->accounts[SIL_OUTFLOW].sum,
        .removed = field->accounts[SIL_REMOVED].sum,
        .mass = sil_field_get_mass(field),
    };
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
    const float x = (float)sil_half_extent(field->def.width, field->def.spacing);
    const float z = (float)sil_half_extent(field->def.height, field->def.spacing);
    return (sil_bounds){.min = {-x, -z}, .max = {x, z}};
}
