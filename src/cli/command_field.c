#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/report.h"
#include "core/host.h"
#include "export/series_csv.h"
#include "io/tables/grid_file.h"

typedef enum grid_format { GRID_CSV, GRID_NPY, GRID_PNG } grid_format;

static const char *const extensions[] = {".csv", ".npy", ".png", NULL};

// A small grid is enlarged by a whole factor, up to this many pixels on its longer side.
enum { PICTURE_SIDE = 1280 };

static sil_rgba8 color_of_cell(const sil_field *field, size_t cell) {
    const uint8_t *const solid = sil_field_get_solid(field);
    return solid != NULL && solid[cell] != 0
               ? sil_heatmap_wall_color()
               : sil_heatmap_color(sil_heatmap_level(sil_field_get_cells(field)[cell]));
}

static bool write_heatmap(FILE *out, const sil_field *field, sil_error *error) {
    const sil_field_def def = sil_field_get_def(field);
    const int longer = def.width > def.height ? def.width : def.height;
    const int zoom = longer < PICTURE_SIDE ? PICTURE_SIDE / longer : 1;
    sil_image image = {.width = def.width * zoom, .height = def.height * zoom};
    sil_rgba8 *const pixels = calloc((size_t)image.width * (size_t)image.height, sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the picture");
    }
    sil_rgba8 *pixel = pixels;
    for (int y = image.height - 1; y >= 0; y--) {
        const size_t row = (size_t)(y / zoom) * (size_t)def.width;
        for (int x = 0; x < def.width; x++) {
            const sil_rgba8 color = color_of_cell(field, row + (size_t)x);
            for (int i = 0; i < zoom; i++) {
                *pixel++ = color;
            }
        }
    }
    image.pixels = pixels;
    const bool ok = put_png(out, &image, error);
    free(pixels);
    return ok;
}

static bool write_grid(FILE *out, grid_format format, const sil_field *field, sil_error *error) {
    if (format == GRID_PNG) {
        return write_heatmap(out, field, error);
    }
    // A failed write stays marked on the stream, where closing it finds it.
    (format == GRID_NPY ? sil_write_grid_npy : sil_write_grid_csv)(out, field);
    return true;
}

static void write_series_row(FILE *out, const sil_scene *scene, const sil_scene_def *def) {
    double readings[SIL_MAX_PROBES] = {0};
    for (size_t i = 0; i < def->probe_count; i++) {
        readings[i] = sil_scene_read_probe(scene, i);
    }
    sil_write_series_row(out, def, sil_scene_get_tick(scene),
                         sil_field_get_ledger(sil_scene_get_field(scene)), readings);
}

// Writes a row for tick 0, for each --every ticks, and for the last. Gives the scene after --ticks,
// or NULL. It stops early once a write has failed.
static sil_scene *run_series(sil_scene_def def, const cli_arguments *arguments, FILE *out,
                             sil_error *error) {
    def.field.keeps_ledger = true;
    sil_scene *const scene = sil_create_scene(&def, error);
    if (scene == NULL) {
        return NULL;
    }
    sil_write_series_header(out, &def);
    write_series_row(out, scene, &def);
    cli_progress progress = start_progress("ticks", arguments->ticks);
    sil_advice advice = {0};
    for (uint64_t tick = 1; tick <= arguments->ticks && !ferror(out); tick++) {
        show_progress(&progress, tick);
        step_and_advise(scene, &advice, &progress);
        if (arguments->every == 0 || tick % arguments->every == 0 || tick == arguments->ticks) {
            write_series_row(out, scene, &def);
        }
    }
    end_progress(&progress);
    return scene;
}

static bool run_and_write(const cli_arguments *arguments, grid_format format, sil_scene_file *file,
                          sil_error *error) {
    const sil_load_options options = load_options_of(arguments);
    if (arguments->initial != NULL) {
        note_input(arguments->initial);
    }
    if ((arguments->initial != NULL &&
         !sil_load_initial_grid_with(arguments->initial, &options, file, error)) ||
        !check_output(arguments->output, error)) {
        return false;
    }
    const bool has_series = arguments->series != NULL;
    const bool has_grid = !has_series || arguments->output != NULL;
    sil_output outputs[2] = {0};
    sil_output *const grid = &outputs[has_series];
    if (has_series && !open_output(arguments->series, &outputs[0], error)) {
        return false;
    }
    sil_scene *const scene = has_series ? run_series(file->def, arguments, outputs[0].stream, error)
                                        : run_scene(&file->def, arguments->ticks, error);
    // A series that could not be written has cut the run short, and fails the commit.
    const bool writes_grid = has_grid && !(has_series && ferror(outputs[0].stream));
    const bool ok =
        scene != NULL &&
        (!writes_grid || (open_output(arguments->output, grid, error) &&
                          write_grid(grid->stream, format, sil_scene_get_field(scene), error))) &&
        commit_outputs(outputs, (size_t)has_series + writes_grid, error);
    discard_outputs(outputs, SIL_COUNT_OF(outputs));
    sil_destroy_scene(scene);
    return ok;
}

static bool check_series_options(const cli_arguments *arguments, sil_error *error) {
    if (arguments->series == NULL) {
        return arguments->every == 0 || SIL_FAIL(error, "--every needs --series");
    }
    return arguments->output == NULL || !is_same_output(arguments->output, arguments->series) ||
           SIL_FAIL(error,
                    "-o \"%s\" and --series \"%s\" are one file; each needs a file of its own",
                    arguments->output, arguments->series);
}

static int run_field(const cli_arguments *arguments, const sil_host *host) {
    sil_error error;
    const int format = output_format(arguments->output, extensions, &error);
    if (format < 0 || !check_series_options(arguments, &error)) {
        return report_usage(&field_command, &error);
    }
    sil_load_options options = load_options_of(arguments);
    options.empty_is_scene = true;
    sil_scene_file file = {0};
    const char *const source = arguments->operands[0];
    sil_sprites *const images =
        load_scene(source, &options, arguments->seed, host, &file, &error)
            ? load_scene_pixels(source != NULL ? source : "the habitat", &file, &error)
            : NULL;
    const bool ok = images != NULL && run_and_write(arguments, (grid_format)format, &file, &error);
    sil_destroy_sprites(images);
    sil_free_scene_file(&file);
    return conclude(ok, &error);
}

const cli_command field_command = {
    .name = "field",
    .operands = "[SCENE]",
    .most_operands = 1,
    .summary = "Run a scene and write its chemical field.",
    .details =
        "Without SCENE it runs the bare habitat; an effect stands in the habitat as a\n"
        "carrier. The CSV has a line for each row of cells, the bottom row first.\n\n"
        "--series has the columns tick,time,mass,deposited,decayed,outflow,removed and then\n"
        "one for each probe. With it, the grid is written only if -o is given.",
    .example = "sillage field fountain --ticks 600 --set 'field.wind=[0.05,0]' -o trail.png",
    .flags = {{.option = &ticks_option, .is_required = true},
              {.option = &initial_option},
              {.option = &output_option,
               .help = "a .csv, .npy or .png (default: CSV on standard output)"},
              {.option = &series_option},
              {.option = &every_option},
              {.option = &seed_option},
              {.option = &set_option}},
    .uses_threads = true,
    .run = run_field,
};
