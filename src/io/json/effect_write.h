// Values as a file holds them.
#ifndef SIL_IO_JSON_EFFECT_WRITE_H
#define SIL_IO_JSON_EFFECT_WRITE_H

#include "io/json/text_builder.h"
#include "sillage/desc.h"

// Whether `text` is one that `sil_write_string` can write and a reader takes back.
bool sil_check_text(const char *key, const char *text, size_t capacity, sil_error *error);

void sil_write_string(sil_text_builder *out, const char *text);

// In quotes where a JSON number would round it.
void sil_write_seed(sil_text_builder *out, uint64_t seed);

// `desc` is valid.
void sil_write_field_value(sil_text_builder *out, const sil_desc *desc,
                           const sil_desc_field *field);

#endif
