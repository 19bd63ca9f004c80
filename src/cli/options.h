// Every option of the program, and the values that they store.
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

    const char *output, *path, *world, *initial, *record, *series, *species, *sweep;
    bool has_second_sweep;
    bool has_time, has_ticks, has_alpha, has_seed, has_background, has_view;
    double time, alpha;
    uint64_t seed, ticks, frames, every;
    int width, height;
    sil_color background;
    sil_bounds view;
    sil_renderer_choice renderer;
    bool stats, in_window, lists_all, lists_scenes, is_short, prints_events;
    bool has_legend, shows_legend, hides_props;

    sil_export_options animation; // What the options with `is_for_animation` set.
    const char *animation_option; // The last of those that was given, or NULL.
    bool has_size, has_padding, has_shutter, has_quality;

    sil_import_options import; // With a scale of 0 unless one was given.
    bool is_strict;
} cli_arguments;

typedef enum cli_type { CLI_SWITCH, CLI_FILE_NAME, CLI_DOUBLE, CLI_INT, CLI_UINT64 } cli_type;

typedef struct cli_option {
    const char *name;
    const char *short_name; // May be NULL.
    const char *value_name; // NULL for a switch.
    const char *allowed;    // Completes "expected ...".
    const char *help;
    bool is_for_animation;

    // Either a function reads the value, or the macros below say where it is stored.
    bool (*read)(const char *text, cli_arguments *arguments);
    cli_type type;
    size_t offset, given_offset; // In `cli_arguments`.
    double min, max;
} cli_option;

// The value goes to this member of `cli_arguments`, whose type decides how it is read.
// clang-format off
#define CLI_STORES(member)                                                                         \
    .offset = offsetof(cli_arguments, member),                                                     \
    .type = _Generic(((cli_arguments *)NULL)->member, bool: CLI_SWITCH, double: CLI_DOUBLE,        \
                     int: CLI_INT, uint64_t: CLI_UINT64, const char *: CLI_FILE_NAME)
// clang-format on
#define CLI_STORES_BETWEEN(member, least, most) CLI_STORES(member), .min = (least), .max = (most)

// This member becomes true when the option is given.
#define CLI_NOTES(member) .given_offset = offsetof(cli_arguments, member)

// False if the value is not allowed. `text` is NULL for a switch.
bool read_option(const cli_option *option, const char *text, cli_arguments *arguments);

extern const cli_option set_option, seed_option, at_option, alpha_option, path_option, world_option,
    events_option, ticks_option, initial_option, output_option, size_option, background_option,
    view_option, renderer_option, frames_option, stats_option, record_option, window_option,
    all_option, short_option, scenes_option, series_option, species_option, sweep_option,
    every_option, legend_option, no_legend_option, no_props_option, duration_option, fps_option,
    sheet_option, padding_option, loop_option, premultiplied_option, supersample_option,
    motion_blur_option, shutter_option, quality_option, tight_option, pixel_art_option,
    palette_option, outline_option, dither_option, scale_option, flip_option, texture_option,
    strict_option;

#endif
