// What follows from a field's definition.
#ifndef SIL_FIELD_SETTINGS_H
#define SIL_FIELD_SETTINGS_H

#include "sillage/field.h"

static inline size_t sil_cell_count(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

// `climate` with the two rates that its humidity gives, if that decides them.
sil_climate sil_resolve_climate(const sil_climate *climate);

// The sub-steps of one call, where the speeds out of a cell add up to at most `outward_speed`. A
// double, since it may be beyond any integer, or NaN on overflow.
double sil_substeps_for(const sil_field_def *def, double outward_speed);

bool sil_check_substeps(const sil_field_def *def, double count, sil_error *error);

bool sil_check_climate(const sil_climate *climate, sil_error *error);

// Both ends are allowed. The message starts with `key`.
bool sil_check_between(const char *key, double value, double min, double max, sil_error *error);

// Whether one deposit may add `amount`. The message starts with `key`.
bool sil_check_deposit_amount(const char *key, double amount, sil_error *error);

#endif
