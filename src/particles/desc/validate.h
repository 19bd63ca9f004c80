// The steps of validation, from single fields to a whole effect.
#ifndef SIL_PARTICLES_DESC_VALIDATE_H
#define SIL_PARTICLES_DESC_VALIDATE_H

#include "particles/schedule/family.h"

// Each field against the limits in its row of the table.
bool sil_check_fields(const sil_desc *desc, sil_error *error);

// The fields of one emitter against each other. They are within their limits.
bool sil_check_combinations(const sil_desc *desc, sil_error *error);

// All of it. On success, `kin` holds `count` entries.
bool sil_check_emitters(const sil_desc *descs, int count, sil_parent_link *links, sil_error *error);

// Puts the emitter before the message, if it has a name or company. Returns false.
bool sil_name_emitter_at_fault(const sil_desc *descs, int count, int index, sil_error *error);

#endif
