#include "io/json/json.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/parse.h"
#include "io/suggest.h"

#define LARGEST_EXACT_WHOLE 9007199254740992.0

sil_json sil_json_member(const sil_json *object, const char *key) {
    return (sil_json){cJSON_GetObjectItemCaseSensitive(object->item, key), object, 0};
}

sil_json sil_json_first(const sil_json *container) {
    return (sil_json){container->item == NULL ? NULL : container->item->child, container, 0};
}

sil_json sil_json_next(sil_json element) {
    const cJSON *const next = element.item == NULL ? NULL : element.item->next;
    return (sil_json){next, element.parent, element.index + 1};
}

size_t sil_json_length(const sil_json *array) {
    return cJSON_IsArray(array->item) ? (size_t)cJSON_GetArraySize(array->item) : 0;
}

static sil_excerpt excerpt_of(const char *text) {
    return sil_excerpt_of(text, strlen(text));
}

void sil_json_prefix_error(const sil_json *value, const char *joint, sil_error *error) {
    for (; value->parent != NULL; value = value->parent) {
        if (value->item->string == NULL) {
            sil_prefix_error(error, "[%zu]%s", value->index, joint);
            joint = "";
        } else {
            sil_prefix_error(error, "%s%s", excerpt_of(value->item->string).text, joint);
            joint = ".";
        }
    }
}

sil_excerpt sil_json_excerpt(const cJSON *item) {
    // cJSON would print the infinity that 1e999 gave as null, and round other numbers.
    if (cJSON_IsNumber(item)) {
        return excerpt_of(sil_double_text(item->valuedouble).text);
    }
    // Printing stops where the buffer is full, so a huge value costs no more than a small one.
    char text[1024] = "";
    cJSON copy = *item;
    if (cJSON_PrintPreallocated(&copy, text, sizeof text - sizeof "...", false)) {
        return excerpt_of(text);
    }
    if (cJSON_IsString(item)) {
        snprintf(text, sizeof text, "\"%.*s", (int)sizeof(sil_excerpt), item->valuestring);
    } else {
        memcpy(text + strlen(text), "...", sizeof "...");
    }
    return excerpt_of(text);
}

void sil_json_set_error(const sil_json *value, sil_error *error, const char *format, ...) {
    char allowed[SIL_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(allowed, sizeof allowed, format, arguments);
    va_end(arguments);
    sil_set_error(error, "%sis %s; %s", value->parent == NULL ? "the content " : "",
                  sil_json_excerpt(value->item).text, allowed);
    sil_json_prefix_error(value, " ", error);
}

// -1 if it is not there.
static int index_among(const char *word, const char *const *words) {
    for (int i = 0; words[i] != NULL; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

bool sil_json_check_object(const sil_json *object, const char *const *keys, sil_error *error) {
    if (object->item != NULL && !cJSON_IsObject(object->item)) {
        return SIL_JSON_FAIL(object, error, "expected an object: {\"key\": value, ...}");
    }
    for (sil_json at = sil_json_first(object); at.item != NULL; at = sil_json_next(at)) {
        const char *const key = at.item->string;
        if (index_among(key, keys) < 0) {
            sil_set_error(error, "unknown key \"%s\"; %s", excerpt_of(key).text,
                          sil_suggest(key, keys).text);
            return SIL_JSON_FAIL_IN(object, ": ", error);
        }
        if (sil_json_member(object, key).item != at.item) {
            sil_set_error(error, "is given twice; keep one");
            return SIL_JSON_FAIL_IN(&at, " ", error);
        }
    }
    return true;
}

bool sil_json_check_format(const sil_json *object, sil_error *error) {
    const sil_json format = sil_json_member(object, "format");
    const double number = cJSON_GetNumberValue(format.item);
    return format.item == NULL || number == 1 ||
           SIL_JSON_FAIL(&format, error, "expected the number 1%s",
                         number > 1 ? ": this file needs a newer version of Sillage" : "");
}

bool sil_json_bool(sil_json value, bool *result, sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    if (!cJSON_IsBool(value.item)) {
        return SIL_JSON_FAIL(&value, error, "expected true or false");
    }
    *result = cJSON_IsTrue(value.item);
    return true;
}

bool sil_json_double(sil_json value, double *result, sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    const double number = cJSON_GetNumberValue(value.item);
    if (!isfinite(number)) {
        return SIL_JSON_FAIL(&value, error, "expected a %snumber", isinf(number) ? "finite " : "");
    }
    *result = number;
    return true;
}

bool sil_json_float(sil_json value, float *result, sil_error *error) {
    double number = (double)*result;
    if (!sil_json_double(value, &number, error)) {
        return false;
    }
    if (fabs(number) > (double)FLT_MAX || (number != 0 && (float)number == 0)) {
        return SIL_JSON_FAIL(&value, error,
                             "single precision holds only 0 and magnitudes from 1.4e-45 to 3.4e38");
    }
    *result = (float)number;
    return true;
}

static bool is_whole_between(double number, double min, double max) {
    return number >= min && number <= max && number == floor(number);
}

bool sil_json_whole(sil_json value, int64_t min, int64_t max, int64_t *result, sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    const double number = cJSON_GetNumberValue(value.item);
    if (!is_whole_between(number, (double)min, (double)max)) {
        return SIL_JSON_FAIL(&value, error, "expected a whole number from %" PRId64 " to %" PRId64,
                             min, max);
    }
    *result = (int64_t)number;
    return true;
}

bool sil_json_uint64(sil_json value, uint64_t *result, sil_error *error) {
    const double number = cJSON_GetNumberValue(value.item);
    if (is_whole_between(number, 0, LARGEST_EXACT_WHOLE)) {
        *result = (uint64_t)number;
        return true;
    }
    const char *const digits = cJSON_GetStringValue(value.item);
    return value.item == NULL || (digits != NULL && sil_parse_uint64(digits, result)) ||
           SIL_JSON_FAIL(&value, error,
                         "expected a whole number from 0 to %.0f, or one up to %" PRIu64
                         " in quotes",
                         LARGEST_EXACT_WHOLE, UINT64_MAX);
}

static bool check_pair(const sil_json *value, const char *form, sil_error *error) {
    return value->item == NULL || sil_json_length(value) == 2 ||
           SIL_JSON_FAIL(value, error, "expected %s", form);
}

bool sil_json_double_pair(sil_json value, const char *form, double *first, double *second,
                          sil_error *error) {
    const sil_json element = sil_json_first(&value);
    return check_pair(&value, form, error) && sil_json_double(element, first, error) &&
           sil_json_double(sil_json_next(element), second, error);
}

bool sil_json_vec2(sil_json value, const char *form, sil_vec2 *result, sil_error *error) {
    const sil_json element = sil_json_first(&value);
    return check_pair(&value, form, error) && sil_json_float(element, &result->x, error) &&
           sil_json_float(sil_json_next(element), &result->y, error);
}

bool sil_json_string(sil_json value, char *result, size_t capacity, sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    const char *const text = cJSON_GetStringValue(value.item);
    if (text == NULL) {
        return SIL_JSON_FAIL(&value, error, "expected a string");
    }
    const size_t length = strlen(text);
    if (length >= capacity) {
        return SIL_JSON_FAIL(&value, error, "expected at most %zu bytes", capacity - 1);
    }
    if (sil_printable_length(text, length) != length) {
        return SIL_JSON_FAIL(&value, error,
                             "expected one line of UTF-8 without control characters; in a path, "
                             "write / for a backslash");
    }
    memset(result, 0, capacity);
    memcpy(result, text, length + 1);
    return true;
}

bool sil_json_choice(sil_json value, const char *const *choices, int *result, sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    const char *const word = cJSON_IsString(value.item) ? value.item->valuestring : "";
    const int index = index_among(word, choices);
    if (index >= 0) {
        *result = index;
        return true;
    }
    const sil_hint all = sil_list_names(choices);
    const char *const nearest = sil_nearest_name(word, choices);
    if (nearest == NULL) {
        return SIL_JSON_FAIL(&value, error, "expected one of %s", all.text);
    }
    return SIL_JSON_FAIL(&value, error, "did you mean \"%s\"? Expected one of %s", nearest,
                         all.text);
}
