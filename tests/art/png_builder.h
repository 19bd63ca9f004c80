// Small PNG files, put together byte by byte so that no image library vouches for itself.
#ifndef TESTS_ART_PNG_BUILDER_H
#define TESTS_ART_PNG_BUILDER_H

#include <stddef.h>
#include <stdint.h>

typedef struct test_bytes {
    size_t size;
    uint8_t data[256];
} test_bytes;

#define BYTES(...)                                                                                 \
    {                                                                                              \
        sizeof((uint8_t[]){__VA_ARGS__}), {                                                        \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

typedef enum png_colour {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_PALETTE = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6
} png_colour;

typedef struct png_parts {
    png_colour colour;
    uint8_t depth;
    test_bytes row; // The only one that is stored, whatever the height.
    test_bytes palette, transparency;
} png_parts;

test_bytes build_png(uint32_t width, uint32_t height, const png_parts *parts);

#endif
