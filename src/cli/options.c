// Every option, after the functions that read the few whose values are not a plain number, file
// name or switch. Each command lists the options that it takes.
#include "cli/options.h"

#include <math.h>
#include <string.h>

#include "core/host.h"
#include "io/parse.h"

enum { LONGEST_SIDE = 16384, MOST_PIXELS = 8192 * 8192 };

#define MOST_TICKS (SIL_MAX_SECONDS * SIL_TICKS_PER_SECOND)

// Reads exactly `count` numbers with one of `separators` between them.
static bool read_numbers(const char *text, const char *separators, double *numbers, size_t count) {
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

static bool read_between(const char *text, double min, double max, double *number) {
    return read_numbers(text, "", number, 1) && *number >= min && *number <= max;
}

static bool is_whole_between(double number, double min, double max) {
    return number >= min && number <= max && number == floor(number);
}

static bool store_value(const cli_option *option, const char *text, void *member) {
    if (option->type == CLI_SWITCH) {
        *(bool *)member = true;
        return true;
    }
    if (option->type == CLI_FILE_NAME) {
        *(const char **)member = text;
        return *text != '\0';
    }
    if (option->type == CLI_DOUBLE) {
        return read_between(text, option->min, option->max, member);
    }
    // A whole number may be written as 1e6 or 4.0.
    double number;
    if (!read_numbers(text, "", &number, 1) ||
        !is_whole_between(number, option->min, option->max)) {
        return false;
    }
    if (option->type == CLI_INT) {
        *(int *)member = (int)number;
    } else {
        *(uint64_t *)member = (uint64_t)number;
    }
    return true;
}

bool read_option(const cli_option *option, const char *text, cli_arguments *arguments) {
    char *const members = (char *)arguments;
    if (option->given_offset != 0) {
        *(bool *)(members + option->given_offset) = true;
    }
    if (option->is_for_animation) {
        arguments->animation_option = option->name;
    }
    return option->read != NULL ? option->read(text, arguments)
                                : store_value(option, text, members + option->offset);
}

static bool read_set(const char *text, cli_arguments *arguments) {
    arguments->overrides[arguments->override_count++] = text;
    return *text != '=' && strchr(text, '=') != NULL;
}

// A second one is refused, since it would silently take the place of the first.
static bool read_sweep(const char *text, cli_arguments *arguments) {
    arguments->has_second_sweep = arguments->sweep != NULL;
    arguments->sweep = text;
    return *text != '=' && strchr(text, '=') != NULL;
}

static bool read_seed(const char *text, cli_arguments *arguments) {
    return sil_parse_uint64(text, &arguments->seed);
}

// Two whole numbers, as in 1280x720.
static bool read_sides(const char *text, int longest, int *width, int *height) {
    double sides[2];
    if (!read_numbers(text, "xX", sides, 2) || !is_whole_between(sides[0], 1, longest) ||
        !is_whole_between(sides[1], 1, longest)) {
        return false;
    }
    *width = (int)sides[0];
    *height = (int)sides[1];
    return true;
}

static bool read_size(const char *text, cli_arguments *arguments) {
    return read_sides(text, LONGEST_SIDE, &arguments->width, &arguments->height) &&
           arguments->width * arguments->height <= MOST_PIXELS;
}

static bool read_background(const char *text, cli_arguments *arguments) {
    return sil_parse_hex_color(strcmp(text, "transparent") == 0 ? "#00000000" : text,
                               &arguments->background);
}

static bool is_span(double from, double to) {
    return fabs(from) <= SIL_MAX_COORDINATE && fabs(to) <= SIL_MAX_COORDINATE &&
           (float)to - (float)from >= 1e-6F;
}

static bool read_view(const char *text, cli_arguments *arguments) {
    double at[4];
    if (!read_numbers(text, ",", at, 4) || !is_span(at[0], at[2]) || !is_span(at[1], at[3])) {
        return false;
    }
    arguments->view = (sil_bounds){{(float)at[0], (float)at[1]}, {(float)at[2], (float)at[3]}};
    return true;
}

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

// "-" is refused, because the checksum is printed on standard output.
static bool read_record(const char *text, cli_arguments *arguments) {
    arguments->record = text;
    return *text != '\0' && strcmp(text, "-") != 0;
}

static bool read_no_legend(const char *text, cli_arguments *arguments) {
    (void)text;
    arguments->shows_legend = false;
    return true;
}

static bool read_sheet(const char *text, cli_arguments *arguments) {
    return read_sides(text, SIL_MAX_CANVAS_SIDE, &arguments->animation.columns,
                      &arguments->animation.rows);
}

// A number counts colours. A file of such a name can be given as ./8.
static bool read_palette(const char *text, cli_arguments *arguments) {
    sil_pixel_art *const art = &arguments->animation.pixel_art;
    double number = 0;
    const bool is_number = read_numbers(text, "", &number, 1);
    const bool is_allowed = is_whole_between(number, SIL_EXPORT_MIN_COLORS, SIL_EXPORT_MAX_COLORS);
    art->palette_file = is_number ? NULL : text;
    art->colors = is_allowed ? (int)number : 0;
    return is_number ? is_allowed : *text != '\0';
}

static bool read_outline(const char *text, cli_arguments *arguments) {
    sil_pixel_art *const art = &arguments->animation.pixel_art;
    art->has_outline = true;
    return sil_parse_hex_color(text, &art->outline) && art->outline.a == 1;
}

static bool read_texture(const char *text, cli_arguments *arguments) {
    sil_import_options *const options = &arguments->import;
    if (*text == '\0' || options->texture_count == SIL_MOST_TEXTURES) {
        return false;
    }
    options->textures[options->texture_count++] = text;
    return true;
}

const cli_option set_option = {
    .name = "--set",
    .value_name = "KEY=VALUE",
    .allowed = "KEY=VALUE, such as speed=[2,5]",
    .help = "change a key to a JSON value or a bare word; may repeat",
    .read = read_set,
};

const cli_option seed_option = {
    .name = "--seed",
    .value_name = "N",
    .allowed = "a whole number from 0 to 18446744073709551615",
    .help = "the seed (default 0); in a scene, added to each system's",
    .read = read_seed,
    CLI_NOTES(has_seed),
};

const cli_option at_option = {
    .name = "--at",
    .value_name = "T",
    .allowed = "seconds from 0 to 1e10, such as 1.5",
    .help = "seconds since the start",
    CLI_STORES_BETWEEN(time, 0, SIL_MAX_SECONDS),
    CLI_NOTES(has_time),
};

const cli_option alpha_option = {
    .name = "--alpha",
    .value_name = "A",
    .allowed = "a number from 0 to 1",
    .help = "what is drawn that fraction of the way from T - 1/60 to T",
    CLI_STORES_BETWEEN(alpha, 0, 1),
    CLI_NOTES(has_alpha),
};

const cli_option path_option = {
    .name = "--path",
    .value_name = "FILE",
    .allowed = "a file's name",
    .help = "move the emitter along a CSV of t,x,y",
    CLI_STORES(path),
};

const cli_option world_option = {
    .name = "--world",
    .value_name = "SCENE",
    .allowed = "a scene's name or file",
    .help = "play the effect in that scene's world, walls and wind",
    CLI_STORES(world),
};

const cli_option events_option = {
    .name = "--events",
    .help = "print the hits and deaths up to T instead",
    CLI_STORES(prints_events),
};

const cli_option ticks_option = {
    .name = "--ticks",
    .value_name = "N",
    .allowed = "a whole number from 0 to 6e11",
    .help = "how many ticks to run",
    CLI_STORES_BETWEEN(ticks, 0, MOST_TICKS),
    CLI_NOTES(has_ticks),
};

const cli_option initial_option = {
    .name = "--initial",
    .value_name = "FILE",
    .allowed = "a file's name",
    .help = "start from this grid, CSV or .npy, of the field's size",
    CLI_STORES(initial),
};

const cli_option output_option = {
    .name = "--output",
    .short_name = "-o",
    .value_name = "FILE",
    .allowed = "a file's name, or - for standard output",
    .help = "the file to write, or - for standard output",
    CLI_STORES(output),
};

const cli_option size_option = {
    .name = "--size",
    .value_name = "WxH",
    .allowed = "WxH such as 1280x720, with sides from 1 to 16384 and at most 67108864 pixels",
    .help = "width and height (default 1280x720)",
    .read = read_size,
    CLI_NOTES(has_size),
};

const cli_option background_option = {
    .name = "--background",
    .value_name = "COLOR",
    .allowed = "transparent, '#rrggbb' or '#rrggbbaa' (quote the # in a shell)",
    .help = "transparent or '#rrggbb' (default: the heatmap's darkest)",
    .read = read_background,
    CLI_NOTES(has_background),
};

const cli_option view_option = {
    .name = "--view",
    .value_name = "X0,Y0,X1,Y1",
    .allowed = "X0,Y0,X1,Y1 within 1e12 of 0, with X1 and Y1 at least 1e-6 above X0 and Y0",
    .help = "the world rectangle to show (default: the field's)",
    .read = read_view,
    CLI_NOTES(has_view),
};

const cli_option renderer_option = {
    .name = "--renderer",
    .value_name = "auto|gpu|cpu",
    .allowed = "auto, gpu or cpu",
    .help = "what draws (default auto: the GPU if there is a real one)",
    .read = read_renderer,
};

const cli_option frames_option = {
    .name = "--frames",
    .value_name = "N",
    .allowed = "a whole number from 1 to 6e11",
    .help = "quit after this many frames",
    CLI_STORES_BETWEEN(frames, 1, MOST_TICKS),
};

const cli_option stats_option = {
    .name = "--stats",
    .help = "on leaving, print frame times as key=value lines",
    CLI_STORES(stats),
};

const cli_option record_option = {
    .name = "--record",
    .value_name = "FILE",
    .allowed = "a file's name, such as run.silrec",
    .help = "save the run, for sillage replay",
    .read = read_record,
};

const cli_option window_option = {
    .name = "--window",
    .help = "show the run, at its own speed",
    CLI_STORES(in_window),
};

const cli_option all_option = {
    .name = "--all",
    .help = "then the gallery's effects too",
    CLI_STORES(lists_all),
};

const cli_option scenes_option = {
    .name = "--scenes",
    .help = "the built-in scenes instead, or with --all at the end",
    CLI_STORES(lists_scenes),
};

const cli_option series_option = {
    .name = "--series",
    .value_name = "FILE",
    .allowed = "a file's name, or - for standard output",
    .help = "write the ledger and the probes, tick by tick, as CSV",
    CLI_STORES(series),
};

const cli_option species_option = {
    .name = "--species",
    .value_name = "NAME",
    .allowed = "a species' name",
    .help = "the species of the grid and of --initial (default: the first)",
    CLI_STORES(species),
};

const cli_option sweep_option = {
    .name = "--sweep",
    .value_name = "KEY=V1,V2,...",
    .allowed = "KEY=V1,V2,... such as field.decay=0,0.01,0.1",
    .help = "run once for each value of a --set key, into one series",
    .read = read_sweep,
};

const cli_option every_option = {
    .name = "--every",
    .value_name = "K",
    .allowed = "a whole number from 1 to 6e11",
    .help = "ticks between the rows of --series (default 1)",
    CLI_STORES_BETWEEN(every, 1, MOST_TICKS),
};

const cli_option legend_option = {
    .name = "--legend",
    .help = "add a scene's title, time, ledger and colour scale",
    CLI_STORES(shows_legend),
    CLI_NOTES(has_legend),
};

const cli_option no_legend_option = {
    .name = "--no-legend",
    .help = "leave them out",
    .read = read_no_legend,
    CLI_NOTES(has_legend),
};

const cli_option no_props_option = {
    .name = "--no-props",
    .help = "leave out the emitters that are props, such as a fire's logs",
    CLI_STORES(hides_props),
};

const cli_option short_option = {
    .name = "--short",
    .help = "only what differs from the defaults",
    CLI_STORES(is_short),
};

const cli_option duration_option = {
    .name = "--duration",
    .value_name = "S",
    .allowed = "seconds above 0 and up to 1e9",
    .help = "seconds to export (default: the effect's own, or about 2)",
    CLI_STORES_BETWEEN(animation.duration, 1e-9, 1e9),
    .is_for_animation = true,
};

const cli_option fps_option = {
    .name = "--fps",
    .value_name = "N",
    .allowed = "frames a second from 0.01 to 1000",
    .help = "frames a second (default 30; GIF 25; a sheet is filled)",
    CLI_STORES_BETWEEN(animation.fps, 0.01, SIL_EXPORT_MAX_FPS),
    .is_for_animation = true,
};

const cli_option sheet_option = {
    .name = "--sheet",
    .value_name = "COLSxROWS",
    .allowed = "COLSxROWS such as 8x8, each from 1 to 16384",
    .help = "make a sprite sheet, with NAME.json beside it",
    .read = read_sheet,
    .is_for_animation = true,
};

const cli_option padding_option = {
    .name = "--padding",
    .value_name = "N",
    .allowed = "a whole number from 0 to 64",
    .help = "pixels between a sheet's frames (default 2)",
    CLI_STORES_BETWEEN(animation.padding, 0, SIL_EXPORT_MAX_PADDING),
    CLI_NOTES(has_padding),
    .is_for_animation = true,
};

const cli_option loop_option = {
    .name = "--loop",
    .help = "adjust the effect so that it repeats without a seam",
    CLI_STORES(animation.loop),
    .is_for_animation = true,
};

const cli_option premultiplied_option = {
    .name = "--premultiplied",
    .help = "multiply PNG frames' colours by their alpha",
    CLI_STORES(animation.premultiplied),
    .is_for_animation = true,
};

const cli_option supersample_option = {
    .name = "--supersample",
    .value_name = "N",
    .allowed = "a whole number from 1 to 8",
    .help = "N x N samples in each pixel of a frame",
    CLI_STORES_BETWEEN(animation.supersample, 1, SIL_EXPORT_MAX_SUPERSAMPLE),
    .is_for_animation = true,
};

const cli_option motion_blur_option = {
    .name = "--motion-blur",
    .value_name = "N",
    .allowed = "a whole number from 1 to 64",
    .help = "N instants in each frame",
    CLI_STORES_BETWEEN(animation.motion_blur, 1, SIL_EXPORT_MAX_BLUR),
    .is_for_animation = true,
};

const cli_option shutter_option = {
    .name = "--shutter",
    .value_name = "SHARE",
    .allowed = "a number from 0 to 1",
    .help = "the share of a frame's time that they cover (default 0.5)",
    CLI_STORES_BETWEEN(animation.shutter, 0, 1),
    CLI_NOTES(has_shutter),
    .is_for_animation = true,
};

const cli_option quality_option = {
    .name = "--quality",
    .value_name = "N",
    .allowed = "a whole number from 1 to 100",
    .help = "of a WebP (default 90); 100 is without loss",
    CLI_STORES_BETWEEN(animation.quality, 1, SIL_EXPORT_LOSSLESS),
    CLI_NOTES(has_quality),
    .is_for_animation = true,
};

const cli_option tight_option = {
    .name = "--tight",
    .help = "waste no room: crop far sparks, and skip empty frames",
    CLI_STORES(animation.is_tight),
    .is_for_animation = true,
};

const cli_option pixel_art_option = {
    .name = "--pixel-art",
    .help = "whole pixels and hard edges; the next three imply it",
    CLI_STORES(animation.pixel_art.enabled),
};

const cli_option palette_option = {
    .name = "--palette",
    .value_name = "FILE|N",
    .allowed = "a .gpl, .hex or .png file, or a number of colours from 2 to 256",
    .help = "a .gpl, .hex or PNG palette, or find N colours",
    .read = read_palette,
    CLI_NOTES(animation.pixel_art.enabled),
};

const cli_option outline_option = {
    .name = "--outline",
    .value_name = "COLOR",
    .allowed = "'#rrggbb' (quote the # in a shell)",
    .help = "draw a line of '#rrggbb' around what shows",
    .read = read_outline,
    CLI_NOTES(animation.pixel_art.enabled),
};

const cli_option dither_option = {
    .name = "--dither",
    .help = "an ordered pattern in fades and between colours",
    CLI_STORES(animation.pixel_art.dithers),
    CLI_NOTES(animation.pixel_art.enabled),
};

const cli_option scale_option = {
    .name = "--pixels-per-unit",
    .value_name = "N",
    .allowed = "a number from 0.001 to 1e6",
    .help = "the file's pixels in one world unit (default 100)",
    CLI_STORES_BETWEEN(import.pixels_per_unit, 1e-3, 1e6),
};

const cli_option flip_option = {
    .name = "--flip-y",
    .help = "swap up and down",
    CLI_STORES(import.flips_y),
};

const cli_option texture_option = {
    .name = "--texture",
    .value_name = "FILE",
    .allowed = "an image or a JSON atlas, at most 16 times",
    .help = "the image or atlas to use; may repeat",
    .read = read_texture,
};

const cli_option strict_option = {
    .name = "--strict",
    .help = "fail, and write nothing, if anything is lost",
    CLI_STORES(is_strict),
};
