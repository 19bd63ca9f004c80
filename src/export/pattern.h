// The names of a numbered sequence, such as frame_%03d.png.
#ifndef SIL_EXPORT_PATTERN_H
#define SIL_EXPORT_PATTERN_H

#include "platform/paths.h"
#include "sillage/io.h"

typedef struct sil_file_name {
    char text[SIL_PATH_CAPACITY];
} sil_file_name;

// Whether the base name has %d or %0Nd in it.
bool sil_is_numbered(const char *pattern);

// The base name must have one number, and write any other % as %%.
bool sil_check_pattern(const char *pattern, sil_error *error);

// `pattern` has passed the check.
sil_file_name sil_numbered_name(const char *pattern, int number);

#endif
