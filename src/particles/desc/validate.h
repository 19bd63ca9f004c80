// The steps of validation, from single fields to a whole effect.
#ifndef SIL_PARTICLES_DESC_VALIDATE_H
#define SIL_PARTICLES_DESC_VALIDATE_H

#include "core/error.h"
#include "particles/schedule/family.h"

// `SIL_FAIL` that also blames the row of the descriptor's table with that key.
#define SIL_FAIL_FIELD(error, key, ...)                                                            \
    (sil_set_error(error, __VA_ARGS__), sil_blame_field(error, key), false)

// The same for settings that are allowed one by one, but add up to more than a limit.
#define SIL_FAIL_TOO_MANY(error, key, ...)                                                         \
    (sil_set_error_as(error, SIL_ERROR_TOO_LARGE, __VA_ARGS__), sil_blame_field(error, key), false)

// Each field against the limits in its row of the table.
bool sil_check_fields(const sil_desc *desc, sil_error *error);

// The fields of one emitter against each other. They are within their limits.
bool sil_check_combinations(const sil_desc *desc, sil_error *error);

// All of it. On success, `kin` holds `count` entries.
bool sil_check_emitters(const sil_desc *descs, int count, sil_parent_link *links, sil_error *error);

// Blames the emitter, and puts its name before the message. If it has none, or `error->field` is
// "name", its index goes there instead, unless it is the only emitter. Returns false.
bool sil_name_emitter_at_fault(const sil_desc *descs, int count, int index, sil_error *error);

#endif
