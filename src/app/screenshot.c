#include "app/screenshot.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "sillage/image.h"
#include "sillage/io.h"

bool sil_save_png(const sil_image *image, const char *path, sil_error *error) {
    sil_sdl_png png = {0};
    const bool saved =
        sil_sdl_encode_png(image, &png, error) && sil_write_file(path, png.bytes, png.size, error);
    sil_sdl_free_png(&png);
    return saved;
}

// Creating the file is the test, so that two windows cannot take the same name.
static bool claim_name(sil_screenshot_name *name, sil_error *error) {
    for (unsigned number = 1;; number++) {
        snprintf(name->text, sizeof name->text, "sillage-%03u.png", number);
        FILE *file = fopen(name->text, "wbx");
        if (file != NULL) {
            fclose(file);
            return true;
        }
        if (errno != EEXIST) {
            return SIL_FAIL(error, "%s: cannot write: %s", name->text, strerror(errno));
        }
    }
}

bool sil_save_screenshot(const sil_image *image, sil_screenshot_name *name, sil_error *error) {
    sil_sdl_png png = {0};
    bool saved = sil_sdl_encode_png(image, &png, error) && claim_name(name, error);
    if (saved && !sil_write_file(name->text, png.bytes, png.size, error)) {
        remove(name->text);
        saved = false;
    }
    sil_sdl_free_png(&png);
    return saved;
}
