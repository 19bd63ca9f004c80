#include "io/json/text_builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Where `size` more bytes and a terminator go, or NULL.
static char *extend(sil_text_builder *out, size_t size) {
    sil_text *const text = &out->text;
    if (!out->has_failed && size >= out->capacity - text->length) {
        const size_t needed = text->length + size + 1;
        char *const grown = needed <= SIZE_MAX / 2 ? realloc(text->chars, 2 * needed) : NULL;
        out->has_failed = grown == NULL;
        if (grown != NULL) {
            text->chars = grown;
            out->capacity = 2 * needed;
        }
    }
    if (out->has_failed) {
        return NULL;
    }
    text->length += size;
    return text->chars + text->length - size;
}

void sil_append_bytes(sil_text_builder *out, const void *bytes, size_t size) {
    char *const end = extend(out, size);
    if (end != NULL) {
        memcpy(end, bytes, size);
        end[size] = '\0';
    }
}

void sil_append(sil_text_builder *out, const char *text) {
    sil_append_bytes(out, text, strlen(text));
}

void sil_append_format(sil_text_builder *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    out->has_failed |= size < 0;
    char *const end = extend(out, (size_t)size);
    if (end != NULL) {
        va_start(arguments, format);
        vsnprintf(end, (size_t)size + 1, format, arguments);
        va_end(arguments);
    }
}

bool sil_finish_text(sil_text_builder *out, sil_text *text) {
    sil_append(out, "");
    *text = out->text;
    if (out->has_failed) {
        sil_free_text(text);
    }
    return !out->has_failed;
}
