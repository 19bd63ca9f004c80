// Reading JSON: text to a cJSON tree, and the tree to checked values. Messages give the key path,
// the value and what is allowed.
#ifndef SIL_IO_JSON_JSON_H
#define SIL_IO_JSON_JSON_H

#include <cJSON.h>

#include "core/error.h"
#include "io/text_file.h"

enum { SIL_JSON_MOST_BYTES = 16 << 20 };

// A value with its parents, from which a message gets its key path, such as systems[0].seed. `item`
// is NULL for a key that is absent.
typedef struct sil_json {
    const cJSON *item;
    const struct sil_json *parent;
    size_t index; // In an array.
} sil_json;

// Takes a file's bytes, in UTF-8 or UTF-16. Gives a tree for `cJSON_Delete`, or NULL.
cJSON *sil_parse_json(const char *bytes, size_t size, sil_error *error);

// "a.b=VALUE" as {"a": {"b": VALUE}}. A value that is not JSON is taken as a string.
cJSON *sil_parse_override(const char *override, sil_error *error);

sil_json sil_json_member(const sil_json *object, const char *key);
sil_json sil_json_first(const sil_json *container);
sil_json sil_json_next(sil_json element);
size_t sil_json_length(const sil_json *array);

// The start of a value, to quote in a message.
sil_excerpt sil_json_excerpt(const cJSON *item);

// Puts the key path and then `joint`, such as ": ", before the message. The root has no key path,
// and gets neither.
void sil_json_prefix_error(const sil_json *value, const char *joint, sil_error *error);

// Starts an error that reads "PATH is VALUE; " and then the formatted text.
void sil_json_set_error(const sil_json *value, sil_error *error, const char *format, ...)
    SIL_PRINTF(3);

#define SIL_JSON_FAIL(...) (sil_json_set_error(__VA_ARGS__), false)
#define SIL_JSON_FAIL_IN(...) (sil_json_prefix_error(__VA_ARGS__), false)

// The calls below succeed on an absent value, and then leave their result as it was.

// An object whose keys are among `keys`, which end with NULL, and each there once.
bool sil_json_check_object(const sil_json *object, const char *const *keys, sil_error *error);

// Refuses a "format" other than the one that this version reads.
bool sil_json_check_format(const sil_json *object, sil_error *error);

bool sil_json_bool(sil_json value, bool *result, sil_error *error);
bool sil_json_double(sil_json value, double *result, sil_error *error);
bool sil_json_float(sil_json value, float *result, sil_error *error);
bool sil_json_whole(sil_json value, int64_t min, int64_t max, int64_t *result, sil_error *error);

// A whole number up to 2^53, or any 64-bit one as a string of digits.
bool sil_json_uint64(sil_json value, uint64_t *result, sil_error *error);

// An array of two numbers. `form`, such as "[x, y]", is for the message.
bool sil_json_double_pair(sil_json value, const char *form, double *first, double *second,
                          sil_error *error);
bool sil_json_vec2(sil_json value, const char *form, sil_vec2 *result, sil_error *error);

// A string without control characters that fits `capacity` with its terminator.
bool sil_json_string(sil_json value, char *result, size_t capacity, sil_error *error);

// The index of a string among `choices`, which end with NULL.
bool sil_json_choice(sil_json value, const char *const *choices, int *result, sil_error *error);

#endif
