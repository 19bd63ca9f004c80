// Pictures to and from files: part of the library sillage::sdl. None of it needs SDL_Init.
#ifndef SILLAGE_IMAGE_H
#define SILLAGE_IMAGE_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SIL_SDL_MAX_IMAGE_SIDE = 4096,             ///< Pixels, for `sil_sdl_load_image`.
    SIL_SDL_MAX_IMAGE_FILE = 160 * 1024 * 1024 ///< Bytes, likewise.
};

/// Loads a PNG or JPEG file, whatever its name ends in, as straight RGBA. The limits are checked
/// before any pixel is decoded. A message starts with `path`; libpng may also write to stderr.
bool sil_sdl_load_image(const char *path, sil_image *image, sil_error *error);

/// Frees an image from `sil_sdl_load_image` and zeroes it. Accepts one that is zeroed.
void sil_sdl_free_image(sil_image *image);

/// The bytes of a PNG file.
typedef struct sil_sdl_png {
    uint8_t *bytes;
    size_t size;
} sil_sdl_png;

/// Encodes `image` without loss, alpha included. `sil_write_file` stores the result.
bool sil_sdl_encode_png(const sil_image *image, sil_sdl_png *png, sil_error *error);

/// Frees the bytes and zeroes `png`. Accepts one that is zeroed.
void sil_sdl_free_png(sil_sdl_png *png);

#ifdef __cplusplus
}
#endif

#endif
