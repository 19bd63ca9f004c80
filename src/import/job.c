#include "import/job.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_stdinc.h>

#include "io/inputs.h"
#include "io/json/json_syntax.h"
#include "io/parse.h"

// Far beyond any real effect, and small enough that products of a few fit a float.
static const double largest_number = 1e9;

bool sil_has_failed(const sil_import_job *job) {
    return job->failure.code != SIL_ERROR_NONE;
}

void sil_refuse_as(sil_import_job *job, sil_error_code code, const char *format, ...) {
    if (sil_has_failed(job)) {
        return;
    }
    char message[SIL_PATH_CAPACITY + SIL_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sil_set_error_as(&job->failure, code, "%s", message);
}

void sil_refuse_for_memory(sil_import_job *job) {
    sil_refuse_as(job, SIL_ERROR_MEMORY, "not enough memory to read it");
}

bool sil_stop_if_out_of_memory(sil_import_job *job, const sil_error *cause) {
    if (cause->code == SIL_ERROR_MEMORY) {
        sil_refuse_for_memory(job);
    }
    return false;
}

bool sil_check_file_size(size_t size, size_t limit, sil_error *error) {
    return size <= limit || SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                                        "the file is larger than the limit of %zu bytes", limit);
}

void sil_lose(sil_import_job *job, const char *key, const char *format, ...) {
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

const cJSON *sil_member(const cJSON *object, const char *key) {
    const cJSON *const value = cJSON_IsObject(object) ? cJSON_GetObjectItem(object, key) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

const char *sil_text_of(const cJSON *value) {
    return value != NULL && cJSON_IsString(value) ? value->valuestring : "";
}

// Editors write the decimal comma of their locale. A comma that may also separate thousands, as in
// 1,500, is refused.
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

static int compare_exactly(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_in_any_case(const void *a, const void *b) {
    return SDL_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_object(const sil_json *object, sil_key_match match, sil_error *error) {
    const size_t count = (size_t)cJSON_GetArraySize(object->item);
    const char **const keys = (const char **)calloc(count + 1, sizeof *keys);
    if (keys == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory to read it");
    }
    for (sil_json at = sil_json_first(object); at.item != NULL; at = sil_json_next(at)) {
        keys[at.index] = at.item->string;
    }
    int (*const compare)(const void *, const void *) =
        match == SIL_KEYS_EXACT ? compare_exactly : compare_in_any_case;
    qsort((void *)keys, count, sizeof *keys, compare);
    const char *repeated = NULL;
    for (size_t i = 1; i < count && repeated == NULL; i++) {
        repeated =
            compare((const void *)&keys[i - 1], (const void *)&keys[i]) == 0 ? keys[i] : NULL;
    }
    free((void *)keys);
    if (repeated == NULL) {
        return true;
    }
    const sil_json member = sil_json_member(object, repeated);
    sil_set_error(error, "is given twice; keep one");
    return SIL_JSON_FAIL_IN(&member, " ", error);
}

bool sil_check_repeats(const cJSON *root, sil_key_match match, sil_error *error) {
    sil_json stack[SIL_JSON_MOST_DEPTH + 1] = {{.item = root}};
    int depth = 0;
    while (stack[0].item != NULL) {
        const sil_json *const at = &stack[depth];
        if (at->item == NULL) {
            depth--;
        } else if (cJSON_IsObject(at->item) && !check_object(at, match, error)) {
            return false;
        } else if (at->item->child != NULL) {
            stack[++depth] = sil_json_first(at);
            continue;
        }
        stack[depth] = sil_json_next(stack[depth]);
    }
    return true;
}
