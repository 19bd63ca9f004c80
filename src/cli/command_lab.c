#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"
#include "import/import.h"
#include "studio/studio.h"

// The scene is loaded here too, so that a broken one is reported before a window flashes up.
static int run_lab(const cli_arguments *arguments, const sil_host *host) {
    const char *const source = arguments->operands[0];
    const bool is_changed = arguments->override_count > 0 || arguments->has_seed;
    sil_error error;
    if (is_changed && source == NULL) {
        sil_set_error(&error, "--set and --seed need a SCENE to change");
        return report_usage(&lab_command, &error);
    }
    sil_load_options load_options = load_options_of(arguments);
    load_options.empty_is_scene = true;
    load_options.convert = sil_convert_foreign_quietly; // The lab reads the file again.
    sil_scene_file scene = {0};
    sil_window_options options = window_options_of(arguments, host);
    options.only_tool = sil_open_lab;
    options.start = (sil_tool_start){.path = source, .scene = is_changed ? &scene : NULL};
    const bool ok = sil_check_studio(&error) &&
                    load_scene(source, &load_options, arguments->seed, host, &scene, &error) &&
                    sil_run_window(&options, &error) == SIL_WINDOW_CLOSED;
    sil_free_scene_file(&scene);
    return conclude(ok, &error);
}

const cli_command lab_command = {
    .name = "lab",
    .operands = "[SCENE]",
    .most_operands = 1,
    .summary = "Open the lab, in a window: paint, blow, wall off and measure the field.",
    .details = "SCENE is a built-in scene's name or a file. Without one, the lab starts with a\n"
               "source and two probes in a breeze.",
    .example = "sillage lab plume",
    .flags = {{.option = &set_option},
              {.option = &seed_option},
              {.option = &size_option},
              {.option = &renderer_option},
              {.option = &frames_option},
              {.option = &stats_option}},
    .uses_threads = true,
    .run = run_lab,
};
