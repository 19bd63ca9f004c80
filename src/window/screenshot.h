// Frames as PNG files.
#ifndef SIL_WINDOW_SCREENSHOT_H
#define SIL_WINDOW_SCREENSHOT_H

#include "sillage/base.h"

typedef struct sil_screenshot_name {
    char text[32];
} sil_screenshot_name;

// Replaces the file whole, or leaves it as it was.
bool sil_save_png(const sil_image *image, const char *path, sil_error *error);

// Writes sillage-001.png in the working directory, or the first such name that is free.
bool sil_save_screenshot(const sil_image *image, sil_screenshot_name *name, sil_error *error);

#endif
