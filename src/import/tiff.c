// TIFF images, decoded by SDL_image once their header has been checked.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_image.h>

#include "import/texture.h"

enum {
    LONGEST_SIDE = 2048,
    ENTRY_SIZE = 12,
    TYPE_SHORT = 3,
    TYPE_LONG = 4,
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_STRIP_OFFSETS = 273,
    TAG_SAMPLES = 277,
    TAG_STRIP_SIZES = 279,
    TAG_TILE_WIDTH = 322,
    TAG_TILE_HEIGHT = 323
};

typedef struct tiff_file {
    const uint8_t *bytes;
    size_t size;
} tiff_file;

bool sil_is_tiff(const uint8_t *bytes, size_t size) {
    return size >= 8 && (memcmp(bytes, "MM\0*", 4) == 0 || memcmp(bytes, "II*\0", 4) == 0);
}

// A number of `width` bytes. Past the file's end it is so large that every check fails.
static uint64_t read_at(tiff_file file, uint64_t at, size_t width) {
    if (at + width > file.size) {
        return UINT32_MAX;
    }
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value = value << 8 | file.bytes[at + (file.bytes[0] == 'M' ? i : width - 1 - i)];
    }
    return value;
}

static uint64_t value_of(tiff_file file, uint64_t entry, uint64_t index) {
    const uint64_t type = read_at(file, entry + 2, 2);
    if (type != TYPE_SHORT && type != TYPE_LONG) {
        return UINT32_MAX;
    }
    const size_t width = type == TYPE_SHORT ? 2 : 4;
    const bool is_in_place = read_at(file, entry + 4, 4) * width <= 4;
    return read_at(file, (is_in_place ? entry + 8 : read_at(file, entry + 8, 4)) + index * width,
                   width);
}

// SDL_image allocates whatever a header declares, and passes over strips that are not there.
static bool check_header(tiff_file file, sil_error *error) {
    const uint64_t directory = read_at(file, 4, 4);
    const uint64_t end = directory + 2 + read_at(file, directory, 2) * ENTRY_SIZE;
    bool is_whole = end <= file.size;
    uint64_t offsets = 0;
    uint64_t sizes = 0;
    for (uint64_t entry = directory + 2; is_whole && entry < end; entry += ENTRY_SIZE) {
        const uint64_t tag = read_at(file, entry, 2);
        const bool is_side = tag == TAG_WIDTH || tag == TAG_HEIGHT || tag == TAG_TILE_WIDTH ||
                             tag == TAG_TILE_HEIGHT;
        if ((is_side && value_of(file, entry, 0) > LONGEST_SIDE) ||
            (tag == TAG_SAMPLES && value_of(file, entry, 0) > 4)) {
            return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                               "the image is too large: a TIFF may have %d pixels a side, and "
                               "4 channels",
                               LONGEST_SIDE);
        }
        offsets = tag == TAG_STRIP_OFFSETS ? entry : offsets;
        sizes = tag == TAG_STRIP_SIZES ? entry : sizes;
    }
    const uint64_t strips = offsets != 0 && sizes != 0 ? read_at(file, offsets + 4, 4) : 0;
    for (uint64_t i = 0; is_whole && i < strips; i++) {
        is_whole = value_of(file, offsets, i) + value_of(file, sizes, i) <= file.size;
    }
    return is_whole ||
           SIL_FAIL(error, "the TIFF is truncated: it stops after %zu bytes", file.size);
}

static uint8_t unpremultiply(uint8_t channel, uint8_t alpha) {
    return (uint8_t)(channel >= alpha ? UINT8_MAX : (channel * UINT8_MAX + alpha / 2) / alpha);
}

bool sil_decode_tiff(const uint8_t *bytes, size_t size, sil_image *image, sil_error *error) {
    if (!check_header((tiff_file){bytes, size}, error)) {
        return false;
    }
    errno = 0;
    SDL_RWops *const stream = SDL_RWFromConstMem(bytes, (int)size);
    SDL_Surface *const decoded = stream != NULL ? IMG_LoadTIF_RW(stream) : NULL;
    if (stream != NULL) {
        SDL_RWclose(stream);
    }
    const size_t count = decoded != NULL ? (size_t)decoded->w * (size_t)decoded->h : 0;
    sil_rgba8 *const pixels = count > 0 ? calloc(count, sizeof *pixels) : NULL;
    if (pixels == NULL ||
        SDL_ConvertPixels(decoded->w, decoded->h, decoded->format->format, decoded->pixels,
                          decoded->pitch, SDL_PIXELFORMAT_RGBA32, pixels, decoded->w * 4) != 0) {
        const bool lacks_memory = errno == ENOMEM;
        free(pixels);
        SDL_FreeSurface(decoded);
        return lacks_memory ? SIL_FAIL_MEMORY(error, "out of memory for the image")
                            : SIL_FAIL(error, "the TIFF is damaged");
    }
    // SDL_image gives it premultiplied, however it was stored.
    for (sil_rgba8 *at = pixels; at < pixels + count; at++) {
        *at = (sil_rgba8){unpremultiply(at->r, at->a), unpremultiply(at->g, at->a),
                          unpremultiply(at->b, at->a), at->a};
    }
    *image = (sil_image){decoded->w, decoded->h, pixels};
    SDL_FreeSurface(decoded);
    return true;
}
