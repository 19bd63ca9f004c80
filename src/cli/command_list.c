#include <stdio.h>

#include "cli/command.h"
#include "sillage/presets.h"

static int run_list(const cli_arguments *arguments, const sil_host *host) {
    (void)arguments;
    (void)host;
    for (size_t i = 0; i < sil_preset_count(); i++) {
        puts(sil_preset_name(i));
    }
    return EXIT_OK;
}

const cli_command list_command = {
    .name = "list",
    .summary = "Print the presets' names, one a line.",
    .example = "sillage list",
    .run = run_list,
};
