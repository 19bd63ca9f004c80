// From files, text and overrides to cJSON trees.
#include <stdlib.h>
#include <string.h>

#include "io/json/json.h"
#include "io/json/json_syntax.h"
#include "io/parse.h"

static cJSON *checked(cJSON *tree, sil_error *error) {
    if (tree == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory to read it");
    }
    return tree;
}

// Frees `text`.
static cJSON *parse_bytes(sil_text *text, sil_error *error) {
    cJSON *tree = NULL;
    if (sil_decode_text(text, error) && sil_check_json_syntax(text, error)) {
        tree = checked(cJSON_ParseWithLengthOpts(text->chars, text->length + 1, NULL, true), error);
    }
    sil_free_text(text);
    return tree;
}

cJSON *sil_load_json(const char *path, sil_error *error) {
    sil_text text;
    if (!sil_read_file(path, SIL_JSON_MOST_BYTES, &text, error)) {
        return NULL;
    }
    cJSON *const tree = parse_bytes(&text, error);
    if (tree == NULL) {
        sil_prefix_error(error, "%s: ", path);
    }
    return tree;
}

cJSON *sil_parse_json(const char *text, size_t length, sil_error *error) {
    if (length > SIL_JSON_MOST_BYTES) {
        sil_set_error(error, "the text is larger than the limit of %d bytes", SIL_JSON_MOST_BYTES);
        return NULL;
    }
    sil_text copy = {calloc(length + 1, 1), length};
    if (copy.chars == NULL) {
        return checked(NULL, error);
    }
    memcpy(copy.chars, text, length);
    return parse_bytes(&copy, error);
}

static cJSON *parse_value(const char *text, sil_error *error) {
    const size_t length = strlen(text);
    if (length > 0 && strchr("[{\"", *text) != NULL) {
        return sil_parse_json(text, length, error);
    }
    cJSON *const tree = sil_parse_json(text, length, NULL);
    if (tree != NULL) {
        return tree;
    }
    double number;
    const bool is_number = sil_parse_decimal(text, length, '.', &number);
    return checked(is_number ? cJSON_CreateNumber(number) : cJSON_CreateString(text), error);
}

// Takes over `value`.
static cJSON *wrap(const char *key, cJSON *value, sil_error *error) {
    cJSON *const object = cJSON_CreateObject();
    if (!cJSON_AddItemToObject(object, key, value)) {
        cJSON_Delete(object);
        cJSON_Delete(value);
        return checked(NULL, error);
    }
    return object;
}

cJSON *sil_parse_override(const char *override, sil_error *error) {
    char key[128] = {0};
    const size_t key_length = strcspn(override, "=");
    if (override[key_length] != '=' || key_length == 0 || key_length >= sizeof key) {
        sil_set_error(error, "expected KEY=VALUE, such as speed=[2,5]");
        return NULL;
    }
    memcpy(key, override, key_length);
    cJSON *tree = parse_value(override + key_length + 1, error);
    for (char *dot = strrchr(key, '.'); tree != NULL && dot != NULL; dot = strrchr(key, '.')) {
        tree = wrap(dot + 1, tree, error);
        *dot = '\0';
    }
    return tree == NULL ? NULL : wrap(key, tree, error);
}
