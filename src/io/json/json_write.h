// Building a cJSON tree and printing it in the layout of Sillage's files.
//
// Running out of memory while building is remembered in the tree, so only `sil_print_json` needs
// a check. For that to hold, add every value with these calls and not with cJSON's own.
#ifndef SIL_IO_JSON_JSON_WRITE_H
#define SIL_IO_JSON_JSON_WRITE_H

#include "sillage/io.h"

typedef struct cJSON cJSON;

typedef enum sil_json_layout {
    SIL_JSON_ONE_LINE,  // {"x": 1, "y": 2}
    SIL_JSON_MANY_LINES // A line for each member, indented by two more spaces.
} sil_json_layout;

// Each of these makes a value, or gives NULL when memory runs out.
cJSON *sil_json_new_object(sil_json_layout layout);
cJSON *sil_json_new_array(sil_json_layout layout);
cJSON *sil_json_new_string(const char *text);
cJSON *sil_json_new_bool(bool value);

// Numbers are finite, and get the shortest text that reads back the same.
cJSON *sil_json_new_float(float value);
cJSON *sil_json_new_double(double value);
cJSON *sil_json_new_whole(int64_t value);
cJSON *sil_json_new_floats(const float *values, size_t count);
cJSON *sil_json_new_doubles(const double *values, size_t count);

// A string of digits where a JSON number would round it.
cJSON *sil_json_new_uint64(uint64_t value);

// Gives `value` to an object, or to an array if `key` is NULL. The key is copied. Returns `value`,
// or NULL when memory ran out. `parent` and `value` may be such a NULL.
cJSON *sil_json_add(cJSON *parent, const char *key, cJSON *value);

// The same, but the value stays on the line of the member before it, if there is one.
cJSON *sil_json_add_beside(cJSON *parent, const char *key, cJSON *value);

// Deletes the tree. Text of many lines ends with a newline. Fails only for lack of memory, now or
// while the tree was built, and then leaves `text` empty.
bool sil_print_json(cJSON *tree, sil_text *text, sil_error *error);

#endif
