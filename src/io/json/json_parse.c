// From text and overrides to cJSON trees.
#include <string.h>

#include "io/json/json.h"
#include "io/json/json_syntax.h"
#include "io/parse.h"

// For calls to cJSON that can fail only for lack of memory.
static cJSON *checked(cJSON *tree, sil_error *error) {
    if (tree == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory to read it");
    }
    return tree;
}

cJSON *sil_parse_json(const char *bytes, size_t size, sil_error *error) {
    if (size > SIL_JSON_MOST_BYTES) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                         "the text is larger than the limit of %d bytes", SIL_JSON_MOST_BYTES);
        return NULL;
    }
    sil_text text;
    cJSON *tree = NULL;
    if (sil_decode_bytes(bytes, size, &text, error) && sil_check_json_syntax(&text, error)) {
        tree = checked(cJSON_ParseWithLengthOpts(text.chars, text.length + 1, NULL, true), error);
    }
    sil_free_text(&text);
    return tree;
}

// An override's value. On a command line, a word needs no quotes, and a number may be .5 or +1.
static cJSON *parse_value(const char *text, sil_error *error) {
    const size_t length = strlen(text);
    if (length > 0 && strchr("[{\"", *text) != NULL) {
        return sil_parse_json(text, length, error);
    }
    sil_error cause;
    cJSON *const tree = sil_parse_json(text, length, &cause);
    if (tree != NULL || cause.code == SIL_ERROR_MEMORY) {
        return checked(tree, error);
    }
    double number;
    const bool is_number = sil_parse_decimal(text, length, '.', &number);
    return checked(is_number ? cJSON_CreateNumber(number) : cJSON_CreateString(text), error);
}

// {key: value}. It owns `value`, or deletes it on failure.
static cJSON *wrap(const char *key, cJSON *value, sil_error *error) {
    cJSON *const object = cJSON_CreateObject();
    if (!cJSON_AddItemToObject(object, key, value)) {
        cJSON_Delete(object);
        cJSON_Delete(value);
        return checked(NULL, error);
    }
    return object;
}

// Messages name a list's item as in field.reactions[0].rate, so an override may too.
static void turn_brackets_into_dots(char *key) {
    char *to = key;
    for (const char *from = key; *from != '\0'; from++) {
        if (*from == '[') {
            *to++ = '.';
        } else if (*from != ']') {
            *to++ = *from;
        }
    }
    *to = '\0';
}

cJSON *sil_parse_override(const char *override, sil_error *error) {
    char key[128] = {0};
    const size_t key_length = strcspn(override, "=");
    if (override[key_length] != '=' || key_length == 0 || key_length >= sizeof key) {
        sil_set_error(error, "expected KEY=VALUE, such as speed=[2,5]");
        return NULL;
    }
    memcpy(key, override, key_length);
    if (strncmp(key, "field.species[", strlen("field.species[")) == 0 ||
        strncmp(key, "field.reactions[", strlen("field.reactions[")) == 0) {
        turn_brackets_into_dots(key);
    }
    cJSON *tree = parse_value(override + key_length + 1, error);
    for (char *dot = strrchr(key, '.'); tree != NULL && dot != NULL; dot = strrchr(key, '.')) {
        tree = wrap(dot + 1, tree, error);
        *dot = '\0';
    }
    return tree == NULL ? NULL : wrap(key, tree, error);
}
