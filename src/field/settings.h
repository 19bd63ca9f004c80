// What follows from a field's definition.
#ifndef SIL_FIELD_SETTINGS_H
#define SIL_FIELD_SETTINGS_H

#include "sillage/field.h"

static inline size_t sil_cell_count(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

// `climate` with the two rates that its humidity gives, if that decides them.
sil_climate sil_resolve_climate(const sil_climate *climate);

// The sub-steps of one call. A double, since it may be beyond any integer, or NaN on overflow.
double sil_count_substeps(const sil_field_def *def);

// Whether one deposit may add `amount`. The message starts with `key`.
bool sil_check_deposit_amount(const char *key, double amount, sil_error *error);

#endif
