#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/report.h"
#include "cli/series.h"
#include "core/host.h"
#include "io/tables/grid_file.h"

typedef enum grid_format { GRID_CSV, GRID_NPY, GRID_PNG } grid_format;

static const char *const extensions[] = {".csv", ".npy", ".png", NULL};

// A small grid is enlarged by a whole factor, up to this many pixels on its longer side.
enum { PICTURE_SIDE = 1280 };

static sil_rgba8 color_of_value(const sil_field_def *def, size_t species, double value) {
    if (def->species_count == 0) {
        return sil_heatmap_color(sil_heatmap_level(value));
    }
    const float level = sil_heatmap_species_level(&def->species[species], value);
    sil_rgba8 color;
    sil_heatmap_mix(&def->species[species], 1, (const float *[]){&level}, 1, &color);
    return color;
}

static sil_rgba8 color_of_cell(const sil_field *field, const sil_field_def *def, size_t species,
                               size_t cell) {
    const uint8_t *const solid = sil_field_get_solid(field);
    return solid != NULL && solid[cell] != 0
               ? sil_heatmap_wall_color()
               : color_of_value(def, species, sil_field_get_species_cells(field, species)[cell]);
}

static bool write_heatmap(FILE *out, const sil_field *field, size_t species, sil_error *error) {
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
            const sil_rgba8 color = color_of_cell(field, &def, species, row + (size_t)x);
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

static bool write_grid(FILE *out, grid_format format, const sil_field *field, size_t species,
                       sil_error *error) {
    if (format == GRID_PNG) {
        return write_heatmap(out, field, species, error);
    }
    const sil_field_def def = sil_field_get_def(field);
    const sil_grid_shape shape = {.width = def.width, .height = def.height};
    // A failed write stays marked on the stream, where closing it finds it.
    (format == GRID_NPY ? sil_write_cells_npy : sil_write_cells_csv)(
        out, shape, sil_field_get_species_cells(field, species));
    return true;
}

static bool run_and_write(const cli_arguments *arguments, grid_format format,
                          const cli_field_scene *loaded, sil_error *error) {
    if (!check_output(arguments->output, error)) {
        return false;
    }
    const sil_scene_def *const def = &loaded->file.def;
    const bool has_series = arguments->series != NULL;
    const bool has_grid = !has_series || arguments->output != NULL;
    sil_output outputs[2] = {0};
    sil_output *const grid = &outputs[has_series];
    if (has_series && !open_output(arguments->series, &outputs[0], error)) {
        return false;
    }
    sil_scene *const scene = has_series ? run_series(def, arguments, outputs[0].stream, error)
                                        : run_scene(def, arguments->ticks, error);
    // A series that could not be written has cut the run short, and fails the commit.
    const bool writes_grid = has_grid && !(has_series && ferror(outputs[0].stream));
    const bool ok = scene != NULL &&
                    (!writes_grid || (open_output(arguments->output, grid, error) &&
                                      write_grid(grid->stream, format, sil_scene_get_field(scene),
                                                 loaded->species, error))) &&
                    commit_outputs(outputs, (size_t)has_series + writes_grid, error);
    discard_outputs(outputs, SIL_COUNT_OF(outputs));
    sil_destroy_scene(scene);
    return ok;
}

static bool check_series_options(const cli_arguments *arguments, grid_format format,
                                 sil_error *error) {
    if (arguments->has_second_sweep) {
        return SIL_FAIL(error, "--sweep is given twice; it varies one key, and --set fixes others");
    }
    if (arguments->sweep != NULL) {
        return arguments->output == NULL || (arguments->series == NULL && format == GRID_CSV) ||
               SIL_FAIL(error, "--sweep writes one CSV of the series and no grid; name that file "
                               "with either -o or --series");
    }
    if (arguments->series == NULL) {
        return arguments->every == 0 || SIL_FAIL(error, "--every needs --series or --sweep");
    }
    return arguments->output == NULL || !is_same_output(arguments->output, arguments->series) ||
           SIL_FAIL(error,
                    "-o \"%s\" and --series \"%s\" are one file; each needs a file of its own",
                    arguments->output, arguments->series);
}

static int sweep_field(const cli_arguments *arguments, const sil_host *host) {
    const char *const name = arguments->series != NULL ? arguments->series : arguments->output;
    sil_error error;
    cli_sweep sweep;
    const bool is_split = split_sweep(arguments->sweep, &sweep, &error);
    const bool ok = is_split && run_sweep(&sweep, arguments, host, name, &error);
    free_sweep(&sweep);
    return is_split || error.code == SIL_ERROR_MEMORY ? conclude(ok, &error)
                                                      : report_usage(&field_command, &error);
}

static int run_field(const cli_arguments *arguments, const sil_host *host) {
    sil_error error;
    const int format = output_format(arguments->output, extensions, &error);
    if (format < 0 || !check_series_options(arguments, (grid_format)format, &error)) {
        return report_usage(&field_command, &error);
    }
    if (arguments->species != NULL && arguments->initial == NULL &&
        (arguments->sweep != NULL || (arguments->series != NULL && arguments->output == NULL))) {
        report("note: --species chooses a grid, and none is written; a series has every species");
    }
    if (arguments->sweep != NULL) {
        return sweep_field(arguments, host);
    }
    cli_field_scene loaded = {0};
    const bool ok = open_field_scene(arguments, host, &loaded, &error) &&
                    run_and_write(arguments, (grid_format)format, &loaded, &error);
    close_field_scene(&loaded);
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
        "one for each probe. With it, the grid is written only if -o is given. Reactions\n"
        "add the column reacted, and each further species b adds b.mass and so on.\n\n"
        "--sweep writes only that series, for each value in turn, with the value as the first\n"
        "column. Commas inside brackets or quotes belong to a value: 'field.wind=[0,0],[1,0]'.",
    .example = "sillage field fountain --ticks 600 --set 'field.wind=[0.05,0]' -o trail.png",
    .flags = {{.option = &ticks_option, .is_required = true},
              {.option = &initial_option},
              {.option = &output_option,
               .help = "a .csv, .npy or .png (default: CSV on standard output)"},
              {.option = &species_option},
              {.option = &series_option},
              {.option = &sweep_option},
              {.option = &every_option},
              {.option = &seed_option},
              {.option = &set_option}},
    .uses_threads = true,
    .run = run_field,
};
