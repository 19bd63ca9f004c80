// What follows from a field's definition, and the checks that other files need.
#ifndef SIL_FIELD_SETTINGS_H
#define SIL_FIELD_SETTINGS_H

#include "field/field_table.h"

static inline size_t sil_cell_count(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

// `climate` with the two rates that its humidity gives, if that decides them.
sil_climate sil_resolve_climate(const sil_climate *climate);

// The sub-steps that a step needs if the speeds out of a cell add up to at most `outward_speed`.
// It is a double because it may be too large for any integer, or NaN after an overflow.
double sil_substeps_for(const sil_field_def *def, double outward_speed);

bool sil_check_substeps(const sil_field_def *def, double count, sil_error *error);

bool sil_check_climate(const sil_climate *climate, sil_error *error);

// Whether cells may be painted in that way with `amount`.
bool sil_check_paint(sil_paint paint, double amount, sil_error *error);

#endif
