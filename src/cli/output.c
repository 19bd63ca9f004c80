#include "cli/output.h"

#include <SDL_stdinc.h>
#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/report.h"
#include "import/import.h"
#include "io/suggest.h"
#include "platform/process.h"
#include "platform/temporaries.h"
#include "sillage/image.h"

// A run of the program is one command, and these are the files that it has read.
static sil_inputs inputs;

void note_input(const char *path) {
    sil_add_input(&inputs, path);
}

void note_sprite_inputs(const sil_effect_file *effect) {
    sil_add_source_inputs(&inputs, NULL, effect, 1);
}

const sil_inputs *noted_inputs(void) {
    return &inputs;
}

int output_format(const char *name, const char *const *extensions, sil_error *error) {
    const char *const dot = name == NULL ? NULL : strrchr(sil_base_name(name), '.');
    if (dot == NULL) {
        return 0;
    }
    for (int i = 0; extensions[i] != NULL; i++) {
        if (SDL_strcasecmp(dot, extensions[i]) == 0) {
            return i;
        }
    }
    sil_set_error(error, "-o is \"%s\"; expected a name that ends in %s%s", name,
                  extensions[1] != NULL ? "one of " : "", sil_list_names(extensions).text);
    return -1;
}

static bool is_standard_output(const char *name) {
    return name == NULL || strcmp(name, "-") == 0;
}

bool lies_in_a_folder(const char *name) {
    const sil_file_kind kind = name != NULL ? sil_inspect_file(name).kind : SIL_FILE_MISSING;
    return !is_same_output(name, "-") && kind != SIL_FILE_PIPE && kind != SIL_FILE_DEVICE;
}

bool is_same_output(const char *first, const char *second) {
    if (!is_standard_output(first) && !is_standard_output(second)) {
        return sil_is_same_file(first, second);
    }
    const char *const other = is_standard_output(first) ? second : first;
    return is_standard_output(other) ||
           sil_are_one_file(sil_inspect_file(other), sil_inspect_stream(stdout));
}

bool check_output(const char *name, sil_error *error) {
    return is_standard_output(name) ||
           (sil_check_not_input(&inputs, name, error) && sil_check_output(name, error));
}

bool open_output(const char *name, sil_output *output, sil_error *error) {
    if (is_standard_output(name)) {
        *output = (sil_output){.stream = stdout};
        return true;
    }
    *output = (sil_output){0};
    sil_remove_temporaries_on_interrupt();
    return sil_check_not_input(&inputs, name, error) && sil_open_output(name, output, error);
}

bool commit_outputs(sil_output *outputs, size_t count, sil_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].stream != stdout) {
            continue;
        }
        // A failure of standard output alone is reported when the program ends.
        if (count > 1 && (fflush(stdout) != 0 || ferror(stdout))) {
            discard_outputs(outputs, count);
            return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM,
                               "no file was replaced, since standard output failed");
        }
        outputs[i] = outputs[--count];
        outputs[count] = (sil_output){0};
    }
    return sil_commit_outputs(outputs, count, error);
}

bool commit_output(sil_output *output, sil_error *error) {
    return commit_outputs(output, 1, error);
}

void discard_outputs(sil_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].stream != stdout) {
            sil_discard_output(&outputs[i]);
        }
    }
}

bool put_png(FILE *stream, const sil_image *image, sil_error *error) {
    sil_sdl_png png;
    if (!sil_sdl_encode_png(image, &png, error)) {
        return false;
    }
    fwrite(png.bytes, 1, png.size, stream);
    sil_sdl_free_png(&png);
    return true;
}

bool write_png(const char *name, const sil_image *image, sil_error *error) {
    sil_output output;
    const bool ok = open_output(name, &output, error) && put_png(output.stream, image, error) &&
                    commit_output(&output, error);
    discard_outputs(&output, 1);
    return ok;
}

int finish_outputs(int status) {
    sil_free_inputs(&inputs);
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    // A closed pipe, as after `| head`, is not worth a message on a terminal, but is in a log.
    const int cause = errno;
    if (cause != EPIPE || !sil_is_terminal(stderr)) {
        report("cannot write to standard output: %s", strerror(cause));
    }
    return EXIT_FAILED;
}
