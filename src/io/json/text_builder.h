// Text that grows in memory. Running out of memory is remembered, so only the end needs a check.
#ifndef SIL_IO_JSON_TEXT_BUILDER_H
#define SIL_IO_JSON_TEXT_BUILDER_H

#include "core/error.h"
#include "sillage/io.h"

// Starts zeroed.
typedef struct sil_text_builder {
    sil_text text;
    size_t capacity;
    bool has_failed;
} sil_text_builder;

void sil_append_bytes(sil_text_builder *out, const void *bytes, size_t size);
void sil_append(sil_text_builder *out, const char *text);
void sil_append_format(sil_text_builder *out, const char *format, ...) SIL_PRINTF(2);

// Gives all that was appended, or else false and an empty text.
bool sil_finish_text(sil_text_builder *out, sil_text *text);

#endif
