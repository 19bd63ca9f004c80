#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_image.h>

#include "core/error.h"
#include "sdl/image_header.h"

// IMG_SavePNG_RW ignores what its writes return, so the stream itself remembers a failure.
typedef struct png_sink {
    sil_sdl_png png;
    size_t capacity;
    bool failed;
} png_sink;

static bool reserve(png_sink *sink, size_t more) {
    if (more <= sink->capacity - sink->png.size) {
        return true;
    }
    if (more > SIZE_MAX / 2 - sink->png.size) {
        return false;
    }
    const size_t capacity = 2 * (sink->png.size + more);
    uint8_t *bytes = realloc(sink->png.bytes, capacity);
    if (!bytes) {
        return false;
    }
    sink->png.bytes = bytes;
    sink->capacity = capacity;
    return true;
}

static size_t SDLCALL append(SDL_RWops *stream, const void *items, size_t item_size, size_t count) {
    png_sink *sink = stream->hidden.unknown.data1;
    const size_t size = item_size * count;
    sink->failed = sink->failed || !reserve(sink, size);
    if (sink->failed || size == 0) {
        return 0;
    }
    memcpy(sink->png.bytes + sink->png.size, items, size);
    sink->png.size += size;
    return count;
}

static bool write_png(const sil_image *image, png_sink *sink) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(sil_owned_pixels(image), image->width, image->height, 32,
                                           image->width * 4, SDL_PIXELFORMAT_RGBA32);
    if (!surface) {
        return false;
    }
    SDL_RWops stream = {.write = append, .hidden.unknown.data1 = sink};
    const bool saved = IMG_SavePNG_RW(surface, &stream, 0) == 0;
    SDL_FreeSurface(surface);
    return saved && !sink->failed;
}

bool sil_sdl_encode_png(const sil_image *image, sil_sdl_png *png, sil_error *error) {
    // SDL finds a row by an int offset.
    const int max_pixels = INT_MAX / 4;
    const bool is_empty = !image->pixels || image->width < 1 || image->height < 1;
    if (is_empty || image->width > max_pixels / image->height) {
        return SIL_FAIL_AS(error, is_empty ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                           "cannot encode %d x %d pixels as PNG: it takes 1 to %d pixels",
                           image->width, image->height, max_pixels);
    }
    png_sink sink = {0};
    errno = 0;
    if (!write_png(image, &sink)) {
        const bool lacks_memory = sink.failed || errno == ENOMEM;
        sil_sdl_free_png(&sink.png);
        return SIL_FAIL_AS(error, lacks_memory ? SIL_ERROR_MEMORY : SIL_ERROR_SYSTEM,
                           "cannot encode %d x %d pixels as PNG: %s", image->width, image->height,
                           lacks_memory ? "out of memory" : IMG_GetError());
    }
    *png = sink.png;
    return true;
}

void sil_sdl_free_png(sil_sdl_png *png) {
    free(png->bytes);
    *png = (sil_sdl_png){0};
}
