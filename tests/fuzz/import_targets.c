// The targets for other programs' effects, and for the pictures that come with them.
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "core/text.h"
#include "fuzz/exercise.h"
#include "fuzz/targets.h"
#include "import/import.h"
#include "import/texture.h"
#include "sdl/image_header.h"
#include "sillage/canvas.h"

// An embedded texture is inflated into one buffer of the largest size.
enum { IMPORT_ALLOWANCE = 33 << 20 };

bool fuzz_import(fuzz_input input) {
    allow_allocations(IMPORT_ALLOWANCE);
    sil_import_options options = sil_default_import_options();
    options.flips_y = input.size % 2 == 1;
    sil_error error = {0};
    sil_import *const import = sil_import_file(put_files("foreign", input), &options, &error);
    check_outcome(import != NULL, &error);
    if (import == NULL) {
        return false;
    }
    for (int i = 0; i < import->loss_count; i++) {
        const size_t length = strlen(import->losses[i]);
        REQUIRE(length > 0 && sil_printable_length(import->losses[i], length) == length);
    }
    exercise_effect(&import->file);
    sil_free_import(import);
    return true;
}

// libpng would refuse a mutated chunk for its checksum.
static void seal_png(uint8_t *bytes, size_t size) {
    for (size_t at = 8; at + 12 <= size && bytes[0] == 0x89;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++) {
            length = length << 8 | bytes[at + i];
        }
        if (length > size - at - 12) {
            return;
        }
        const uLong sum = crc32(0, bytes + at + 4, (uInt)length + 4);
        at += length + 12;
        for (size_t i = 0; i < 4; i++) {
            bytes[at - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

bool fuzz_image(fuzz_input input) {
    uint8_t *const bytes = malloc(input.size + (input.size == 0));
    REQUIRE(bytes != NULL);
    memcpy(bytes, input.bytes, input.size);
    seal_png(bytes, input.size);
    allow_allocations(64 << 10);
    sil_image image = {0};
    sil_error error = {0};
    const bool ok = sil_is_tiff(bytes, input.size)
                        ? sil_decode_tiff(bytes, input.size, &image, &error)
                        : sil_decode_image(bytes, input.size, &image, &error);
    free(bytes);
    if (!check_outcome(ok, &error)) {
        return false;
    }
    REQUIRE(image.width >= 1 && image.width <= SIL_SDL_MAX_IMAGE_SIDE);
    REQUIRE(image.height >= 1 && image.height <= SIL_SDL_MAX_IMAGE_SIDE);
    const sil_host host = fuzz_host();
    sil_texture *const texture = sil_create_texture(&host, &image, &error);
    check_outcome(texture != NULL, &error);
    sil_destroy_texture(texture);
    sil_sdl_free_image(&image);
    return true;
}
