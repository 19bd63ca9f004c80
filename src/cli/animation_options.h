// The options that only several frames have.
#ifndef SIL_CLI_ANIMATION_OPTIONS_H
#define SIL_CLI_ANIMATION_OPTIONS_H

#include "cli/options.h"

extern const cli_option duration_option, fps_option, sheet_option, padding_option, loop_option,
    premultiplied_option, supersample_option, motion_blur_option, shutter_option, quality_option;

#endif
