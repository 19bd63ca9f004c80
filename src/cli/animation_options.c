#include "cli/animation_options.h"

#include <math.h>

static sil_export_options *options_for(cli_arguments *arguments, const char *option) {
    arguments->animation_option = option;
    return &arguments->animation;
}

static bool take_whole(double number, int min, int max, int *whole) {
    if (number < min || number > max || number != floor(number)) {
        return false;
    }
    *whole = (int)number;
    return true;
}

static bool read_whole(const char *text, int min, int max, int *whole) {
    double number;
    return read_numbers(text, "", &number, 1) && take_whole(number, min, max, whole);
}

static bool read_duration(const char *text, cli_arguments *arguments) {
    return read_between(text, 1e-9, 1e9, &options_for(arguments, "--duration")->duration);
}

const cli_option duration_option = {
    .name = "--duration",
    .value_name = "S",
    .allowed = "seconds above 0 and up to 1e9",
    .help = "seconds to export (default: the effect's own, or about 2)",
    .read = read_duration,
};

static bool read_fps(const char *text, cli_arguments *arguments) {
    return read_between(text, 0.01, SIL_EXPORT_MAX_FPS, &options_for(arguments, "--fps")->fps);
}

const cli_option fps_option = {
    .name = "--fps",
    .value_name = "N",
    .allowed = "frames a second from 0.01 to 1000",
    .help = "frames a second (default 30; GIF 25; a sheet is filled)",
    .read = read_fps,
};

static bool read_sheet(const char *text, cli_arguments *arguments) {
    sil_export_options *const options = options_for(arguments, "--sheet");
    double cells[2];
    return read_numbers(text, "xX", cells, 2) &&
           take_whole(cells[0], 1, SIL_MAX_CANVAS_SIDE, &options->columns) &&
           take_whole(cells[1], 1, SIL_MAX_CANVAS_SIDE, &options->rows);
}

const cli_option sheet_option = {
    .name = "--sheet",
    .value_name = "COLSxROWS",
    .allowed = "COLSxROWS such as 8x8, each from 1 to 16384",
    .help = "make a sprite sheet, with NAME.json beside it",
    .read = read_sheet,
};

static bool read_padding(const char *text, cli_arguments *arguments) {
    arguments->has_padding = true;
    return read_whole(text, 0, SIL_EXPORT_MAX_PADDING,
                      &options_for(arguments, "--padding")->padding);
}

const cli_option padding_option = {
    .name = "--padding",
    .value_name = "N",
    .allowed = "a whole number from 0 to 64",
    .help = "pixels between a sheet's frames (default 2)",
    .read = read_padding,
};

static bool read_loop(const char *text, cli_arguments *arguments) {
    (void)text;
    options_for(arguments, "--loop")->loop = true;
    return true;
}

const cli_option loop_option = {
    .name = "--loop",
    .help = "adjust the effect so that it repeats without a seam",
    .read = read_loop,
};

static bool read_premultiplied(const char *text, cli_arguments *arguments) {
    (void)text;
    options_for(arguments, "--premultiplied")->premultiplied = true;
    return true;
}

const cli_option premultiplied_option = {
    .name = "--premultiplied",
    .help = "multiply PNG frames' colours by their alpha",
    .read = read_premultiplied,
};

static bool read_supersample(const char *text, cli_arguments *arguments) {
    return read_whole(text, 1, SIL_EXPORT_MAX_SUPERSAMPLE,
                      &options_for(arguments, "--supersample")->supersample);
}

const cli_option supersample_option = {
    .name = "--supersample",
    .value_name = "N",
    .allowed = "a whole number from 1 to 8",
    .help = "N x N samples in each pixel of a frame",
    .read = read_supersample,
};

static bool read_motion_blur(const char *text, cli_arguments *arguments) {
    return read_whole(text, 1, SIL_EXPORT_MAX_BLUR,
                      &options_for(arguments, "--motion-blur")->motion_blur);
}

const cli_option motion_blur_option = {
    .name = "--motion-blur",
    .value_name = "N",
    .allowed = "a whole number from 1 to 64",
    .help = "N instants in each frame",
    .read = read_motion_blur,
};

static bool read_shutter(const char *text, cli_arguments *arguments) {
    arguments->has_shutter = true;
    return read_between(text, 0, 1, &options_for(arguments, "--shutter")->shutter);
}

const cli_option shutter_option = {
    .name = "--shutter",
    .value_name = "SHARE",
    .allowed = "a number from 0 to 1",
    .help = "the share of a frame's time that they cover (default 0.5)",
    .read = read_shutter,
};

static bool read_quality(const char *text, cli_arguments *arguments) {
    arguments->has_quality = true;
    return read_whole(text, 1, SIL_EXPORT_LOSSLESS, &options_for(arguments, "--quality")->quality);
}

const cli_option quality_option = {
    .name = "--quality",
    .value_name = "N",
    .allowed = "a whole number from 1 to 100",
    .help = "of a WebP (default 90); 100 is without loss",
    .read = read_quality,
};
