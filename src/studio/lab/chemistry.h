// Changing an experiment's species and reactions. A call that fails changes nothing.
#ifndef SIL_STUDIO_LAB_CHEMISTRY_H
#define SIL_STUDIO_LAB_CHEMISTRY_H

#include "studio/lab/experiment.h"

// A copy to edit. Its grids of diffusion are the experiment's, and valid until that changes.
typedef struct sil_chemistry {
    sil_species species[SIL_MAX_SPECIES];
    sil_reaction reactions[SIL_MAX_REACTIONS];
    size_t species_count, reaction_count;
} sil_chemistry;

// A field's one chemical without a name is the species "a" here.
sil_chemistry sil_get_chemistry(const sil_experiment *lab);

// For all but new names and fewer species. The run goes on, also if it had stopped.
bool sil_set_chemistry(sil_experiment *lab, const sil_chemistry *chemistry, sil_error *error);

// It is empty, and the last. It takes the first letter and the first default colour that are free.
bool sil_add_species(sil_experiment *lab, sil_error *error);

// Restarts. Effects that deposit it follow the new name.
bool sil_rename_species(sil_experiment *lab, size_t index, const char *name, sil_error *error);

// Restarts without it, its reactions, its sources and its scheduled deposits. Refused if agents or
// particles deposit it, since the lab has no way to edit those.
bool sil_remove_species(sil_experiment *lab, size_t index, sil_error *error);

// Whose diffusion moves that species: its own index, or `SIL_SHARED_DIFFUSION`.
size_t sil_diffusion_owner(const sil_field_def *def, size_t species);

// That species' diffusion where it is highest. With a grid, it reads every cell.
double sil_highest_diffusion(const sil_field *field, size_t species);

// Of the diffusion that moves that species, or NULL if that is even.
const double *sil_diffusion_grid_of(const sil_field *field, size_t species);

#endif
