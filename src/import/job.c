#include "import/job.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <SDL_stdinc.h>

#include "io/inputs.h"
#include "io/parse.h"

enum { MOST_KEYS = 1024 };

// Far beyond any real effect, and small enough that products of a few fit a float.
static const double largest_number = 1e9;

void sil_heed_memory(sil_import_job *job) {
    if (errno == ENOMEM && !job->has_failed) {
        job->has_failed = true;
        sil_set_error_as(&job->failure, SIL_ERROR_MEMORY, "not enough memory to read it");
    }
}

void sil_refuse(sil_import_job *job, const char *format, ...) {
    sil_heed_memory(job);
    if (job->has_failed) {
        return;
    }
    job->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->failure.message, sizeof job->failure.message, format, arguments);
    va_end(arguments);
}

void sil_lose(sil_import_job *job, const char *key, const char *format, ...) {
    sil_heed_memory(job);
    sil_import *const result = job->result;
    char line[SIL_LOSS_CAPACITY];
    const int used = snprintf(line, sizeof line, "%s: ", sil_excerpt_of(key, strlen(key)).text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    line[sil_printable_length(line, strlen(line))] = '\0';
    for (int i = 0; i < result->loss_count; i++) {
        if (strcmp(result->losses[i], line) == 0) {
            return;
        }
    }
    if (result->loss_count == SIL_MOST_LOSSES) {
        snprintf(result->losses[SIL_MOST_LOSSES - 1], SIL_LOSS_CAPACITY, "and more, not listed");
    } else {
        snprintf(result->losses[result->loss_count++], SIL_LOSS_CAPACITY, "%s", line);
    }
}

void sil_note(sil_import_job *job, const char *key, const char *text) {
    const int index = job->result->loss_count;
    sil_lose(job, key, "%s", text);
    if (job->result->loss_count > index) {
        job->result->is_note[index] = true;
    }
}

void sil_note_input(const sil_import_options *options, const char *path) {
    if (options->inputs != NULL) {
        sil_add_input(options->inputs, path);
    }
}

bool sil_add_value(cJSON *values, const char *key, const char *text, sil_error *error) {
    if (*key == '\0') {
        return SIL_FAIL(error, "a value has no key; expected a <dict> of <key> and value pairs");
    }
    if (cJSON_GetObjectItem(values, key) != NULL) {
        return SIL_FAIL(error, "%s is given twice; keep one",
                        sil_excerpt_of(key, strlen(key)).text);
    }
    if (cJSON_GetArraySize(values) == MOST_KEYS) {
        return SIL_FAIL(error, "there are more than %d keys", MOST_KEYS);
    }
    return cJSON_AddStringToObject(values, key, text) != NULL ||
           SIL_FAIL_MEMORY(error, "not enough memory");
}

const cJSON *sil_member(const cJSON *object, const char *key) {
    const cJSON *const value = cJSON_IsObject(object) ? cJSON_GetObjectItem(object, key) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

const char *sil_text_of(const cJSON *value) {
    return value != NULL && cJSON_IsString(value) ? value->valuestring : "";
}

// Editors write the decimal comma of their locale. Only one as in 1,500 is in doubt.
static bool parse_number(const char *text, double *number) {
    text += strspn(text, " \t\r\n");
    const size_t length = strcspn(text, " \t\r\n");
    const bool is_one_word = text[length + strspn(text + length, " \t\r\n")] == '\0';
    return is_one_word && (sil_parse_decimal(text, length, '.', number) ||
                           (sil_parse_decimal(text, length, ',', number) &&
                            !sil_could_group_thousands(text, length)));
}

double sil_number_of(sil_import_job *job, const cJSON *value, double absent) {
    if (value == NULL) {
        return absent;
    }
    double number = value->valuedouble;
    if ((cJSON_IsNumber(value) || parse_number(sil_text_of(value), &number)) &&
        fabs(number) <= largest_number) {
        return number + 0.0; // Never -0.
    }
    const char *const key = value->string != NULL ? value->string : "an item";
    sil_refuse(job, "%s is %s; expected a number from -1e9 to 1e9, with no thousands separator",
               sil_excerpt_of(key, strlen(key)).text, sil_json_excerpt(value).text);
    return absent;
}

double sil_number_at(sil_import_job *job, const cJSON *object, const char *key, double absent) {
    return sil_number_of(job, sil_member(object, key), absent);
}

bool sil_flag_at(const cJSON *object, const char *key) {
    const cJSON *const value = sil_member(object, key);
    const char *const text = sil_text_of(value);
    return value != NULL &&
           (cJSON_IsTrue(value) || (cJSON_IsNumber(value) && value->valuedouble != 0) ||
            text[0] == '1' || SDL_strcasecmp(text, "true") == 0);
}

static bool is_listed(const char *key, const char *known) {
    const size_t length = strlen(key);
    for (const char *at = known; at != NULL; at = strchr(at + 1, ' ')) {
        if (SDL_strncasecmp(at + 1, key, length) == 0 && at[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

void sil_lose_unknown_keys(sil_import_job *job, const cJSON *object, const char *known) {
    for (const cJSON *at = cJSON_IsObject(object) ? object->child : NULL; at; at = at->next) {
        if (!is_listed(at->string, known)) {
            sil_lose(job, at->string, "not known, and left out");
        }
    }
}

float sil_units(const sil_import_job *job, double pixels) {
    return (float)(pixels / job->options->pixels_per_unit);
}

sil_range sil_ordered_range(double a, double b) {
    return (sil_range){(float)fmin(a, b), (float)fmax(a, b)};
}
