#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"
#include "import/import.h"
#include "sillage/presets.h"
#include "studio/studio.h"

static bool is_built_in(const char *name) {
    sil_effect effect;
    return sil_find_effect(name, &effect);
}

// A sprite that cannot be read is no reason to refuse: the editor is where it gets mended.
static int run_edit(const cli_arguments *arguments, const sil_host *host) {
    const bool has_source = arguments->operand_count > 0;
    const char *const source = has_source ? arguments->operands[0] : SIL_DEMO_PRESET;
    sil_load_options load_options = load_options_of(arguments);
    load_options.convert = sil_convert_foreign_quietly; // The editor reads the file again.
    sil_effect_file effect;
    sil_scene_file scene = {0};
    sil_error error;
    if (!sil_check_studio(&error)) {
        return conclude(false, &error);
    }
    sil_error effect_error;
    const bool is_effect = sil_load_effect_with(source, &load_options, &effect, &effect_error);
    bool ok = is_effect || sil_load_scene_with(source, &load_options, &scene, &error);
    // A lone effect has no field or world for --set to change.
    if (scene.is_single_effect) {
        ok = false;
        error = effect_error;
    }
    if (ok) {
        sil_window_options options = window_options_of(arguments, host);
        options.only_tool = sil_open_editor;
        options.start = (sil_tool_start){.effect = is_effect ? &effect : NULL,
                                         .path = is_built_in(source) ? NULL : source,
                                         .scene = is_effect ? NULL : &scene,
                                         .shows_browser = !has_source};
        ok = sil_run_window(&options, &error) == SIL_WINDOW_CLOSED;
    }
    sil_free_scene_file(&scene);
    return conclude(ok, &error);
}

const cli_command edit_command = {
    .name = "edit",
    .operands = "[EFFECT]",
    .most_operands = 1,
    .summary = "Open the editor, in a window: change, scrub, save and export an effect.",
    .details = "EFFECT is a preset's name or a file, or a scene, whose world and first system are "
               "edited. Without one, the editor offers the presets.",
    .example = "sillage edit campfire",
    .flags = {{.option = &set_option},
              {.option = &size_option},
              {.option = &renderer_option},
              {.option = &frames_option},
              {.option = &stats_option}},
    .uses_threads = true,
    .run = run_edit,
};
