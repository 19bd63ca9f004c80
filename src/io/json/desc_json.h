// Reading a descriptor from JSON, by the descriptor's table of fields.
#ifndef SIL_IO_JSON_DESC_JSON_H
#define SIL_IO_JSON_DESC_JSON_H

#include "io/json/json.h"
#include "io/suggest.h"
#include "sillage/io.h"

// A field such as ground.y is the key `inner` of the object `outer`.
typedef struct sil_field_keys {
    char outer[32];
    const char *inner; // NULL for a field at the top.
} sil_field_keys;

sil_field_keys sil_keys_of(const sil_desc_field *field);

// How many fields from `first` on share its outer key.
size_t sil_count_siblings(size_t first);

typedef struct sil_desc_keys {
    sil_names all;
    sil_field_keys texts[SIL_MOST_NAMES];
} sil_desc_keys;

// `others`, which end with NULL, and then the descriptor's keys at the top.
void sil_gather_desc_keys(const char *const *others, sil_desc_keys *keys);

// Fails unless `object` has only those keys.
bool sil_check_desc_keys(const sil_json *object, const char *const *others, sil_error *error);

// The object's "name", if it has one.
bool sil_read_name(const sil_json *object, char *name, size_t capacity, sil_error *error);

// Replaces the fields of `desc` for which `object` has a key. It does not validate the result.
bool sil_read_emitter_fields(const sil_json *object, sil_desc *desc, sil_error *error);

// The same for every emitter of an effect, except that "name" is the effect's.
bool sil_read_effect_settings(const sil_json *object, sil_effect_file *file, sil_error *error);

// Whether the field is a curve whose own key is "keys". Its value is just the list of keys.
bool sil_has_bare_keys(const sil_desc_field *field);

// [r, g, b, a], "#rrggbb" or "#rrggbbaa".
bool sil_read_color(sil_json value, sil_color *color, sil_error *error);

#endif
