// The files that a job has read, so that none of its outputs replaces one.
#ifndef SIL_IO_INPUTS_H
#define SIL_IO_INPUTS_H

#include "platform/files.h"
#include "sillage/io.h"

typedef struct sil_input_file sil_input_file;

// Starts zeroed.
typedef struct sil_inputs {
    sil_input_file *first;
    bool is_incomplete; // Memory ran out, and so no file is known to be safe to replace.
} sil_inputs;

// Only regular files count: writing to a pipe or a device loses nothing that was read from it.
void sil_add_input(sil_inputs *inputs, const char *path);

// Fails if `output` leads to one of them, by whatever spelling or link. `inputs` may be NULL.
bool sil_check_not_input(const sil_inputs *inputs, const char *output, sil_error *error);

void sil_free_inputs(sil_inputs *inputs);

#endif
