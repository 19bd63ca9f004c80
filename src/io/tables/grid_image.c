#include "io/tables/grid_image.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"

bool sil_is_image(const sil_text *file) {
    return strncmp(file->chars, "\x89PNG", 4) == 0 || strncmp(file->chars, "\xFF\xD8\xFF", 3) == 0;
}

static bool load_image(const char *path, const sil_load_options *options, sil_image *image,
                       sil_error *error) {
    if (options->load_image == NULL || options->free_image == NULL) {
        return SIL_FAIL(
            error, "%s: it is a picture, and the load options have no load_image and free_image",
            path);
    }
    return options->load_image(path, image, error);
}

static bool read_greys(const sil_image *image, sil_grid_shape shape, double *cells,
                       sil_error *error) {
    if (image->width != shape.width || image->height != shape.height) {
        return SIL_FAIL(error,
                        "the picture is %d by %d pixels; expected %" PRId32 " by %" PRId32
                        ", the field's width and height",
                        image->width, image->height, shape.width, shape.height);
    }
    for (int y = image->height - 1; y >= 0; y--) {
        const sil_rgba8 *const row = image->pixels + (size_t)y * (size_t)image->width;
        for (int x = 0; x < image->width; x++) {
            const sil_rgba8 pixel = row[x];
            if (pixel.a > 0 && (pixel.r != pixel.g || pixel.g != pixel.b)) {
                return SIL_FAIL(error,
                                "the pixel at x %d, y %d is #%02x%02x%02x; expected a grey picture",
                                x, y, pixel.r, pixel.g, pixel.b);
            }
            *cells++ = pixel.r * pixel.a / (255.0 * 255.0);
        }
    }
    return true;
}

bool sil_read_grid_image(const char *path, sil_grid_shape shape, const sil_load_options *options,
                         double *cells, sil_error *error) {
    if (shape.is_signed) {
        return SIL_FAIL(error, "%s: a picture holds no negative values; expected CSV or .npy",
                        path);
    }
    sil_image image;
    if (!load_image(path, options, &image, error)) {
        return false;
    }
    const bool ok = read_greys(&image, shape, cells, error);
    options->free_image(&image);
    return ok || SIL_FAIL_IN(error, "%s: ", path);
}

static size_t pixel_under(int64_t cell, int64_t cells, int64_t pixels) {
    return (size_t)((2 * cell + 1) * pixels / (2 * cells));
}

bool sil_read_mask_image(const char *path, sil_grid_shape shape, const sil_load_options *options,
                         double *cells, sil_error *error) {
    sil_image image;
    if (!load_image(path, options, &image, error)) {
        return false;
    }
    for (int32_t y = shape.height - 1; y >= 0; y--) {
        const sil_rgba8 *const row =
            image.pixels + pixel_under(y, shape.height, image.height) * (size_t)image.width;
        for (int32_t x = 0; x < shape.width; x++) {
            const sil_rgba8 pixel = row[pixel_under(x, shape.width, image.width)];
            *cells++ = pixel.a >= 128 && pixel.r + pixel.g + pixel.b < 3 * 128;
        }
    }
    options->free_image(&image);
    return true;
}
