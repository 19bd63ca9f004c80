#include "import/formats.h"

#include <SDL_stdinc.h>
#include <string.h>

// They are tried in this order. The plist and the pex share a reader, which claims all XML and then
// tells them apart by the root element, so another XML format must come before them.
static const sil_import_format formats[] = {
    {"cocos2d plist", ".plist", sil_is_designer, sil_read_designer},
    {"Starling pex", ".pex", sil_is_designer, sil_read_designer},
    {"pixi emitter", ".json", sil_is_pixi, sil_read_pixi},
};

enum { FORMAT_COUNT = sizeof formats / sizeof *formats, MOST_JSON_BYTES = 2 << 20 };

static void append(sil_format_list *list, const char *separator, const char *text) {
    SDL_strlcat(list->text, separator, sizeof list->text);
    SDL_strlcat(list->text, text, sizeof list->text);
}

sil_format_list sil_list_import_formats(void) {
    sil_format_list list = {""};
    for (int i = 0; i < FORMAT_COUNT; i++) {
        append(&list, i == 0 ? "a " : i + 1 < FORMAT_COUNT ? ", a " : " or a ", formats[i].name);
    }
    return list;
}

sil_format_list sil_list_import_extensions(const char *own) {
    sil_format_list list = {""};
    append(&list, "", own);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (strcmp(formats[i].extension, own) != 0) {
            append(&list, " ", formats[i].extension);
        }
    }
    return list;
}

static const sil_import_format *first_match(const sil_foreign_file *file) {
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (formats[i].recognises(file)) {
            return &formats[i];
        }
    }
    return NULL;
}

// Parsing is slow, so the formats first see the file without its JSON.
const sil_import_format *sil_find_import_format(sil_foreign_file *file, sil_error *error) {
    const sil_import_format *format = first_match(file);
    if (format != NULL || !sil_check_file_size(file->size, MOST_JSON_BYTES, error)) {
        return format;
    }
    file->json = sil_parse_json(file->bytes, file->size, error);
    format = first_match(file);
    if (file->json == NULL && error->code != SIL_ERROR_MEMORY) {
        sil_prefix_error(error, "not %s: ", sil_list_import_formats().text);
    } else if (file->json != NULL && format == NULL) {
        sil_set_error(error, "not %s", sil_list_import_formats().text);
    }
    return format;
}

// The first bytes often tell, even of a file that is too large to import.
static bool is_recognised(const char *path, sil_error *cause) {
    char start[64];
    size_t size = sizeof start;
    if (!sil_read_file_start(path, start, &size, cause)) {
        return false;
    }
    if (first_match(&(sil_foreign_file){.bytes = start, .size = size}) != NULL) {
        return true;
    }
    sil_text bytes;
    if (!sil_read_file(path, MOST_JSON_BYTES, &bytes, cause)) {
        return false;
    }
    sil_foreign_file file = {.bytes = bytes.chars, .size = bytes.length};
    const bool is_found = sil_find_import_format(&file, cause) != NULL;
    cJSON_Delete(file.json);
    sil_free_text(&bytes);
    return is_found;
}

bool sil_identify_file(const char *path, bool *is_foreign, sil_error *error) {
    sil_error cause = {0};
    *is_foreign = sil_is_regular_file(path) && is_recognised(path, &cause);
    return *is_foreign || cause.code != SIL_ERROR_MEMORY ||
           SIL_FAIL_MEMORY(error, "%s: not enough memory to see what it holds", path);
}

bool sil_is_foreign_file(const char *path) {
    bool is_foreign = false;
    return sil_identify_file(path, &is_foreign, NULL) && is_foreign;
}

bool sil_check_replaceable(const char *path, sil_error *error) {
    bool is_foreign = false;
    return sil_identify_file(path, &is_foreign, error) &&
           (!is_foreign ||
            SIL_FAIL(error,
                     "%s: holds an effect in another program's format, and is never replaced; "
                     "choose another name",
                     path));
}
