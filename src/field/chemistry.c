// Giving a field its species and reactions, at its creation or later.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

enum { NEW_SPECIES = -1 };

bool sil_copy_grid(const sil_field_def *def, const double *grid, double **copy) {
    *copy = grid != NULL ? sil_allocate(&def->host, sil_cell_count(def), sizeof **copy) : NULL;
    for (size_t i = 0; *copy != NULL && i < sil_cell_count(def); i++) {
        (*copy)[i] = fabs(grid[i]);
    }
    return grid == NULL || *copy != NULL;
}

void sil_destroy_states(sil_species_state *states, size_t count, const sil_host *host) {
    for (size_t i = 0; states != NULL && i < count; i++) {
        sil_release_grid(&states[i].grid, host);
        sil_release(host, states[i].diffusion_grid);
    }
    sil_release(host, states);
}

void sil_fill_species(sil_field *field, size_t species, const double *initial) {
    if (initial == NULL) {
        return;
    }
    const uint8_t *const solid = field->def.solid;
    double *const cells = field->states[species].grid.sweep.cells;
    for (size_t i = 0; i < sil_cell_count(&field->def); i++) {
        // fabs turns -0 into 0, which a snapshot requires.
        cells[i] = solid != NULL && solid[i] != 0 ? 0 : fabs(initial[i]);
    }
    if (field->def.keeps_ledger) {
        sil_add_to_ledger(field, species, SIL_INITIAL, sil_field_get_species_mass(field, species));
    }
}

// The field's species whose cells go to `def`'s species `index`, or NEW_SPECIES.
static int predecessor_of(const sil_field *field, const sil_field_def *def, size_t index) {
    if (field->states == NULL) {
        return NEW_SPECIES;
    }
    if (field->def.species_count == 0 || def->species_count == 0) {
        return index == 0 ? 0 : NEW_SPECIES;
    }
    size_t found = 0;
    return sil_find_species(&field->def, def->species[index].name, &found, NULL) ? (int)found
                                                                                 : NEW_SPECIES;
}

// All that a change allocates. `def` may point into the field, so the copies come first.
typedef struct replacement {
    size_t count;
    sil_species_state *states;
    sil_species *species;
    sil_reactor *reactor;
    double *shares;
} replacement;

static bool prepare(const sil_field *field, const sil_field_def *def, replacement *next) {
    next->count = sil_species_count(def);
    next->states = sil_allocate(&def->host, next->count, sizeof *next->states);
    if (next->states == NULL) {
        return false;
    }
    memset(next->states, 0, next->count * sizeof *next->states);
    next->species = sil_allocate(&def->host, next->count, sizeof *next->species);
    if (next->species == NULL) {
        return false;
    }
    next->species[0] = sil_default_species(0);
    for (size_t i = 0; i < next->count; i++) {
        sil_grid *const grid = &next->states[i].grid;
        if (predecessor_of(field, def, i) == NEW_SPECIES &&
            (!sil_allocate_grid(grid, def) ||
             (field->terrain != NULL && !sil_allocate_face_rows(grid, &def->host)))) {
            return false;
        }
    }
    for (size_t i = 0; i < def->species_count; i++) {
        next->species[i] = def->species[i];
        next->species[i].initial = NULL;
        if (!sil_copy_grid(def, def->species[i].diffusion_grid, &next->states[i].diffusion_grid)) {
            return false;
        }
    }
    next->reactor = def->reaction_count > 0 ? sil_create_reactor(def) : NULL;
    next->shares = field->terrain != NULL ? sil_allocate_shares(def) : NULL;
    return (next->reactor != NULL || def->reaction_count == 0) &&
           (next->shares != NULL || field->terrain == NULL);
}

// Leaves in `next` what the field no longer needs.
static void exchange(sil_field *field, const sil_field_def *def, replacement *next) {
    for (size_t i = 0; i < next->count; i++) {
        const int predecessor = predecessor_of(field, def, i);
        if (predecessor != NEW_SPECIES) {
            sil_species_state *const old = &field->states[predecessor];
            next->states[i].grid = old->grid;
            memcpy(next->states[i].accounts, old->accounts, sizeof old->accounts);
            old->grid = (sil_grid){.kernels = NULL};
        }
    }
    const replacement old = {sil_species_count(&field->def), field->states, field->species,
                             field->reactor,
                             field->terrain != NULL ? field->terrain->shares : NULL};
    field->def.species_count = def->species_count;
    field->states = next->states;
    field->species = next->species;
    field->reactor = next->reactor;
    if (field->terrain != NULL) {
        field->terrain->shares = next->shares;
    }
    field->stop = (sil_field_stop){.cause = SIL_NOT_STOPPED};
    *next = old;
}

static void release(const replacement *rest, const sil_host *host) {
    sil_destroy_states(rest->states, rest->count, host);
    sil_release(host, rest->species);
    sil_release(host, rest->reactor);
    sil_release(host, rest->shares);
}

static bool refuse_for_memory(const sil_field_def *def, sil_error *error) {
    return SIL_FAIL_MEMORY(error, "out of memory for a field of %" PRId32 " by %" PRId32 " cells",
                           def->width, def->height);
}

bool sil_create_chemistry(sil_field *field, const sil_field_def *def, sil_error *error) {
    replacement next = {.reactor = NULL};
    const bool is_ready = field != NULL && prepare(field, def, &next) &&
                          sil_copy_grid(def, def->diffusion_grid, &field->diffusion_grid);
    if (is_ready) {
        exchange(field, def, &next);
    }
    release(&next, &def->host);
    return is_ready || refuse_for_memory(def, error);
}

bool sil_field_set_chemistry(sil_field *field, const sil_species *species, size_t species_count,
                             const sil_reaction *reactions, size_t reaction_count,
                             sil_error *error) {
    sil_field_def def = field->def;
    def.species = species;
    def.species_count = species_count;
    def.reactions = reactions;
    def.reaction_count = reaction_count;
    if (!sil_validate_field_def(&def, error) ||
        !sil_check_substeps(&def, sil_count_substeps_on(field->terrain, &def), error) ||
        (sil_needs_flux_solver(&def) && !sil_require_flux_solver(field, error))) {
        return false;
    }
    const double *initials[SIL_MAX_SPECIES] = {NULL};
    for (size_t i = 0; i < species_count; i++) {
        initials[i] = predecessor_of(field, &def, i) == NEW_SPECIES ? species[i].initial : NULL;
    }
    replacement next = {.reactor = NULL};
    const bool is_ready = prepare(field, &def, &next);
    if (is_ready) {
        exchange(field, &def, &next);
        sil_adopt_field_def(field, &def);
        // Before the release, since an `initial` may be the cells of a species that goes.
        for (size_t i = 0; i < species_count; i++) {
            sil_fill_species(field, i, initials[i]);
        }
    }
    release(&next, &def.host);
    return is_ready || refuse_for_memory(&def, error);
}
