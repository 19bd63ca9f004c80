// An effect as JSON, for files that hold one inside them.
#ifndef SIL_IO_JSON_EFFECT_WRITE_H
#define SIL_IO_JSON_EFFECT_WRITE_H

#include "io/json/json_write.h"
#include "sillage/desc.h"

// Whether a reader would take `text` back: terminated, UTF-8 and without control characters.
bool sil_check_text(const char *key, const char *text, size_t capacity, sil_error *error);

// Whether the effect is valid, and its texts pass `sil_check_text`.
bool sil_check_effect_to_write(const sil_effect_file *file, sil_error *error);

// These take an effect that passed that check, and give a value for `sil_json_add` or
// `sil_print_json`.
cJSON *sil_effect_to_json(const sil_effect_file *file, sil_effect_form form);
cJSON *sil_desc_field_to_json(const sil_desc *desc, const sil_desc_field *field);

#endif
