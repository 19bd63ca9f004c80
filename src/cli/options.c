#include "cli/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/host.h"
#include "io/parse.h"

enum { LONGEST_SIDE = 16384, MOST_PIXELS = 8192 * 8192 };

bool read_numbers(const char *text, const char *separators, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, " ");
        const size_t length = strcspn(text, separators);
        const bool is_last = text[length] == '\0';
        if (!sil_parse_decimal(text, length, '.', &numbers[i]) || is_last != (i + 1 == count)) {
            return false;
        }
        text += length + 1;
    }
    return true;
}

bool read_between(const char *text, double min, double max, double *number) {
    return read_numbers(text, "", number, 1) && *number >= min && *number <= max;
}

// Also takes 1e6 and 4.0.
static bool read_count(const char *text, double min, uint64_t *count) {
    double number;
    if (!read_between(text, min, SIL_MAX_SECONDS * SIL_TICKS_PER_SECOND, &number) ||
        number != floor(number)) {
        return false;
    }
    *count = (uint64_t)number;
    return true;
}

static bool read_file_name(const char *text, const char **name) {
    *name = text;
    return *text != '\0';
}

static bool read_set(const char *text, cli_arguments *arguments) {
    arguments->overrides[arguments->override_count++] = text;
    return *text != '=' && strchr(text, '=') != NULL;
}

const cli_option set_option = {
    .name = "--set",
    .value_name = "KEY=VALUE",
    .allowed = "KEY=VALUE, such as speed=[2,5]",
    .help = "change a key to a JSON value or a bare word; may repeat",
    .read = read_set,
};

static bool read_seed(const char *text, cli_arguments *arguments) {
    arguments->has_seed = true;
    return sil_parse_uint64(text, &arguments->seed);
}

const cli_option seed_option = {
    .name = "--seed",
    .value_name = "N",
    .allowed = "a whole number from 0 to 18446744073709551615",
    .help = "the seed (default 0); in a scene, added to each system's",
    .read = read_seed,
};

static bool read_at(const char *text, cli_arguments *arguments) {
    arguments->has_time = true;
    return read_between(text, 0, SIL_MAX_SECONDS, &arguments->time);
}

const cli_option at_option = {
    .name = "--at",
    .value_name = "T",
    .allowed = "seconds from 0 to 1e10, such as 1.5",
    .help = "seconds since the start",
    .read = read_at,
};

static bool read_alpha(const char *text, cli_arguments *arguments) {
    arguments->has_alpha = true;
    return read_between(text, 0, 1, &arguments->alpha);
}

const cli_option alpha_option = {
    .name = "--alpha",
    .value_name = "A",
    .allowed = "a number from 0 to 1",
    .help = "what is drawn that fraction of the way from T - 1/60 to T",
    .read = read_alpha,
};

static bool read_path(const char *text, cli_arguments *arguments) {
    return read_file_name(text, &arguments->path);
}

const cli_option path_option = {
    .name = "--path",
    .value_name = "FILE",
    .allowed = "a file's name",
    .help = "move the emitter along a CSV of t,x,y",
    .read = read_path,
};

static bool read_ticks(const char *text, cli_arguments *arguments) {
    arguments->has_ticks = true;
    return read_count(text, 0, &arguments->ticks);
}

const cli_option ticks_option = {
    .name = "--ticks",
    .value_name = "N",
    .allowed = "a whole number from 0 to 6e11",
    .help = "how many ticks to run",
    .read = read_ticks,
};

static bool read_initial(const char *text, cli_arguments *arguments) {
    return read_file_name(text, &arguments->initial);
}

const cli_option initial_option = {
    .name = "--initial",
    .value_name = "FILE",
    .allowed = "a file's name",
    .help = "start from this grid, CSV or .npy, of the field's size",
    .read = read_initial,
};

static bool read_output(const char *text, cli_arguments *arguments) {
    return read_file_name(text, &arguments->output);
}

const cli_option output_option = {
    .name = "--output",
    .short_name = "-o",
    .value_name = "FILE",
    .allowed = "a file's name, or - for standard output",
    .help = "the file to write, or - for standard output",
    .read = read_output,
};

static bool is_side(double pixels) {
    return pixels >= 1 && pixels <= LONGEST_SIDE && pixels == floor(pixels);
}

static bool read_size(const char *text, cli_arguments *arguments) {
    double sides[2];
    if (!read_numbers(text, "xX", sides, 2) || !is_side(sides[0]) || !is_side(sides[1])) {
        return false;
    }
    arguments->has_size = true;
    arguments->width = (int)sides[0];
    arguments->height = (int)sides[1];
    return sides[0] * sides[1] <= MOST_PIXELS;
}

const cli_option size_option = {
    .name = "--size",
    .value_name = "WxH",
    .allowed = "WxH such as 1280x720, with sides from 1 to 16384 and at most 67108864 pixels",
    .help = "width and height (default 1280x720)",
    .read = read_size,
};

static bool read_background(const char *text, cli_arguments *arguments) {
    arguments->has_background = true;
    return sil_parse_hex_color(strcmp(text, "transparent") == 0 ? "#00000000" : text,
                               &arguments->background);
}

const cli_option background_option = {
    .name = "--background",
    .value_name = "COLOR",
    .allowed = "transparent, '#rrggbb' or '#rrggbbaa' (quote the # in a shell)",
    .help = "transparent or '#rrggbb' (default: the heatmap's darkest)",
    .read = read_background,
};

static bool is_span(double from, double to) {
    return fabs(from) <= SIL_MAX_COORDINATE && fabs(to) <= SIL_MAX_COORDINATE &&
           (float)to - (float)from >= 1e-6F;
}

static bool read_view(const char *text, cli_arguments *arguments) {
    double at[4];
    if (!read_numbers(text, ",", at, 4) || !is_span(at[0], at[2]) || !is_span(at[1], at[3])) {
        return false;
    }
    arguments->has_view = true;
    arguments->view = (sil_bounds){{(float)at[0], (float)at[1]}, {(float)at[2], (float)at[3]}};
    return true;
}

const cli_option view_option = {
    .name = "--view",
    .value_name = "X0,Y0,X1,Y1",
    .allowed = "X0,Y0,X1,Y1 within 1e12 of 0, with X1 and Y1 at least 1e-6 above X0 and Y0",
    .help = "the world rectangle to show (default: the field's)",
    .read = read_view,
};

static bool read_renderer(const char *text, cli_arguments *arguments) {
    static const char *const names[] = {
        [SIL_RENDERER_AUTO] = "auto", [SIL_RENDERER_GPU] = "gpu", [SIL_RENDERER_CPU] = "cpu"};
    for (size_t i = 0; i < SIL_COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            arguments->renderer = (sil_renderer_choice)i;
            return true;
        }
    }
    return false;
}

const cli_option renderer_option = {
    .name = "--renderer",
    .value_name = "auto|gpu|cpu",
    .allowed = "auto, gpu or cpu",
    .help = "what draws (default auto: the GPU if there is a real one)",
    .read = read_renderer,
};

static bool read_frames(const char *text, cli_arguments *arguments) {
    return read_count(text, 1, &arguments->frames);
}

const cli_option frames_option = {
    .name = "--frames",
    .value_name = "N",
    .allowed = "a whole number from 1 to 6e11",
    .help = "quit after this many frames",
    .read = read_frames,
};

static bool read_stats(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->stats = true;
    return true;
}

const cli_option stats_option = {
    .name = "--stats",
    .help = "on leaving, print frame times as key=value lines",
    .read = read_stats,
};

// Standard output carries the checksum.
static bool read_record(const char *text, cli_arguments *arguments) {
    return strcmp(text, "-") != 0 && read_file_name(text, &arguments->record);
}

const cli_option record_option = {
    .name = "--record",
    .value_name = "FILE",
    .allowed = "a file's name, such as run.silrec",
    .help = "save the run, for sillage replay",
    .read = read_record,
};

static bool read_window(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->in_window = true;
    return true;
}

const cli_option window_option = {
    .name = "--window",
    .help = "show the run, at its own speed",
    .read = read_window,
};

static bool read_all(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->lists_all = true;
    return true;
}

const cli_option all_option = {
    .name = "--all",
    .help = "then the gallery's effects too",
    .read = read_all,
};

static bool read_scenes(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->lists_scenes = true;
    return true;
}

const cli_option scenes_option = {
    .name = "--scenes",
    .help = "the built-in scenes instead, or with --all at the end",
    .read = read_scenes,
};

static bool read_series(const char *text, cli_arguments *arguments) {
    return read_file_name(text, &arguments->series);
}

const cli_option series_option = {
    .name = "--series",
    .value_name = "FILE",
    .allowed = "a file's name, or - for standard output",
    .help = "write the ledger and the probes, tick by tick, as CSV",
    .read = read_series,
};

static bool read_every(const char *text, cli_arguments *arguments) {
    return read_count(text, 1, &arguments->every);
}

const cli_option every_option = {
    .name = "--every",
    .value_name = "K",
    .allowed = "a whole number from 1 to 6e11",
    .help = "ticks between the rows of --series (default 1)",
    .read = read_every,
};

static bool read_legend(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->has_legend = arguments->shows_legend = true;
    return true;
}

const cli_option legend_option = {
    .name = "--legend",
    .help = "add a scene's title, time, ledger and colour scale",
    .read = read_legend,
};

static bool read_no_legend(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->has_legend = true;
    arguments->shows_legend = false;
    return true;
}

const cli_option no_legend_option = {
    .name = "--no-legend",
    .help = "leave them out",
    .read = read_no_legend,
};

static bool read_short(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->is_short = true;
    return true;
}

const cli_option short_option = {
    .name = "--short",
    .help = "only what differs from the defaults",
    .read = read_short,
};
