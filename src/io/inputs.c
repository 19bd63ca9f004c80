#include "io/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

struct sil_input_file {
    sil_input_file *next;
    sil_file_info info;
    char *path; // In the same allocation, just after the struct.
};

static const sil_input_file *find(const sil_inputs *inputs, const char *path, sil_file_info info) {
    const sil_input_file *input = inputs->first;
    while (input != NULL && !sil_are_one_file(input->info, info) &&
           strcmp(input->path, path) != 0) {
        input = input->next;
    }
    return input;
}

void sil_add_input(sil_inputs *inputs, const char *path) {
    const sil_file_info info = sil_inspect_file(path);
    if (info.kind != SIL_FILE_REGULAR || find(inputs, path, info) != NULL) {
        return;
    }
    const size_t size = strlen(path) + 1;
    sil_input_file *const input = malloc(sizeof *input + size);
    if (input == NULL) {
        inputs->is_incomplete = true;
        return;
    }
    *input = (sil_input_file){inputs->first, info, memcpy(input + 1, path, size)};
    inputs->first = input;
}

bool sil_check_not_input(const sil_inputs *inputs, const char *output, sil_error *error) {
    const sil_file_info info = sil_inspect_file(output);
    if (inputs == NULL || info.kind != SIL_FILE_REGULAR) {
        return true;
    }
    if (inputs->is_incomplete) {
        return SIL_FAIL_MEMORY(error, "%s: not enough memory to tell whether it is an input",
                               output);
    }
    const sil_input_file *const input = find(inputs, output, info);
    return input == NULL ||
           SIL_FAIL(error, "%s: writing it would replace the input %s; choose another name", output,
                    input->path);
}

void sil_free_inputs(sil_inputs *inputs) {
    while (inputs->first != NULL) {
        sil_input_file *const input = inputs->first;
        inputs->first = input->next;
        free(input);
    }
}
