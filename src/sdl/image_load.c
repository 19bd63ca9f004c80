#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <SDL_image.h>

#include "core/error.h"
#include "sdl/image_header.h"

static bool measure_file(const char *path, size_t *size, sil_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return SIL_FAIL(error, "cannot open the image: %s", strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return SIL_FAIL(error, "%s; expected a PNG or JPEG image",
                        S_ISDIR(status.st_mode) ? "it is a folder" : "not a regular file");
    }
    if (status.st_size > SIL_MAX_IMAGE_FILE) {
        return SIL_FAIL(error, "the file is too large: %lld bytes; an image may have %d",
                        (long long)status.st_size, SIL_MAX_IMAGE_FILE);
    }
    *size = (size_t)status.st_size;
    return true;
}

static bool read_bytes(const char *path, uint8_t *bytes, size_t size, sil_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return SIL_FAIL(error, "cannot open the image: %s", strerror(errno));
    }
    const bool whole = fread(bytes, 1, size, file) == size;
    if (!whole) {
        sil_set_error(error, "cannot read the image: %s",
                      ferror(file) ? strerror(errno) : "it shrank while being read");
    }
    fclose(file);
    return whole;
}

static bool copy_as_rgba(SDL_Surface *decoded, sil_image *image, sil_error *error) {
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
    if (!rgba) {
        return SIL_FAIL(error, "cannot convert the image to RGBA: %s", SDL_GetError());
    }
    const size_t width = (size_t)rgba->w;
    const size_t height = (size_t)rgba->h;
    sil_rgba8 *pixels = malloc(width * height * sizeof *pixels);
    if (pixels) {
        const uint8_t *rows = rgba->pixels;
        for (size_t y = 0; y < height; y++) {
            memcpy(pixels + y * width, rows + y * (size_t)rgba->pitch, width * sizeof *pixels);
        }
        *image = (sil_image){rgba->w, rgba->h, pixels};
    }
    SDL_FreeSurface(rgba);
    return pixels || SIL_FAIL(error, "out of memory for %zu x %zu pixels", width, height);
}

static bool decode(const uint8_t *bytes, size_t size, sil_image *image, sil_error *error) {
    sil_image_format format;
    if (!sil_check_image_header(bytes, size, &format, error)) {
        return false;
    }
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    if (!stream) {
        return SIL_FAIL(error, "cannot read the image: %s", SDL_GetError());
    }
    // By format, so that no decoder sees a header that was not checked.
    const bool is_png = format == SIL_IMAGE_PNG;
    SDL_Surface *decoded = is_png ? IMG_LoadPNG_RW(stream) : IMG_LoadJPG_RW(stream);
    SDL_RWclose(stream);
    if (!decoded) {
        return SIL_FAIL(error, "the %s is damaged: %s", is_png ? "PNG" : "JPEG", IMG_GetError());
    }
    const bool copied = copy_as_rgba(decoded, image, error);
    SDL_FreeSurface(decoded);
    return copied;
}

static bool load(const char *path, sil_image *image, sil_error *error) {
    size_t size = 0;
    if (!measure_file(path, &size, error)) {
        return false;
    }
    uint8_t *bytes = malloc(size + 1); // Never malloc(0).
    if (!bytes) {
        return SIL_FAIL(error, "out of memory for %zu bytes", size);
    }
    const bool loaded = read_bytes(path, bytes, size, error) && decode(bytes, size, image, error);
    free(bytes);
    return loaded;
}

bool sil_load_image(const char *path, sil_image *image, sil_error *error) {
    return load(path, image, error) || SIL_FAIL_IN(error, "%s: ", path);
}

void sil_free_image(sil_image *image) {
    free(sil_owned_pixels(image));
    *image = (sil_image){0};
}
