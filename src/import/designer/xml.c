// The XML of a plist or a pex, read with Expat.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_stdinc.h>
#include <expat.h>

#include "import/designer/designer.h"

enum { MOST_DEPTH = 16, PLIST_VALUE_DEPTH = 3 };

typedef struct xml_reader {
    XML_Parser parser;
    cJSON *values;
    sil_error *error;
    bool has_failed;
    int depth;
    bool is_pex;
    char key[SIL_KEY_CAPACITY];
    char *text; // Of the plist's element that is open.
    size_t length, capacity;
} xml_reader;

// Expat may call a handler again after it has been stopped, so only the first cause is kept.
static void stop_as(xml_reader *reader, sil_error_code code, const char *cause) {
    if (!reader->has_failed) {
        sil_set_error_as(reader->error, code, "line %lu: %s",
                         (unsigned long)XML_GetCurrentLineNumber(reader->parser), cause);
    }
    reader->has_failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void stop(xml_reader *reader, const char *cause) {
    stop_as(reader, SIL_ERROR_INVALID, cause);
}

static void put(xml_reader *reader, const char *key, const char *text) {
    sil_error cause;
    if (!sil_add_value(reader->values, key, text, &cause)) {
        stop_as(reader, cause.code, cause.message);
    }
}

// In a pex, <speed value="1"/> is the key speed, and <gravity x="1"/> the key gravityx.
static const char *key_ending(const char *element, const char *attribute) {
    if (SDL_strcasecmp(element, "texture") == 0 && SDL_strcasecmp(attribute, "name") == 0) {
        return "FileName";
    }
    if (SDL_strcasecmp(element, "texture") == 0 && SDL_strcasecmp(attribute, "data") == 0) {
        return "ImageData";
    }
    return SDL_strcasecmp(attribute, "value") == 0 ? "" : attribute;
}

static bool has_newer_version(const char **attributes) {
    for (; attributes[0] != NULL; attributes += 2) {
        if (strcmp(attributes[0], "version") == 0) {
            return strtol(attributes[1], NULL, 10) > 1;
        }
    }
    return false;
}

static void open_element(void *user, const char *name, const char **attributes) {
    xml_reader *const reader = user;
    if (++reader->depth > MOST_DEPTH) {
        stop(reader, "elements are nested more than 16 deep");
    } else if (reader->depth == 1) {
        reader->is_pex = SDL_strcasecmp(name, "particleEmitterConfig") == 0;
        if (!reader->is_pex && SDL_strcasecmp(name, "plist") != 0) {
            stop(reader, "this XML is no effect; expected <plist> or <particleEmitterConfig>");
        } else if (!reader->is_pex && has_newer_version(attributes)) {
            stop(reader, "the plist's version is newer than 1.0, the one that Sillage reads");
        }
    } else if (reader->is_pex) {
        for (; attributes[0] != NULL && !reader->has_failed; attributes += 2) {
            snprintf(reader->key, sizeof reader->key, "%s%s", name,
                     key_ending(name, attributes[0]));
            put(reader, reader->key, attributes[1]);
        }
    }
    reader->length = 0;
}

static void take_text(void *user, const char *text, int length) {
    xml_reader *const reader = user;
    if (!reader->is_pex && reader->depth == PLIST_VALUE_DEPTH) {
        if ((size_t)length >= reader->capacity - reader->length) {
            stop(reader, "the text is too long");
            return;
        }
        memcpy(reader->text + reader->length, text, (size_t)length);
        reader->length += (size_t)length;
    }
}

static void close_element(void *user, const char *name) {
    xml_reader *const reader = user;
    if (reader->depth-- != PLIST_VALUE_DEPTH || reader->is_pex) {
        return;
    }
    reader->text[reader->length] = '\0';
    if (SDL_strcasecmp(name, "key") == 0) {
        snprintf(reader->key, sizeof reader->key, "%s", reader->text);
    } else if (SDL_strcasecmp(name, "true") == 0 || SDL_strcasecmp(name, "false") == 0) {
        put(reader, reader->key, SDL_strcasecmp(name, "true") == 0 ? "1" : "0");
    } else {
        put(reader, reader->key, reader->text);
    }
}

// A DOCTYPE can declare entities and default attributes, with which a small file grows huge.
static void open_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                         int has_internal_subset) {
    (void)name, (void)system_id, (void)public_id;
    if (has_internal_subset) {
        stop(user, "the DOCTYPE has declarations of its own; entities are never expanded");
    }
}

static bool parse(xml_reader *reader, const char *bytes, size_t size) {
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, open_element, close_element);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, open_doctype);
    const size_t blank = strspn(bytes, " \t\n");
    const bool is_parsed =
        XML_Parse(reader->parser, bytes + blank, (int)(size - blank), XML_TRUE) == XML_STATUS_OK;
    if (is_parsed || reader->has_failed) {
        return !reader->has_failed;
    }
    const enum XML_Error cause = XML_GetErrorCode(reader->parser);
    if (cause == XML_ERROR_NO_MEMORY) {
        return SIL_FAIL_MEMORY(reader->error, "not enough memory to read it");
    }
    return SIL_FAIL(reader->error, "line %lu: the XML is damaged or cut short: %s",
                    (unsigned long)XML_GetCurrentLineNumber(reader->parser),
                    XML_ErrorString(cause));
}

static bool read_text(const sil_text *text, cJSON *values, bool *is_pex, sil_error *error) {
    // Editors change a file's encoding and leave its declaration, so the declaration counts only
    // if the text is not UTF-8.
    const char *const encoding = sil_is_utf8(text->chars, text->length) ? "UTF-8" : NULL;
    xml_reader reader = {.parser = XML_ParserCreate(encoding),
                         .values = values,
                         .error = error,
                         .text = malloc(text->length + 1),
                         .capacity = text->length + 1};
    const bool ok = reader.parser != NULL && reader.text != NULL
                        ? parse(&reader, text->chars, text->length)
                        : SIL_FAIL_MEMORY(error, "not enough memory to read it");
    XML_ParserFree(reader.parser);
    free(reader.text);
    *is_pex = reader.is_pex;
    return ok;
}

bool sil_read_particle_xml(const sil_foreign_file *file, cJSON *values, bool *is_pex,
                           sil_error *error) {
    sil_text text;
    const bool ok = sil_decode_bytes(file->bytes, file->size, &text, error) &&
                    read_text(&text, values, is_pex, error);
    sil_free_text(&text);
    return ok;
}
