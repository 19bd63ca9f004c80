// Reading and writing any struct that a table describes. Custom rows are left to the caller.
#ifndef SIL_IO_JSON_TABLE_JSON_H
#define SIL_IO_JSON_TABLE_JSON_H

#include "core/table.h"
#include "io/json/json.h"
#include "io/json/json_write.h"
#include "io/suggest.h"

// The keys that a file may give, those of custom rows included.
sil_names sil_keys_in(const sil_table *table);

// Puts the value's key or index before the key that `error` blames, and returns false. Called at
// each level on the way out, it builds a path such as "field.probes[2].name".
bool sil_blame_within(const sil_json *value, sil_error *error);

// Refuses other keys, and reads the ones that are there over `record`. The object may be absent.
// Only whole numbers are checked against their limits here.
bool sil_read_settings(const sil_json *object, const sil_table *table, void *record,
                       sil_error *error);

// The same for an object whose keys the caller has checked, since it takes others too.
bool sil_read_checked_settings(const sil_json *object, const sil_table *table, void *record,
                               sil_error *error);

// Likewise, but for the member `skipped`, which may be NULL.
bool sil_read_other_settings(const sil_json *object, const sil_table *table, const cJSON *skipped,
                             void *record, sil_error *error);

// Zeroed room for the items of `array`, to `free`. `form` shows one in a message. NULL on failure.
void *sil_allocate_items(const sil_json *array, size_t item_size, const char *form,
                         sil_error *error);

// The same, with each item read over the table's defaults.
void *sil_read_list(const sil_json *array, const sil_table *table, const char *form, size_t *count,
                    sil_error *error);

cJSON *sil_setting_to_json(const sil_setting *row, const void *record);

// Adds those that are to be written to `object`, and returns it.
cJSON *sil_write_settings(cJSON *object, const sil_table *table, const void *record,
                          sil_effect_form form);

// Adds the settings that are indices as the names of `field`'s species, if it has names.
cJSON *sil_write_species_names(cJSON *object, const sil_table *table, const void *record,
                               const sil_field_def *field);

// Adds a list with one record to a line, unless it is empty.
void sil_write_list(cJSON *object, const char *key, const sil_table *table, const void *records,
                    size_t count, const sil_field_def *field);

#endif
