// What a field holds.
#ifndef SIL_FIELD_STATE_H
#define SIL_FIELD_STATE_H

#include "field/mass.h"
#include "field/reactions.h"
#include "field/terrain.h"
#include "field/transport.h"

typedef enum sil_account {
    SIL_INITIAL,
    SIL_DEPOSITED,
    SIL_DECAYED,
    SIL_OUTFLOW,
    SIL_REMOVED,
    SIL_REACTED,
    SIL_ACCOUNTS
} sil_account;

// What each species has for itself.
typedef struct sil_species_state {
    sil_transport_plan plan;
    sil_grid grid;
    size_t share_set; // Which of the terrain's sets of shares suits its count of sub-steps.
    sil_total accounts[SIL_ACCOUNTS];
    double *diffusion_grid; // Its own, or NULL.
} sil_species_state;

struct sil_field {
    // Its `solid` and its flow's faces point into the terrain, and its lists and diffusion grids to
    // the members below.
    sil_field_def def;
    sil_wind planned_wind;
    sil_terrain *terrain;   // NULL until it is needed.
    double *diffusion_grid; // The shared one, or NULL.
    sil_reactor *reactor;   // NULL without reactions.
    sil_flux_solver flux;   // Empty until it is needed.
    sil_field_stop stop;
    sil_species_state *states; // One for each species, and NULL only during the creation.
    sil_species *species;      // Likewise.
};

static inline void sil_add_to_ledger(sil_field *field, size_t species, sil_account account,
                                     double amount) {
    if (field->def.keeps_ledger) {
        sil_add_to_total(&field->states[species].accounts[account], amount);
    }
}

// Reports a misuse of the public call `caller` unless the field has that species.
bool sil_expect_species(const sil_field *field, size_t species, const char *caller);

// Gives a field of zeros the grids, species and reactions of `def`, which is valid. Fails when out
// of memory, as it does if `field` is NULL.
bool sil_create_chemistry(sil_field *field, const sil_field_def *def, sil_error *error);

// Sets the cells of an empty species, and enters them in its ledger. `initial` may be NULL.
void sil_fill_species(sil_field *field, size_t species, const double *initial);

// A copy of a grid of `def`'s size. NULL gives NULL. Fails when out of memory.
bool sil_copy_grid(const sil_field_def *def, const double *grid, double **copy);

// Frees a list of `count` states with their grids. Accepts NULL.
void sil_destroy_states(sil_species_state *states, size_t count, const sil_host *host);

// The sub-steps of the species that needs most, at the worst of `def`'s wind keys.
double sil_count_substeps_on(const sil_terrain *terrain, const sil_field_def *def);

// `settled` is the mask of the walls for which the flow round the walls was last found. It differs
// from the present walls until `sil_field_settle_flow`. NULL means the present walls.
sil_field *sil_create_settled_field(const sil_field_def *def, const uint8_t *settled,
                                    sil_error *error);

// Gives the field new, valid settings that suit the grid and the terrain that it already has.
void sil_adopt_field_def(sil_field *field, const sil_field_def *def);

// Gives it new, valid settings and builds a terrain for them. A failure changes nothing.
bool sil_rebuild_terrain(sil_field *field, const sil_field_def *def, const uint8_t *settled,
                         sil_error *error);

// The terrain, made now if there is none yet. NULL when out of memory.
sil_terrain *sil_require_terrain(sil_field *field, sil_error *error);

// Makes the flux solver and the terrain that it reads, unless the field has them.
bool sil_require_flux_solver(sil_field *field, sil_error *error);

// Sets the clock of the wind's keys.
void sil_set_steps_done(sil_field *field, uint64_t steps_done);

#endif
