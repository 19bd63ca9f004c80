// Where a command's data goes: standard output, or a file that is written whole or not at all.
#ifndef SIL_CLI_OUTPUT_H
#define SIL_CLI_OUTPUT_H

#include "io/inputs.h"
#include "io/output_file.h"

// Call these for each file that the command reads. No output may then replace it.
void note_input(const char *path);
void note_sprite_inputs(const sil_effect_file *effect);
const sil_inputs *noted_inputs(void);

// The index of the name's extension, in any case, among `extensions`, which end with NULL. A name
// with none, NULL among them, has the first. -1, with a message, for any other.
int output_format(const char *name, const char *const *extensions, sil_error *error);

// Whether other files can go beside this output and be named from there. Standard output, by any
// name, a pipe and a device have no such place.
bool lies_in_a_folder(const char *name);

// In these, a name of NULL or "-" is standard output. An interrupt removes an unfinished file.
bool is_same_output(const char *first, const char *second);
bool check_output(const char *name, sil_error *error);
bool open_output(const char *name, sil_output *output, sil_error *error);
bool write_png(const char *name, const sil_image *image, sil_error *error);

// No file is replaced unless all are whole. A failed write stays marked on its stream until then.
bool commit_outputs(sil_output *outputs, size_t count, sil_error *error);
bool commit_output(sil_output *output, sil_error *error);

// Accepts those that are zeroed, committed or failed to open.
void discard_outputs(sil_output *outputs, size_t count);

bool put_png(FILE *stream, const sil_image *image, sil_error *error);

// The exit code once standard output has been flushed.
int finish_outputs(int status);

#endif
