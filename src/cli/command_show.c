#include <stdio.h>

#include "cli/command.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/report.h"
#include "io/json/effect_override.h"
#include "io/json/scene_write.h"

// The habitat that an effect is loaded into is not printed, so a change to it would be lost.
static bool refuse_scene_overrides(const cli_arguments *arguments, sil_error *error) {
    for (size_t i = 0; i < arguments->override_count; i++) {
        const char *const part = sil_scene_part_of(arguments->overrides[i]);
        if (part != NULL) {
            return SIL_FAIL(error, "%s: override %s: an effect has no %s; only a scene does",
                            arguments->operands[0], arguments->overrides[i], part);
        }
    }
    return true;
}

static bool format_file(const cli_arguments *arguments, sil_scene_file *file, sil_text *json,
                        sil_error *error) {
    for (size_t i = 0; i < file->def.system_count; i++) {
        if (!check_sprite_names(arguments->operands[0], &file->effects[i], error)) {
            return false;
        }
    }
    const sil_effect_form form = arguments->is_short ? SIL_FORM_SHORT : SIL_FORM_COMPLETE;
    const bool is_saved = lies_in_a_folder(arguments->output);
    if (!file->is_single_effect) {
        // With no folder in this name, sprites' paths start from the working directory.
        return sil_format_scene_as(file, is_saved ? arguments->output : "standard output", form,
                                   json, error);
    }
    char folder[SIL_PATH_CAPACITY];
    return refuse_scene_overrides(arguments, error) &&
           (!is_saved || (sil_folder_of(arguments->output, folder, error) &&
                          sil_move_effect_file(file->effects, folder, error))) &&
           sil_format_effect(file->effects, form, json, error);
}

static int run_show(const cli_arguments *arguments, const sil_host *host) {
    const sil_load_options options = load_options_of(arguments);
    sil_scene_file file = {0};
    sil_text json = {0};
    sil_output output = {0};
    sil_error error;
    bool ok = load_scene(arguments->operands[0], &options, 0, host, &file, &error) &&
              open_output(arguments->output, &output, &error) &&
              format_file(arguments, &file, &json, &error);
    if (ok) {
        fputs(json.chars, output.stream);
        ok = commit_output(&output, &error);
    }
    discard_outputs(&output, 1);
    sil_free_text(&json);
    sil_free_scene_file(&file);
    return conclude(ok, &error);
}

const cli_command show_command = {
    .name = "show",
    .operands = "EFFECT|SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print an effect or a scene as JSON, to start your own from.",
    .details = "It takes a built-in name or a file, and the output reads back the same. With -o,\n"
               "sprites' paths start from that file's folder. Without, an effect's stay as\n"
               "written, and a scene's start from the working directory.",
    .example = "sillage show smoke --set 'speed=[2,5]' > my-smoke.json",
    .flags = {{.option = &set_option},
              {.option = &short_option},
              {.option = &output_option, .help = "the file to write (default: standard output)"}},
    .run = run_show,
};
