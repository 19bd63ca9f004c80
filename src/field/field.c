#include "sillage/field.h"

#include <stdio.h>

#include "core/error.h"
#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

sil_field *sil_create_settled_field(const sil_field_def *def, const uint8_t *settled,
                                    sil_error *error) {
    if (!sil_validate_field_def(def, error)) {
        return NULL;
    }
    sil_field *const field = sil_allocate(&def->host, 1, sizeof *field);
    if (field != NULL) {
        *field = (sil_field){.def.host = def->host};
    }
    if (!sil_create_chemistry(field, def, error)) {
        sil_destroy_field(field);
        return NULL;
    }
    if (!sil_needs_terrain(def) && !sil_needs_flux_solver(def)) {
        sil_adopt_field_def(field, def);
    } else if (!sil_rebuild_terrain(field, def, settled, error) ||
               (sil_needs_flux_solver(def) && !sil_require_flux_solver(field, error))) {
        sil_destroy_field(field);
        return NULL;
    }
    for (size_t i = 0; i < sil_species_count(def); i++) {
        sil_fill_species(field, i, sil_species_def(def, i).initial);
    }
    return field;
}

sil_field *sil_create_field(const sil_field_def *def, sil_error *error) {
    return sil_create_settled_field(def, NULL, error);
}

void sil_destroy_field(sil_field *field) {
    if (field != NULL) {
        sil_destroy_terrain(field->terrain, &field->def.host);
        sil_destroy_states(field->states, sil_species_count(&field->def), &field->def.host);
        sil_release_flux_solver(&field->flux, &field->def.host);
        sil_release(&field->def.host, field->species);
        sil_release(&field->def.host, field->diffusion_grid);
        sil_release(&field->def.host, field->reactor);
        sil_release(&field->def.host, field);
    }
}

static sil_losses run_transport(sil_field *field, size_t species) {
    sil_species_state *const state = &field->states[species];
    if (field->flux.spare != NULL) {
        const sil_field_def alone = sil_species_def(&field->def, species);
        if (sil_uses_flux_solver(&alone)) {
            const sil_terrain view = sil_terrain_with_set(field->terrain, state->share_set);
            return sil_transport_by_fluxes(&state->grid, &state->plan, &view, &field->flux, &alone);
        }
    }
    // The kernels round differently, so the choice follows the settings and not their history.
    if (field->terrain != NULL && sil_needs_terrain(&field->def)) {
        const sil_terrain view = sil_terrain_with_set(field->terrain, state->share_set);
        return sil_transport_grid(&state->grid, &state->plan, &view, &field->def);
    }
    return sil_transport_grid(&state->grid, &state->plan, NULL, &field->def);
}

static void transport_species(sil_field *field, size_t species) {
    const sil_losses losses = run_transport(field, species);
    sil_add_to_ledger(field, species, SIL_DECAYED, losses.decayed);
    sil_add_to_ledger(field, species, SIL_OUTFLOW, losses.outflow);
}

static void react(sil_field *field) {
    double *cells[SIL_MAX_SPECIES] = {NULL};
    double made[SIL_MAX_SPECIES];
    for (size_t i = 0; i < sil_species_count(&field->def); i++) {
        cells[i] = field->states[i].grid.sweep.cells;
    }
    field->stop = sil_react(field->reactor, &field->def, cells, made);
    for (size_t i = 0; i < sil_species_count(&field->def); i++) {
        sil_add_to_ledger(field, i, SIL_REACTED, made[i]);
    }
}

void sil_field_step(sil_field *field) {
    if (field->stop.cause == SIL_NOT_STOPPED) {
        for (size_t i = 0; i < sil_species_count(&field->def); i++) {
            transport_species(field, i);
        }
        if (field->reactor != NULL) {
            react(field);
        }
    }
    sil_set_steps_done(field, field->def.steps_done + 1);
}

bool sil_field_has_stopped(const sil_field *field, sil_error *why) {
    if (field->stop.cause != SIL_NOT_STOPPED) {
        sil_explain_stop(&field->stop, &field->def, why);
    }
    return field->stop.cause != SIL_NOT_STOPPED;
}

bool sil_expect_species(const sil_field *field, size_t species, const char *caller) {
    if (species < sil_species_count(&field->def)) {
        return true;
    }
    char message[SIL_ERROR_CAPACITY];
    snprintf(message, sizeof message, "%s: the species must be below the field's count of them",
             caller);
    sil_report_misuse(&field->def.host, message);
    return false;
}

size_t sil_field_get_species_count(const sil_field *field) {
    return sil_species_count(&field->def);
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

sil_ledger sil_field_get_species_ledger(const sil_field *field, size_t species) {
    if (!sil_expect_species(field, species, __func__)) {
        return (sil_ledger){0};
    }
    const sil_total *const accounts = field->states[species].accounts;
    return (sil_ledger){
        .initial = accounts[SIL_INITIAL].sum,
        .deposited = accounts[SIL_DEPOSITED].sum,
        .decayed = accounts[SIL_DECAYED].sum,
        .outflow = accounts[SIL_OUTFLOW].sum,
        .removed = accounts[SIL_REMOVED].sum,
        .mass = sil_field_get_species_mass(field, species),
        .reacted = accounts[SIL_REACTED].sum,
    };
}

sil_ledger sil_field_get_ledger(const sil_field *field) {
    return sil_field_get_species_ledger(field, 0);
}

sil_field_def sil_field_get_def(const sil_field *field) {
    return field->def;
}

const double *sil_field_get_species_cells(const sil_field *field, size_t species) {
    return sil_expect_species(field, species, __func__) ? field->states[species].grid.sweep.cells
                                                        : NULL;
}

const double *sil_field_get_cells(const sil_field *field) {
    return field->states[0].grid.sweep.cells;
}

double sil_field_get_species_mass(const sil_field *field, size_t species) {
    return sil_expect_species(field, species, __func__)
               ? sil_grid_mass(&field->states[species].grid)
               : 0;
}

double sil_field_get_mass(const sil_field *field) {
    return sil_field_get_species_mass(field, 0);
}

int32_t sil_field_get_substeps(const sil_field *field) {
    int32_t most = 1;
    for (size_t i = 0; i < sil_species_count(&field->def); i++) {
        most = field->states[i].plan.substeps > most ? field->states[i].plan.substeps : most;
    }
    return most;
}

sil_bounds sil_field_get_bounds(const sil_field *field) {
    const float x = (float)sil_half_extent(field->def.width, field->def.spacing);
    const float z = (float)sil_half_extent(field->def.height, field->def.spacing);
    return (sil_bounds){.min = {-x, -z}, .max = {x, z}};
}
