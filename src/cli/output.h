// Where a command's data goes: standard output, or a file that is written whole or not at all.
#ifndef SIL_CLI_OUTPUT_H
#define SIL_CLI_OUTPUT_H

#include "io/output_file.h"

// Turns a closed pipe and a file size limit into failed writes.
void ignore_write_signals(void);

// The index of the name's extension, in any case, among `extensions`, which end with NULL. A name
// with none, NULL among them, has the first. -1, with a message, for any other.
int output_format(const char *name, const char *const *extensions, sil_error *error);

// In these, a name of NULL or "-" is standard output. An interrupt removes an unfinished file.
bool check_output(const char *name, sil_error *error);
bool open_output(const char *name, sil_output *output, sil_error *error);
bool commit_output(sil_output *output, sil_error *error);
bool write_png(const char *name, const sil_image *image, sil_error *error);

// The exit code once standard output has been flushed.
int finish_standard_output(int status);

#endif
