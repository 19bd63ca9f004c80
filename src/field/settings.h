// What follows from a field's definition, and the checks that other files need.
#ifndef SIL_FIELD_SETTINGS_H
#define SIL_FIELD_SETTINGS_H

#include <math.h>

#include "field/field_table.h"

static inline size_t sil_cell_count(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

// At least 1.
static inline size_t sil_species_count(const sil_field_def *def) {
    return def->species_count > 0 ? def->species_count : 1;
}

// Whether it has species, reactions or a diffusion grid.
static inline bool sil_has_chemistry(const sil_field_def *def) {
    return def->species_count > 0 || def->reaction_count > 0 || def->diffusion_grid != NULL;
}

// The field that holds only that species, with its rates and grids, and without reactions.
sil_field_def sil_species_def(const sil_field_def *def, size_t species);

// Fails with a message that starts with `key`, unless `def` has a species of that index.
bool sil_check_species_index(const sil_field_def *def, const char *key, size_t species,
                             sil_error *error);

// The species and the reactions, but for their grids. Messages start with the key.
bool sil_check_chemistry(const sil_field_def *def, sil_error *error);

// Such as "a + 2 b -> 3 b", with "nothing" for an empty side. A very long one is cut.
typedef struct sil_reaction_text {
    char text[96];
} sil_reaction_text;

sil_reaction_text sil_describe_reaction(const sil_field_def *def, const sil_reaction *reaction);

// `climate` with the two rates that its humidity gives, if that decides them.
sil_climate sil_resolve_climate(const sil_climate *climate);

// How fast a cell can drain, from the sums of the diffusions and of the outward speeds through its
// four faces.
static inline double sil_drain_rate(const sil_field_def *def, double diffusions, double speeds) {
    const double h = def->spacing;
    return diffusions / (h * h) + speeds / h;
}

double sil_substeps_at_rate(const sil_field_def *def, double drain_rate);

// The larger of two counts, or NaN if either is.
static inline double sil_more_substeps(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

// The sub-steps that a step needs if the speeds out of a cell add up to at most `outward_speed`.
// It is a double because it may be too large for any integer, or NaN after an overflow.
// A diffusion grid counts as 0 here: see diffusion.h.
double sil_substeps_for(const sil_field_def *def, double outward_speed);

// The most that any of `def`'s species needs. The call above ignores them.
double sil_most_substeps(const sil_field_def *def, double outward_speed);

bool sil_check_substeps(const sil_field_def *def, double count, sil_error *error);

bool sil_check_climate(const sil_climate *climate, sil_error *error);

// Whether cells may be painted in that way with `amount`.
bool sil_check_paint(sil_paint paint, double amount, sil_error *error);

#endif
