#include <stdio.h>

#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"

static int run_show(const cli_arguments *arguments, const sil_host *host) {
    (void)host;
    sil_effect_file effect;
    sil_text json;
    sil_error error;
    const sil_effect_form form = arguments->is_short ? SIL_FORM_SHORT : SIL_FORM_COMPLETE;
    const bool ok =
        load_effect(arguments, &effect, &error) && sil_format_effect(&effect, form, &json, &error);
    if (ok) {
        fputs(json.chars, stdout);
        sil_free_text(&json);
    }
    return conclude(ok, &error);
}

const cli_command show_command = {
    .name = "show",
    .operands = "EFFECT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print an effect's complete descriptor as JSON.",
    .details = "EFFECT is a preset's name or a file. The output is an effect file that reads back\n"
               "to the same descriptor. A sprite's path stays as written, so save it beside the\n"
               "original.",
    .example = "sillage show smoke --set 'speed=[2,5]' > my-smoke.json",
    .flags = {{.option = &set_option}, {.option = &short_option}},
    .run = run_show,
};
