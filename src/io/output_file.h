// Writing a file whole or not at all, as a stream.
#ifndef SIL_IO_OUTPUT_FILE_H
#define SIL_IO_OUTPUT_FILE_H

#include <stdio.h>

#include "sillage/io.h"

typedef struct sil_output {
    FILE *stream;
    const char *path;                  // As the caller gave it.
    char target[SIL_PATH_CAPACITY];    // Where its symbolic links lead.
    char temporary[SIL_PATH_CAPACITY]; // Empty where `stream` is the target itself.
} sil_output;

// Opens a temporary file beside the target, with the target's permissions. Devices, pipes and
// /dev/stdout cannot be replaced, so they are opened themselves.
bool sil_open_output(const char *path, sil_output *output, sil_error *error);

// Whether `path` could be written now, so that long work need not end in a refusal.
bool sil_check_output(const char *path, sil_error *error);

// Closes the stream and, if every write to it succeeded, puts the file in its place.
bool sil_commit_output(sil_output *output, sil_error *error);

// Closes the stream and leaves the target as it was.
void sil_discard_output(sil_output *output);

#endif
