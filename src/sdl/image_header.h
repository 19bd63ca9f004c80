// What loading and encoding images need besides SDL_image.
#ifndef SIL_SDL_IMAGE_HEADER_H
#define SIL_SDL_IMAGE_HEADER_H

#include "sillage/image.h"

typedef enum sil_image_format { SIL_IMAGE_PNG, SIL_IMAGE_JPEG } sil_image_format;

// Passes a PNG or JPEG that is whole and within SIL_MAX_IMAGE_SIDE. SDL_image checks neither: it
// allocates whatever a header declares, and pads a cut JPEG with grey.
bool sil_check_image_header(const uint8_t *bytes, size_t size, sil_image_format *format,
                            sil_error *error);

// For free() and SDL, whose signatures lack the const of an image's view.
static inline sil_rgba8 *sil_owned_pixels(const sil_image *image) {
    const union {
        const sil_rgba8 *viewed;
        sil_rgba8 *owned;
    } pixels = {image->pixels};
    return pixels.owned;
}

#endif
