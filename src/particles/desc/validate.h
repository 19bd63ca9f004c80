// Validation, for code that also needs its parent links or reports errors in the same way.
#ifndef SIL_PARTICLES_DESC_VALIDATE_H
#define SIL_PARTICLES_DESC_VALIDATE_H

#include "core/error.h"
#include "particles/schedule/parent_links.h"

// `SIL_FAIL` that also blames the row of the descriptor's table with that key.
#define SIL_FAIL_FIELD(error, key, ...)                                                            \
    (sil_set_error(error, __VA_ARGS__), sil_blame_field(error, key), false)

// The same for settings that are allowed one by one, but add up to more than a limit.
#define SIL_FAIL_TOO_MANY(error, key, ...)                                                         \
    (sil_set_error_as(error, SIL_ERROR_TOO_LARGE, __VA_ARGS__), sil_blame_field(error, key), false)

// All of validation. On success, `links` holds `count` entries.
bool sil_check_emitters(const sil_desc *descs, int count, sil_parent_link *links, sil_error *error);

// Whether each image of valid emitters has its pixels.
bool sil_check_pixels(const sil_desc *descs, int count, sil_error *error);

// Both of those.
bool sil_check_to_play(const sil_desc *descs, int count, sil_parent_link *links, sil_error *error);

// Blames the emitter, and puts its name before the message. If it has none, or `error->field` is
// "name", its index goes there instead, unless it is the only emitter. Returns false.
bool sil_name_emitter_at_fault(const sil_desc *descs, int count, int index, sil_error *error);

// Whether `sprite_rect` is whole pixels, whatever the image.
bool sil_check_sprite_rect(const sil_desc *desc, sil_error *error);

#endif
