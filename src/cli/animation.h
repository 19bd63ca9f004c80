// The part of `render` that makes several frames.
#ifndef SIL_CLI_ANIMATION_H
#define SIL_CLI_ANIMATION_H

#include "cli/options.h"
#include "window/hud/legend.h"

// Whether the output's name or an option asks for more than one picture.
bool wants_animation(const cli_arguments *arguments);

// Whether the options suit each other and the output's name.
bool check_animation_options(const cli_arguments *arguments, sil_error *error);

// Runs the export, and shows its progress and notes. A signal that ends the program first removes
// its temporary files. `legend` is NULL where nothing is drawn over the frames. `world` is an
// effect's, or NULL.
bool render_animation(const cli_arguments *arguments, sil_legend *legend, const sil_host *host,
                      const sil_scene_file *file, sil_world *world, sil_error *error);

// One frame of an export, at `time`, as a PNG.
bool render_pixel_art(const cli_arguments *arguments, double time, const sil_host *host,
                      const sil_scene_file *file, sil_world *world, sil_error *error);

#endif
