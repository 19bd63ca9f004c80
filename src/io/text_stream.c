#ifndef _GNU_SOURCE
#define _GNU_SOURCE // For fopencookie.
#endif
#include "io/text_stream.h"

#include <stdlib.h>
#include <string.h>

// Where glibc's open_memstream cannot grow, it drops the bytes and marks no error.
#ifdef __GLIBC__
static ssize_t append(void *cookie, const char *bytes, size_t size) {
    sil_text_stream *const stream = cookie;
    sil_text *const text = &stream->text;
    if (size >= stream->capacity - text->length) {
        const size_t needed = text->length + size + 1;
        char *const grown = needed <= SIZE_MAX / 2 ? realloc(text->chars, 2 * needed) : NULL;
        if (grown == NULL) {
            return 0;
        }
        text->chars = grown;
        stream->capacity = 2 * needed;
    }
    memcpy(text->chars + text->length, bytes, size);
    text->length += size;
    text->chars[text->length] = '\0';
    return (ssize_t)size;
}
#endif

bool sil_open_text_stream(sil_text_stream *stream) {
    *stream = (sil_text_stream){0};
#ifdef __GLIBC__
    stream->out = fopencookie(stream, "w", (cookie_io_functions_t){.write = append});
#else
    stream->out = open_memstream(&stream->text.chars, &stream->text.length);
#endif
    return stream->out != NULL;
}

bool sil_close_text_stream(sil_text_stream *stream, sil_text *text) {
    const bool has_all = !ferror(stream->out);
    const bool is_whole = fclose(stream->out) == 0 && has_all && stream->text.chars != NULL;
    *text = stream->text;
    if (!is_whole) {
        sil_free_text(text);
    }
    return is_whole;
}
