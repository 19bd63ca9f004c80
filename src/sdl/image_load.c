#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_image.h>

#include "platform/files.h"
#include "sdl/image_header.h"
#include "sdl/sdl_error.h"

static bool measure_file(const char *path, size_t *size, sil_error *error) {
    const sil_file_info info = sil_inspect_file(path);
    if (info.kind == SIL_FILE_MISSING) {
        return SIL_FAIL_SYSTEM(error, "cannot open the image");
    }
    if (info.kind != SIL_FILE_REGULAR) {
        return SIL_FAIL(error, "%s; expected a PNG or JPEG image",
                        info.kind == SIL_FILE_FOLDER ? "it is a folder" : "not a regular file");
    }
    if (info.size > SIL_SDL_MAX_IMAGE_FILE) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the file is too large: %lld bytes; an image may have %d",
                           (long long)info.size, SIL_SDL_MAX_IMAGE_FILE);
    }
    *size = (size_t)info.size;
    return true;
}

static bool read_bytes(const char *path, uint8_t *bytes, size_t size, sil_error *error) {
    FILE *file = sil_open_to_read(path);
    if (!file) {
        return SIL_FAIL_SYSTEM(error, "cannot open the image");
    }
    const bool whole =
        fread(bytes, 1, size, file) == size ||
        (ferror(file) ? SIL_FAIL_SYSTEM(error, "cannot read the image")
                      : SIL_FAIL_AS(error, SIL_ERROR_SYSTEM,
                                    "cannot read the image: it shrank while being read"));
    fclose(file);
    return whole;
}

// A grey PNG with a clear shade arrives as pairs of grey and alpha, mislabelled as 16-bit colour.
static void copy_grey_and_alpha(const SDL_Surface *decoded, sil_rgba8 *pixels) {
    for (int y = 0; y < decoded->h; y++) {
        const uint8_t *pair = (const uint8_t *)decoded->pixels + (ptrdiff_t)y * decoded->pitch;
        for (int x = 0; x < decoded->w; x++, pair += 2) {
            *pixels++ = (sil_rgba8){pair[0], pair[0], pair[0], pair[1]};
        }
    }
}

static bool copy_as_rgba(SDL_Surface *decoded, sil_rgba8 *pixels, sil_error *error) {
    if (decoded->format->BytesPerPixel == 2) {
        copy_grey_and_alpha(decoded, pixels);
        return true;
    }
    errno = 0;
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
    if (!rgba) {
        return sil_fail_sdl(error, "cannot convert the image to RGBA");
    }
    const size_t width = (size_t)rgba->w;
    const uint8_t *rows = rgba->pixels;
    for (size_t y = 0; y < (size_t)rgba->h; y++) {
        memcpy(pixels + y * width, rows + y * (size_t)rgba->pitch, width * sizeof *pixels);
    }
    SDL_FreeSurface(rgba);
    return true;
}

static bool make_image(SDL_Surface *decoded, sil_image *image, sil_error *error) {
    sil_rgba8 *pixels = malloc((size_t)decoded->w * (size_t)decoded->h * sizeof *pixels);
    if (!pixels) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d x %d pixels", decoded->w, decoded->h);
    }
    if (!copy_as_rgba(decoded, pixels, error)) {
        free(pixels);
        return false;
    }
    *image = (sil_image){decoded->w, decoded->h, pixels};
    return true;
}

static bool decode(const uint8_t *bytes, size_t size, sil_image_header header, sil_image *image,
                   sil_error *error) {
    errno = 0;
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    if (!stream) {
        return SIL_FAIL_MEMORY(error, "out of memory for the image");
    }
    // By format, so that no decoder sees a header that was not checked.
    const bool is_png = header.is_png;
    SDL_Surface *decoded = is_png ? IMG_LoadPNG_RW(stream) : IMG_LoadJPG_RW(stream);
    SDL_RWclose(stream);
    if (!decoded && errno == ENOMEM) {
        return SIL_FAIL_MEMORY(error, "out of memory for the image");
    }
    if (!decoded) {
        return SIL_FAIL(error, "the %s is damaged: %s", is_png ? "PNG" : "JPEG", IMG_GetError());
    }
    // SDL_image keeps the high bytes of 16-bit pixels, but the low bytes of the clear colour.
    const uint8_t *key = header.wide_key;
    if (key && SDL_HasColorKey(decoded)) {
        SDL_SetColorKey(decoded, SDL_TRUE, SDL_MapRGB(decoded->format, key[0], key[2], key[4]));
    }
    const bool made = make_image(decoded, image, error);
    SDL_FreeSurface(decoded);
    return made;
}

bool sil_decode_image(const uint8_t *bytes, size_t size, sil_image *image, sil_error *error) {
    sil_image_header header;
    if (!sil_check_image_header(bytes, size, &header, error)) {
        return false;
    }
    if (!header.is_png) {
        return decode(bytes, size, header, image, error);
    }
    uint8_t *const copy = malloc(size);
    if (copy == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the image");
    }
    const bool ok = decode(copy, sil_copy_png_essentials(bytes, copy), header, image, error);
    free(copy);
    return ok;
}

static bool load(const char *path, sil_image *image, sil_error *error) {
    size_t size = 0;
    if (!measure_file(path, &size, error)) {
        return false;
    }
    uint8_t *bytes = malloc(size + 1); // Never malloc(0).
    if (!bytes) {
        return SIL_FAIL_MEMORY(error, "out of memory for %zu bytes", size);
    }
    const bool loaded =
        read_bytes(path, bytes, size, error) && sil_decode_image(bytes, size, image, error);
    free(bytes);
    return loaded;
}

bool sil_sdl_load_image(const char *path, sil_image *image, sil_error *error) {
    return load(path, image, error) || SIL_FAIL_IN(error, "%s: ", path);
}

void sil_sdl_free_image(sil_image *image) {
    free(sil_owned_pixels(image));
    *image = (sil_image){0};
}
