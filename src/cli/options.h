// Every option of the program, and the values that they leave.
#ifndef SIL_CLI_OPTIONS_H
#define SIL_CLI_OPTIONS_H

#include "export/export.h"
#include "import/import.h"
#include "window/window.h"

typedef struct cli_arguments {
    const char **operands; // Ends with NULL.
    size_t operand_count;
    const char **overrides;
    size_t override_count;
    bool has_any; // Something followed the command's name.

    const char *output, *path, *initial, *record, *series;
    bool has_time, has_ticks, has_alpha, has_seed, has_background, has_view;
    double time, alpha;
    uint64_t seed, ticks, frames, every;
    int width, height;
    sil_color background;
    sil_bounds view;
    sil_renderer_choice renderer;
    bool stats, in_window, lists_all, lists_scenes, is_short;
    bool has_legend, shows_legend;

    sil_export_options animation; // What the options of `animation_options.h` set.
    const char *animation_option; // The last of those that was given, or NULL.
    bool has_size, has_padding, has_shutter, has_quality;

    sil_import_options import; // With a scale of 0 unless one was given.
    bool is_strict;
} cli_arguments;

typedef struct cli_option {
    const char *name;
    const char *short_name; // May be NULL.
    const char *value_name; // NULL for a switch.
    const char *allowed;    // Completes "expected ...".
    const char *help;
    bool (*read)(const char *text, cli_arguments *arguments);
} cli_option;

// Reads exactly `count` numbers with one of `separators` between them.
bool read_numbers(const char *text, const char *separators, double *numbers, size_t count);

bool read_between(const char *text, double min, double max, double *number);

extern const cli_option set_option, seed_option, at_option, alpha_option, path_option, ticks_option,
    initial_option, output_option, size_option, background_option, view_option, renderer_option,
    frames_option, stats_option, record_option, window_option, all_option, short_option,
    scenes_option, series_option, every_option, legend_option, no_legend_option;

#endif
