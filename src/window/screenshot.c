#include "window/screenshot.h"

#include <errno.h>
#include <stdio.h>

#include "io/output_file.h"
#include "sillage/image.h"

bool sil_save_png(const sil_image *image, const char *path, sil_error *error) {
    sil_sdl_png png = {0};
    const bool saved =
        sil_sdl_encode_png(image, &png, error) && sil_write_file(path, png.bytes, png.size, error);
    sil_sdl_free_png(&png);
    return saved;
}

static bool write_to_free_name(const sil_sdl_png *png, sil_screenshot_name *name,
                               sil_error *error) {
    for (unsigned number = 1;; number++) {
        snprintf(name->text, sizeof name->text, "sillage-%03u.png", number);
        const bool is_written = sil_write_new_file(name->text, png->bytes, png->size, error);
        if (is_written || errno != EEXIST) {
            return is_written;
        }
    }
}

bool sil_save_screenshot(const sil_image *image, sil_screenshot_name *name, sil_error *error) {
    sil_sdl_png png = {0};
    const bool saved =
        sil_sdl_encode_png(image, &png, error) && write_to_free_name(&png, name, error);
    sil_sdl_free_png(&png);
    return saved;
}
