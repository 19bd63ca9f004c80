#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"
#include "studio/studio.h"

// A broken scene is reported before a window flashes up.
static bool check_scene(const char *name, sil_error *error) {
    sil_load_options options = sil_program_load_options();
    options.empty_is_scene = true;
    sil_scene_file scene = {0};
    const bool ok = sil_load_scene_with(name, &options, &scene, error);
    sil_free_scene_file(&scene);
    return ok;
}

static int run_lab(const cli_arguments *arguments, const sil_host *host) {
    const sil_editor_start start = {.path = arguments->operand_count > 0 ? arguments->operands[0]
                                                                         : NULL};
    sil_window_options options = window_options_of(arguments, host);
    options.editor = sil_run_lab;
    sil_error error;
    return conclude(sil_check_studio(&error) && check_scene(start.path, &error) &&
                        sil_run_editor_window(&options, &start, &error),
                    &error);
}

const cli_command lab_command = {
    .name = "lab",
    .operands = "[SCENE]",
    .most_operands = 1,
    .summary = "Open the lab, in a window: paint, blow, wall off and measure the field.",
    .details = "SCENE is a built-in scene's name or a file. Without one, the lab starts with a\n"
               "source and two probes in a breeze.",
    .example = "sillage lab plume",
    .flags = {{.option = &size_option},
              {.option = &renderer_option},
              {.option = &frames_option},
              {.option = &stats_option}},
    .uses_threads = true,
    .run = run_lab,
};
