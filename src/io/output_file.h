// Writing a file whole or not at all, as a stream.
#ifndef SIL_IO_OUTPUT_FILE_H
#define SIL_IO_OUTPUT_FILE_H

#include "platform/files.h"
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

// The same for several that belong together. All are on the disk before any is put in its place,
// and if one fails, every target stays as it was.
bool sil_commit_outputs(sil_output *outputs, size_t count, sil_error *error);

// Puts the file in its place while it is still being written, for a log that must outlive a crash.
bool sil_publish_output(sil_output *output, sil_error *error);

// Closes the stream and leaves the target as it was. Accepts one that is zeroed or committed.
void sil_discard_output(sil_output *output);

typedef enum sil_new_file_result {
    SIL_NEW_FILE_WRITTEN,
    SIL_NEW_FILE_NAME_TAKEN, // No error is set.
    SIL_NEW_FILE_FAILED
} sil_new_file_result;

// As `sil_write_file`, but it never replaces a file.
sil_new_file_result sil_write_if_new(const char *path, const uint8_t *bytes, size_t size,
                                     sil_error *error);

// For `return SIL_FAIL_TO_WRITE(...)` straight after the call that failed, whose cause is in errno.
#define SIL_FAIL_TO_WRITE(error, path) SIL_FAIL_SYSTEM(error, "%s: cannot write it", path)

#endif
