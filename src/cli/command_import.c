#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/report.h"
#include "platform/paths.h"

// The effect is put in place last, so it never names a sprite that is not there.
static bool write_together(const sil_sprite_files *sprites, const char *name, const char *json,
                           sil_error *error) {
    const size_t count = (size_t)sprites->count + 1;
    sil_output *const outputs = calloc(count, sizeof *outputs);
    if (outputs == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory to write the effect");
    }
    bool ok = true;
    for (size_t i = 0; ok && i + 1 < count; i++) {
        ok = open_output(sprites->files[i].path, &outputs[i], error);
        if (ok) {
            fwrite(sprites->files[i].png.bytes, 1, sprites->files[i].png.size, outputs[i].stream);
        }
    }
    ok = ok && open_output(name, &outputs[count - 1], error);
    if (ok) {
        fputs(json, outputs[count - 1].stream);
    }
    ok = ok && commit_outputs(outputs, count, error);
    discard_outputs(outputs, count);
    free(outputs);
    return ok;
}

// With the effect on standard output or a device, its textures go into the working directory.
static bool write_import(sil_import *import, const char *source, const sil_inputs *inputs,
                         const char *name, sil_error *error) {
    const bool is_file = lies_in_a_folder(name);
    if (is_file &&
        (!sil_check_not_input(inputs, name, error) || !sil_check_replaceable(name, error))) {
        return false;
    }
    sil_sprite_files sprites = {0};
    sil_text json = {0};
    const bool ok =
        check_output(name, error) &&
        sil_name_sprite_files(import, is_file ? name : sil_base_name(source), &sprites, error) &&
        sil_format_effect(&import->file, SIL_FORM_SHORT, &json, error) &&
        write_together(&sprites, name, json.chars, error);
    sil_free_text(&json);
    sil_free_sprite_files(&sprites);
    return ok;
}

static int run_import(const cli_arguments *arguments, const sil_host *host) {
    (void)host;
    const char *const source = arguments->operands[0];
    sil_import_options options = arguments->import;
    if (options.pixels_per_unit == 0) {
        options.pixels_per_unit = sil_default_import_options().pixels_per_unit;
    }
    sil_inputs inputs = {0};
    options.inputs = &inputs;
    sil_error error;
    sil_import *const import = sil_import_file(source, &options, &error);
    bool ok = import != NULL;
    if (ok) {
        sil_print_losses(import, source);
        ok = arguments->is_strict && sil_has_losses(import)
                 ? SIL_FAIL(&error, "%s: --strict allows no loss, so nothing was written", source)
                 : write_import(import, source, &inputs, arguments->output, &error);
    }
    sil_free_inputs(&inputs);
    sil_free_import(import);
    return conclude(ok, &error);
}

static void print_formats(void) {
    printf("FILE is %s.\n", sil_list_import_formats().text);
}

const cli_command import_command = {
    .name = "import",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Convert another program's effect to an effect file.",
    .print_lists = print_formats,
    .details = "Its textures are written beside it as PNG; without -o it is printed, and they go\n"
               "into the working directory. What could not be kept is listed on standard error.\n"
               "Every other command also opens such a file as it is.",
    .example = "sillage import fire.plist -o fire.json",
    .flags = {{.option = &output_option},
              {.option = &scale_option},
              {.option = &flip_option},
              {.option = &texture_option},
              {.option = &strict_option}},
    .run = run_import,
};
