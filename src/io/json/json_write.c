#include "io/json/json_write.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"

// Kept in `valueint`, which cJSON reads only in its own numbers. Ours are raw text.
enum { HAS_MANY_LINES = 1, STAYS_ON_LINE = 2, LACKS_A_MEMBER = 4 };

static cJSON *with_flags(cJSON *value, int flags) {
    if (value != NULL) {
        value->valueint |= flags;
    }
    return value;
}

cJSON *sil_json_new_object(sil_json_layout layout) {
    return with_flags(cJSON_CreateObject(), layout == SIL_JSON_MANY_LINES ? HAS_MANY_LINES : 0);
}

cJSON *sil_json_new_array(sil_json_layout layout) {
    return with_flags(cJSON_CreateArray(), layout == SIL_JSON_MANY_LINES ? HAS_MANY_LINES : 0);
}

cJSON *sil_json_new_string(const char *text) {
    return cJSON_CreateString(text);
}

cJSON *sil_json_new_bool(bool value) {
    return cJSON_CreateBool(value);
}

cJSON *sil_json_new_float(float value) {
    return cJSON_CreateRaw(sil_float_text(value).text);
}

cJSON *sil_json_new_double(double value) {
    return cJSON_CreateRaw(sil_double_text(value).text);
}

cJSON *sil_json_new_whole(int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    return cJSON_CreateRaw(digits);
}

cJSON *sil_json_new_uint64(uint64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    return value > UINT64_C(1) << 53 ? cJSON_CreateString(digits) : cJSON_CreateRaw(digits);
}

cJSON *sil_json_new_floats(const float *values, size_t count) {
    cJSON *const array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        sil_json_add(array, NULL, sil_json_new_float(values[i]));
    }
    return array;
}

cJSON *sil_json_new_doubles(const double *values, size_t count) {
    cJSON *const array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        sil_json_add(array, NULL, sil_json_new_double(values[i]));
    }
    return array;
}

cJSON *sil_json_add(cJSON *parent, const char *key, cJSON *value) {
    if (key != NULL ? cJSON_AddItemToObject(parent, key, value)
                    : cJSON_AddItemToArray(parent, value)) {
        return value;
    }
    cJSON_Delete(value);
    with_flags(parent, LACKS_A_MEMBER);
    return NULL;
}

cJSON *sil_json_add_beside(cJSON *parent, const char *key, cJSON *value) {
    return sil_json_add(parent, key, with_flags(value, STAYS_ON_LINE));
}

typedef struct json_printer {
    sil_text text;
    size_t capacity;
    bool has_failed;
} json_printer;

static void print_text(json_printer *out, const char *text) {
    const size_t size = strlen(text) + 1;
    if (!out->has_failed && size > out->capacity - out->text.length) {
        out->capacity = 2 * (out->text.length + size);
        char *const grown = realloc(out->text.chars, out->capacity);
        out->has_failed = grown == NULL;
        out->text.chars = grown != NULL ? grown : out->text.chars;
    }
    if (!out->has_failed) {
        memcpy(out->text.chars + out->text.length, text, size);
        out->text.length += size - 1;
    }
}

static void print_leaf(json_printer *out, const cJSON *value) {
    char *const text = cJSON_PrintUnformatted(value);
    out->has_failed |= text == NULL;
    print_text(out, text != NULL ? text : "");
    cJSON_free(text);
}

static void start_line(json_printer *out, int depth) {
    print_text(out, "\n");
    for (int i = 0; i < depth; i++) {
        print_text(out, "  ");
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it prints only the shallow trees that Sillage builds.
static void print_value(json_printer *out, const cJSON *value, int depth) {
    const bool is_object = cJSON_IsObject(value);
    if (!is_object && !cJSON_IsArray(value)) {
        print_leaf(out, value);
        return;
    }
    out->has_failed |= (value->valueint & LACKS_A_MEMBER) != 0;
    const bool has_lines = (value->valueint & HAS_MANY_LINES) != 0 && value->child != NULL;
    print_text(out, is_object ? "{" : "[");
    for (const cJSON *member = value->child; member != NULL; member = member->next) {
        const bool is_first = member == value->child;
        print_text(out, is_first ? "" : ",");
        if (has_lines && (is_first || (member->valueint & STAYS_ON_LINE) == 0)) {
            start_line(out, depth + 1);
        } else if (!is_first) {
            print_text(out, " ");
        }
        if (is_object) {
            print_leaf(out, &(cJSON){.type = cJSON_String, .valuestring = member->string});
            print_text(out, ": ");
        }
        print_value(out, member, has_lines ? depth + 1 : depth);
    }
    if (has_lines) {
        start_line(out, depth);
    }
    print_text(out, is_object ? "}" : "]");
}

bool sil_print_json(cJSON *tree, sil_text *text, sil_error *error) {
    json_printer out = {0};
    print_value(&out, tree, 0);
    if (!out.has_failed && strchr(out.text.chars, '\n') != NULL) {
        print_text(&out, "\n");
    }
    cJSON_Delete(tree);
    *text = out.text;
    if (out.has_failed) {
        sil_free_text(text);
        return SIL_FAIL_MEMORY(error, "not enough memory for the text");
    }
    return true;
}
