#include <stdio.h>

#include "cli/command.h"
#include "sillage/presets.h"

static int run_list(const cli_arguments *arguments, const sil_host *host) {
    (void)host;
    const size_t presets = arguments->lists_scenes ? 0 : sil_preset_count();
    const size_t count = arguments->lists_all ? sil_effect_count() : presets;
    for (size_t i = 0; i < count; i++) {
        puts(sil_effect_name(i));
    }
    for (size_t i = 0; arguments->lists_scenes && i < sil_scene_count(); i++) {
        puts(sil_scene_name(i));
    }
    return EXIT_OK;
}

const cli_command list_command = {
    .name = "list",
    .summary = "Print the presets' names, one a line.",
    .example = "sillage list --all",
    .flags = {{.option = &all_option}, {.option = &scenes_option}},
    .run = run_list,
};
