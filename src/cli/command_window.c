#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"
#include "platform/files.h"
#include "studio/studio.h"
#include "window/screenshot.h"

#define DEMO_PICTURE "sillage-demo.png"

static int save_demo(const sil_window_options *options) {
    sil_error error;
    if (!sil_save_first_frame(options, DEMO_PICTURE, &error)) {
        sil_prefix_error(&error, "there is no display, and the demo could not be saved: ");
        return conclude(false, &error);
    }
    char path[SIL_PATH_SIZE];
    report("there is no display, so the demo was drawn to %s",
           sil_real_path(DEMO_PICTURE, path) ? path : DEMO_PICTURE);
    return EXIT_OK;
}

static int open_window(const cli_arguments *arguments, const sil_host *host,
                       const sil_scene_file *scene, sil_source *source) {
    sil_error error;
    if (arguments->record != NULL && !sil_check_recording_path(arguments->record, &error)) {
        return conclude(false, &error);
    }
    sil_window_options options = window_options_of(arguments, host);
    options.scene = scene;
    options.source = source;
    options.editor = sil_open_editor;
    options.lab = sil_open_lab;
    options.record_path = arguments->record;
    const sil_window_result result = sil_run_window(&options, &error);
    if (result != SIL_WINDOW_NO_DISPLAY) {
        return conclude(result == SIL_WINDOW_CLOSED, &error);
    }
    if (!arguments->has_any) {
        return save_demo(&options);
    }
    report("%s", error.message);
    report("a picture needs no display: sillage render %s -o picture.png",
           arguments->operand_count > 0 ? arguments->operands[0] : SIL_DEMO_PRESET);
    return EXIT_FAILED;
}

static int run_window(const cli_arguments *arguments, const sil_host *host) {
    if (arguments->operand_count == 0 && arguments->override_count == 0 && !arguments->has_seed) {
        return open_window(arguments, host, NULL, NULL);
    }
    const char *const name =
        arguments->operand_count > 0 ? arguments->operands[0] : SIL_DEMO_PRESET;
    const sil_load_options options = load_options_of(arguments);
    sil_scene_file scene;
    sil_error error;
    sil_source source;
    if (!sil_open_source(&source, name, &options, arguments->seed, &error)) {
        return conclude(false, &error);
    }
    // A broken sprite is reported, with its file, before a window flashes up.
    sil_sprites *const sprites = sil_read_source(&source, host, &scene, &error);
    const bool ok = sprites != NULL;
    sil_destroy_sprites(sprites);
    const int status = ok ? open_window(arguments, host, &scene, &source) : conclude(false, &error);
    if (ok) {
        sil_free_scene_file(&scene);
    }
    sil_close_source(&source);
    return status;
}

const cli_command window_command = {
    .operands = "[EFFECT|SCENE]",
    .most_operands = 1,
    .summary = "Open the window: 2D particle effects over a live chemical field.",
    .details = "EFFECT is a preset's name or a file, and SCENE is a file or a name from\n"
               "sillage list --scenes. H shows the keys.",
    .example = "sillage fountain --set simulation_space=world",
    .flags = {{.option = &set_option},
              {.option = &seed_option},
              {.option = &record_option},
              {.option = &size_option},
              {.option = &renderer_option},
              {.option = &frames_option},
              {.option = &stats_option}},
    .uses_threads = true,
    .run = run_window,
};
