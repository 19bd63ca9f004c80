// Reading whole files, and showing their text in messages.
#ifndef SIL_IO_TEXT_FILE_H
#define SIL_IO_TEXT_FILE_H

#include "core/text.h"
#include "platform/files.h"
#include "sillage/io.h"

// The bytes of a file or pipe of at most `limit` bytes. Messages start with the path.
bool sil_read_file(const char *path, size_t limit, sil_text *bytes, sil_error *error);

// The same for a format that starts with `signature`. A file that starts with something else, other
// than zeros, is read only far enough for the caller to see that.
bool sil_read_file_with_signature(const char *path, size_t limit, const char *signature,
                                  sil_text *bytes, sil_error *error);

// Reads up to `*size` bytes from the start of a file, and sets `*size` to their number.
bool sil_read_file_start(const char *path, char *start, size_t *size, sil_error *error);

// Turns UTF-16 into UTF-8 and every kind of line end into \n, drops a byte-order mark, and refuses
// NULs. Other bytes stay as they are. The caller frees `text` after a failure too.
bool sil_decode_text(sil_text *text, sil_error *error);

// The same into a copy of `bytes`.
bool sil_decode_bytes(const char *bytes, size_t size, sil_text *text, sil_error *error);

// `sil_read_file`, then `sil_decode_text`. Messages start with the path.
bool sil_read_text_file(const char *path, size_t limit, sil_text *text, sil_error *error);

typedef struct sil_excerpt {
    char text[80];
} sil_excerpt;

// The start of a text, to quote in a message. Control characters and stray bytes are escaped.
sil_excerpt sil_excerpt_of(const char *text, size_t length);

#endif
