#include "sdl/image_header.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"

static const uint8_t png_signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
static const uint8_t jpeg_signature[] = {0xff, 0xd8, 0xff};

enum {
    PNG_CHUNK_FRAME = 12, // Length, type and checksum.
    PNG_HEADER_LENGTH = 13,
    PNG_DEPTH_OFFSET = 24,
    JPEG_MARKER = 0xff,
    JPEG_END = 0xd9,
    JPEG_FRAME_MIN_LENGTH = 8
};

static uint32_t big_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static bool check_dimensions(uint32_t width, uint32_t height, sil_error *error) {
    if (width >= 1 && height >= 1 && width <= SIL_SDL_MAX_IMAGE_SIDE &&
        height <= SIL_SDL_MAX_IMAGE_SIDE) {
        return true;
    }
    const bool is_empty = width == 0 || height == 0;
    return SIL_FAIL_AS(error, is_empty ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                       "the image is %s: %" PRIu32 " x %" PRIu32 " pixels; a side may have 1 to %d",
                       is_empty ? "empty" : "too large", width, height, SIL_SDL_MAX_IMAGE_SIDE);
}

static bool check_png(const uint8_t *bytes, size_t size, sil_image_header *header,
                      sil_error *error) {
    size_t at = sizeof png_signature;
    while (size - at >= PNG_CHUNK_FRAME) {
        const uint32_t length = big_endian(bytes + at, 4);
        const uint8_t *type = bytes + at + 4;
        if (length > size - at - PNG_CHUNK_FRAME) {
            break;
        }
        if (at == sizeof png_signature) {
            if (memcmp(type, "IHDR", 4) != 0 || length != PNG_HEADER_LENGTH) {
                return SIL_FAIL(error, "the PNG is damaged: it does not start with its header");
            }
            if (!check_dimensions(big_endian(type + 4, 4), big_endian(type + 8, 4), error)) {
                return false;
            }
        }
        if (memcmp(type, "tRNS", 4) == 0 && length == 6 && bytes[PNG_DEPTH_OFFSET] == 16) {
            header->wide_key = type + 4;
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        at += PNG_CHUNK_FRAME + (size_t)length;
    }
    return SIL_FAIL(error, "the PNG is truncated: it stops after %zu bytes", size);
}

size_t sil_copy_png_essentials(const uint8_t *bytes, uint8_t *copy) {
    size_t size = sizeof png_signature;
    memcpy(copy, bytes, size);
    for (const uint8_t *chunk = bytes + size;;) {
        const size_t length = PNG_CHUNK_FRAME + (size_t)big_endian(chunk, 4);
        const uint8_t *const type = chunk + 4;
        // A lower-case first letter marks a chunk that a decoder may pass over.
        if ((type[0] & 0x20) == 0 || memcmp(type, "tRNS", 4) == 0) {
            memcpy(copy + size, chunk, length);
            size += length;
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return size;
        }
        chunk += length;
    }
}

// Stuffed zeroes, padding and restart markers have no length.
static bool starts_jpeg_segment(uint8_t marker) {
    return marker > 0x01 && marker != JPEG_MARKER && (marker < 0xd0 || marker > JPEG_END);
}

static bool starts_jpeg_frame(uint8_t marker) {
    return (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

static bool check_jpeg_frame(const uint8_t *segment, uint32_t length, sil_error *error) {
    if (length < JPEG_FRAME_MIN_LENGTH) {
        return SIL_FAIL(error, "the JPEG is damaged: its frame header is too short");
    }
    // SDL_image would hand the four inks over as colour and alpha.
    if (segment[7] == 4) {
        return SIL_FAIL(error, "the JPEG is CMYK; save it as RGB or grey");
    }
    return check_dimensions(big_endian(segment + 5, 2), big_endian(segment + 3, 2), error);
}

static bool check_jpeg(const uint8_t *bytes, size_t size, sil_error *error) {
    size_t at = 2;
    while (size - at >= 2) {
        const uint8_t marker = bytes[at] == JPEG_MARKER ? bytes[at + 1] : 0;
        if (marker == JPEG_END) {
            return true;
        }
        if (!starts_jpeg_segment(marker)) {
            at++;
            continue;
        }
        const uint8_t *segment = bytes + at + 2;
        const size_t left = size - at - 2;
        if (left < 2 || big_endian(segment, 2) > left) {
            break;
        }
        const uint32_t length = big_endian(segment, 2);
        if (starts_jpeg_frame(marker) && !check_jpeg_frame(segment, length, error)) {
            return false;
        }
        at += 2 + (size_t)length;
    }
    return SIL_FAIL(error, "the JPEG is truncated: it stops after %zu bytes", size);
}

bool sil_check_image_header(const uint8_t *bytes, size_t size, sil_image_header *header,
                            sil_error *error) {
    if (size >= sizeof png_signature && memcmp(bytes, png_signature, sizeof png_signature) == 0) {
        *header = (sil_image_header){.is_png = true};
        return check_png(bytes, size, header, error);
    }
    if (size >= sizeof jpeg_signature &&
        memcmp(bytes, jpeg_signature, sizeof jpeg_signature) == 0) {
        *header = (sil_image_header){.is_png = false};
        return check_jpeg(bytes, size, error);
    }
    return SIL_FAIL(error, "%s; expected a PNG or JPEG image",
                    size == 0 ? "the file is empty" : "not an image that can be read");
}
