#include "import/xml.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_stdinc.h>
#include <expat.h>

enum { MOST_DEPTH = 16, PLIST_VALUE_DEPTH = 3 };

typedef struct xml_reader {
    sil_import_job *job;
    XML_Parser parser;
    cJSON *values;
    int depth;
    bool is_pex;
    char key[SIL_KEY_CAPACITY];
    char *text; // Of the plist's element that is open.
    size_t length, capacity;
} xml_reader;

static void stop(xml_reader *reader, const char *cause) {
    sil_refuse(reader->job, "line %lu: %s", (unsigned long)XML_GetCurrentLineNumber(reader->parser),
               cause);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void put(xml_reader *reader, const char *key, const char *text) {
    sil_error cause;
    if (!sil_add_value(reader->values, key, text, &cause)) {
        stop(reader, cause.message);
    }
}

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
        for (; attributes[0] != NULL && !reader->job->has_failed; attributes += 2) {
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

// Entities and default attributes, both of which multiply a file's size, are declared there.
static void open_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                         int has_internal_subset) {
    (void)name, (void)system_id, (void)public_id;
    if (has_internal_subset) {
        stop(user, "the DOCTYPE has declarations of its own; entities are never expanded");
    }
}

static void parse(xml_reader *reader, const char *bytes, size_t size) {
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, open_element, close_element);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, open_doctype);
    const size_t blank = strspn(bytes, " \t\n");
    if (XML_Parse(reader->parser, bytes + blank, (int)(size - blank), XML_TRUE) != XML_STATUS_OK) {
        sil_refuse(reader->job, "line %lu: the XML is damaged or cut short: %s",
                   (unsigned long)XML_GetCurrentLineNumber(reader->parser),
                   XML_ErrorString(XML_GetErrorCode(reader->parser)));
    }
}

static cJSON *read_text(sil_import_job *job, const char *bytes, size_t size, bool *is_pex) {
    // Editors change a file's encoding and leave its declaration, so that counts only as a last
    // resort.
    xml_reader reader = {.job = job,
                         .parser = XML_ParserCreate(sil_is_utf8(bytes, size) ? "UTF-8" : NULL),
                         .values = cJSON_CreateObject(),
                         .text = malloc(size + 1),
                         .capacity = size + 1};
    if (reader.parser == NULL || reader.values == NULL || reader.text == NULL) {
        sil_refuse(job, "not enough memory to read it");
    } else {
        parse(&reader, bytes, size);
    }
    XML_ParserFree(reader.parser);
    free(reader.text);
    *is_pex = reader.is_pex;
    if (job->has_failed) {
        cJSON_Delete(reader.values);
        return NULL;
    }
    return reader.values;
}

cJSON *sil_read_particle_xml(sil_import_job *job, const char *bytes, size_t size, bool *is_pex) {
    sil_text text = {calloc(size + 1, 1), size};
    if (text.chars == NULL) {
        sil_refuse(job, "not enough memory to read it");
        return NULL;
    }
    memcpy(text.chars, bytes, size);
    sil_error cause;
    cJSON *values = NULL;
    if (sil_decode_text(&text, &cause)) {
        values = read_text(job, text.chars, text.length, is_pex);
    } else {
        sil_refuse(job, "%s", cause.message);
    }
    sil_free_text(&text);
    return values;
}
