// A stream that writes into memory, and knows when that has run out.
#ifndef SIL_IO_TEXT_STREAM_H
#define SIL_IO_TEXT_STREAM_H

#include <stdio.h>

#include "sillage/io.h"

// It must stay where it is while it is open.
typedef struct sil_text_stream {
    FILE *out;
    sil_text text;
    size_t capacity;
} sil_text_stream;

bool sil_open_text_stream(sil_text_stream *stream);

// Gives all that was written, or else false and an empty text.
bool sil_close_text_stream(sil_text_stream *stream, sil_text *text);

#endif
