// What loading and encoding images need besides SDL_image.
#ifndef SIL_SDL_IMAGE_HEADER_H
#define SIL_SDL_IMAGE_HEADER_H

#include "sillage/image.h"

typedef struct sil_image_header {
    bool is_png;             // Otherwise it is a JPEG.
    const uint8_t *wide_key; // The six bytes of a 16-bit RGB PNG's clear colour, or NULL.
} sil_image_header;

// Passes a PNG or JPEG that is whole and within SIL_SDL_MAX_IMAGE_SIDE. SDL_image checks neither:
// it allocates whatever a header declares, and pads a cut JPEG with grey.
bool sil_check_image_header(const uint8_t *bytes, size_t size, sil_image_header *header,
                            sil_error *error);

// Copies a PNG that has passed that check, without the chunks that change no pixel here, such as
// colour profiles and text. libpng would print warnings about them that name no file. Returns
// the size of the copy, which is at most that of the original.
size_t sil_copy_png_essentials(const uint8_t *bytes, uint8_t *copy);

// As `sil_sdl_load_image`, from memory.
bool sil_decode_image(const uint8_t *bytes, size_t size, sil_image *image, sil_error *error);

// For free() and SDL, whose signatures lack the const of an image's view.
static inline sil_rgba8 *sil_owned_pixels(const sil_image *image) {
    const union {
        const sil_rgba8 *viewed;
        sil_rgba8 *owned;
    } pixels = {image->pixels};
    return pixels.owned;
}

#endif
