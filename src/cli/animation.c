#include "cli/animation.h"

#include <string.h>

#include "cli/load.h"
#include "cli/output.h"
#include "cli/report.h"
#include "export/pattern.h"
#include "platform/temporaries.h"

enum { PROGRESS_STEPS = 10000 };

static bool is_sheet(const cli_arguments *arguments) {
    return arguments->animation.columns > 0;
}

bool wants_animation(const cli_arguments *arguments) {
    return arguments->animation_option != NULL ||
           sil_export_format_of(arguments->output) != SIL_EXPORT_SHEET;
}

bool check_animation_options(const cli_arguments *arguments, sil_error *error) {
    const char *const output = arguments->output;
    const sil_export_format format = sil_export_format_of(output);
    if (format == SIL_EXPORT_SHEET && !is_sheet(arguments)) {
        return SIL_FAIL(error,
                        "%s is for several frames, and -o is \"%s\"; add --sheet COLSxROWS, or "
                        "name a .gif, a .webp or a sequence such as frame_%%03d.png",
                        arguments->animation_option, output);
    }
    if (is_sheet(arguments) && (format != SIL_EXPORT_SHEET || strcmp(output, "-") == 0)) {
        return SIL_FAIL(error, "-o is \"%s\"; --sheet needs the name of one .png file", output);
    }
    if (arguments->has_padding && format != SIL_EXPORT_SHEET) {
        return SIL_FAIL(error, "--padding needs --sheet");
    }
    if (arguments->has_quality && format != SIL_EXPORT_WEBP) {
        return SIL_FAIL(error, "--quality is only for a .webp");
    }
    if (arguments->has_quality && arguments->animation.pixel_art.enabled) {
        return SIL_FAIL(error, "--quality is not for pixel art, which is stored without loss");
    }
    if (arguments->has_shutter && arguments->animation.motion_blur == 1) {
        return SIL_FAIL(error, "--shutter needs --motion-blur");
    }
    if (arguments->animation.premultiplied &&
        (format == SIL_EXPORT_GIF || format == SIL_EXPORT_WEBP)) {
        return SIL_FAIL(error, "--premultiplied is only for a sheet or a sequence");
    }
    return format != SIL_EXPORT_SEQUENCE || sil_check_pattern(output, error);
}

static sil_export_options options_of(const cli_arguments *arguments) {
    sil_export_options options = arguments->animation;
    options.format = sil_export_format_of(arguments->output);
    options.output = arguments->output;
    options.inputs = noted_inputs();
    options.width = arguments->has_size ? arguments->width : 0;
    options.height = arguments->has_size ? arguments->height : 0;
    options.start = arguments->time;
    options.keeps_start = arguments->has_time || arguments->has_ticks;
    options.has_view = arguments->has_view;
    options.view = arguments->view;
    options.has_background = arguments->has_background;
    options.background = arguments->background;
    options.hides_props = arguments->hides_props;
    return options;
}

static void report_notes(const sil_export *job, int *reported) {
    for (; sil_get_export_note(job, *reported) != NULL; ++*reported) {
        report("note: %s", sil_get_export_note(job, *reported));
    }
}

static bool step_until_ready(sil_export *job, sil_error *error) {
    cli_progress progress = start_progress("frames", PROGRESS_STEPS);
    int reported = 0;
    report_notes(job, &reported);
    bool ok = true;
    while (ok && !sil_is_export_ready(job)) {
        ok = sil_step_export(job, error);
        show_progress(&progress, (uint64_t)(sil_get_export_progress(job) * PROGRESS_STEPS));
    }
    end_progress(&progress);
    report_notes(job, &reported);
    return ok;
}

static sil_export_source source_of(const cli_arguments *arguments, const sil_scene_file *file,
                                   const sil_path *path, sil_world *world) {
    return file->is_single_effect
               ? (sil_export_source){.effect = file->effects,
                                     .seed = file->systems->seed,
                                     .path = path,
                                     .world = world}
               : (sil_export_source){.scene = file, .species = arguments->species};
}

bool render_animation(const cli_arguments *arguments, sil_legend *legend, const sil_host *host,
                      const sil_scene_file *file, sil_world *world, sil_error *error) {
    sil_path path = {0};
    if (!load_path(arguments, &path, error)) {
        return false;
    }
    sil_export_source source = source_of(arguments, file, &path, world);
    source.overlay = legend != NULL ? sil_draw_legend : NULL;
    source.overlay_user = legend;
    const sil_export_options options = options_of(arguments);
    sil_remove_temporaries_on_interrupt();
    sil_export *const job = sil_start_export(host, &source, &options, error);
    sil_free_path(&path);
    if (job != NULL && step_until_ready(job, error)) {
        return sil_finish_export(job, error);
    }
    sil_cancel_export(job);
    return false;
}

bool render_pixel_art(const cli_arguments *arguments, double time, const sil_host *host,
                      const sil_scene_file *file, sil_world *world, sil_error *error) {
    sil_export_options options = options_of(arguments);
    options.start = time;
    options.fps = SIL_EXPORT_MAX_FPS;
    options.duration = 1 / options.fps;
    if (options.pixel_art.palette_file != NULL) {
        note_input(options.pixel_art.palette_file);
    }
    sil_path path = {0};
    if (!load_path(arguments, &path, error)) {
        return false;
    }
    const sil_export_source source = source_of(arguments, file, &path, world);
    sil_export *const job = check_output(arguments->output, error)
                                ? sil_start_export_preview(host, &source, &options, error)
                                : NULL;
    sil_free_path(&path);
    sil_export_layout layout;
    const bool ok =
        job != NULL && step_until_ready(job, error) && sil_get_export_layout(job, &layout) &&
        write_png(arguments->output,
                  &(sil_image){layout.width, layout.height, sil_get_preview_frame(job, 0)}, error);
    sil_cancel_export(job);
    return ok;
}
