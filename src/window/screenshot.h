// Frames of the demo as PNG files.
#ifndef SIL_WINDOW_SCREENSHOT_H
#define SIL_WINDOW_SCREENSHOT_H

#include "window/window.h"

// Replaces the file whole, or leaves it as it was.
bool sil_save_png(const sil_image *image, const char *path, sil_error *error);

// Writes what the renderer has drawn to sillage-001.png in the working directory, or to the first
// such name that is free. The player gets a notice of how that went.
void sil_take_screenshot(sil_renderer *renderer, sil_player *player);

// Writes the demo's first frame to `path`. Needs no display.
bool sil_save_first_frame(const sil_window_options *options, const char *path, sil_error *error);

#endif
