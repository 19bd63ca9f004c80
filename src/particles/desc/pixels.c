#include "particles/desc/pixels.h"

#include "core/error.h"
#include "core/host.h"

#include <inttypes.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

#define USUAL_SIDE 4.0

// Systems on different threads may share the pixels. Returns how many users are left.
static long add_users(const sil_pixels *pixels, long change) {
    long *const users = &pixels->self->users;
#ifdef _MSC_VER
    return _InterlockedExchangeAdd(users, change) + change;
#else
    return __atomic_add_fetch(users, change, __ATOMIC_ACQ_REL);
#endif
}

void sil_retain_pixels(const sil_pixels *pixels) {
    if (pixels != NULL) {
        add_users(pixels, 1);
    }
}

void sil_release_pixels(const sil_pixels *pixels) {
    if (pixels != NULL && add_users(pixels, -1) == 0) {
        sil_release(&pixels->host, pixels->self);
    }
}

static sil_pixels *allocate(const sil_host *host, uint32_t width, uint32_t height, uint32_t count,
                            sil_error *error) {
    sil_pixels *const pixels = sil_allocate(host, 1, sizeof *pixels + count * sizeof(sil_pixel));
    if (pixels == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for %" PRIu32 " pixels", count);
        return NULL;
    }
    *pixels = (sil_pixels){.host = *host,
                           .users = 1,
                           .self = pixels,
                           .width = width,
                           .height = height,
                           .count = count};
    pixels->items = (sil_pixel *)(pixels + 1);
    return pixels;
}

static void put_content(sil_writer *writer, const sil_pixels *pixels) {
    sil_put_word(writer, pixels->count);
    sil_put_word(writer, pixels->width);
    sil_put_word(writer, pixels->height);
    for (uint32_t i = 0; i < pixels->count; i++) {
        sil_put_word(writer, pixels->items[i].place | (uint64_t)pixels->items[i].color << 32);
    }
}

static uint64_t hash_of(const sil_pixels *pixels) {
    sil_writer hasher = {0};
    put_content(&hasher, pixels);
    return sil_writer_checksum(&hasher);
}

// 0 after a failure.
static uint32_t count_visible(const sil_image *image, sil_error *error) {
    const bool is_huge = image->width > SIL_MAX_SHAPE_SIDE || image->height > SIL_MAX_SHAPE_SIDE;
    if (is_huge || image->width < 1 || image->height < 1) {
        sil_set_error_as(error, is_huge ? SIL_ERROR_TOO_LARGE : SIL_ERROR_INVALID,
                         "the image is %d x %d pixels; each side must be from 1 to %d",
                         image->width, image->height, SIL_MAX_SHAPE_SIDE);
        return 0;
    }
    uint32_t count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        count += image->pixels[i].a > 0;
    }
    if (count == 0) {
        sil_set_error(error, "the image is empty: all of its %d x %d pixels are clear",
                      image->width, image->height);
    }
    return count;
}

sil_pixels *sil_create_pixels(const sil_host *host, const sil_image *image, sil_error *error) {
    const uint32_t count = count_visible(image, error);
    sil_pixels *const pixels =
        count > 0 ? allocate(host, (uint32_t)image->width, (uint32_t)image->height, count, error)
                  : NULL;
    if (pixels == NULL) {
        return NULL;
    }
    sil_pixel *to = pixels->items;
    const sil_rgba8 *from = image->pixels;
    for (uint32_t row = 0; row < pixels->height; row++) {
        for (uint32_t column = 0; column < pixels->width; column++, from++) {
            if (from->a > 0) {
                *to++ = (sil_pixel){column | row << 16, from->r | (uint32_t)from->g << 8 |
                                                            (uint32_t)from->b << 16 |
                                                            (uint32_t)from->a << 24};
            }
        }
    }
    pixels->hash = hash_of(pixels);
    return pixels;
}

sil_vec2 sil_image_size(const sil_shape *shape) {
    const double columns = shape->pixels->width;
    const double rows = shape->pixels->height;
    const sil_vec2 given = shape->size;
    const double pixel = given.x > 0   ? (double)given.x / columns
                         : given.y > 0 ? (double)given.y / rows
                                       : USUAL_SIDE / (columns > rows ? columns : rows);
    return (sil_vec2){given.x > 0 ? given.x : (float)(pixel * columns),
                      given.y > 0 ? given.y : (float)(pixel * rows)};
}

static const sil_pixels *find(const sil_pixel_store *store, uint64_t hash) {
    const sil_pixels *pixels = store->first;
    while (pixels != NULL && pixels->hash != hash) {
        pixels = pixels->next;
    }
    return pixels;
}

static const sil_pixels *add(sil_pixel_store *store, sil_pixels *pixels) {
    pixels->next = store->first;
    store->first = pixels;
    return pixels;
}

const sil_pixels *sil_store_pixels(sil_pixel_store *store, const sil_host *host,
                                   const sil_image *image, sil_error *error) {
    sil_pixels *const made = sil_create_pixels(host, image, error);
    const sil_pixels *const known = made != NULL ? find(store, made->hash) : NULL;
    if (made != NULL && known == NULL) {
        return add(store, made);
    }
    sil_release_pixels(made);
    return known;
}

void sil_clear_pixel_store(sil_pixel_store *store) {
    while (store->first != NULL) {
        const sil_pixels *const first = store->first;
        store->first = first->next;
        sil_release_pixels(first);
    }
}

// The hash, and then the content, or a count of 0 if that came earlier.
void sil_put_pixels(sil_writer *writer, const sil_pixels *pixels, sil_written_pixels *written) {
    sil_put_word(writer, pixels->hash);
    if (written == NULL) {
        return;
    }
    for (size_t i = 0; i < written->count; i++) {
        if (written->hashes[i] == pixels->hash) {
            sil_put_word(writer, 0);
            return;
        }
    }
    if (written->count < SIL_COUNT_OF(written->hashes)) {
        written->hashes[written->count++] = pixels->hash;
    }
    put_content(writer, pixels);
}

static bool take_items(sil_reader items, sil_pixels *pixels) {
    bool are_inside = true;
    for (uint32_t i = 0; i < pixels->count; i++) {
        const uint64_t word = sil_take_word(&items);
        const sil_pixel pixel = {(uint32_t)word, (uint32_t)(word >> 32)};
        are_inside &= (pixel.place & 0xffff) < pixels->width && pixel.place >> 16 < pixels->height;
        pixels->items[i] = pixel;
    }
    return are_inside;
}

const sil_pixels *sil_take_pixels(sil_reader *reader, sil_pixel_store *store, const sil_host *host,
                                  sil_error *error) {
    const uint64_t hash = sil_take_word(reader);
    const uint32_t count = (uint32_t)sil_take_at_most(reader, SIL_MAX_SLOTS);
    const uint32_t width = count > 0 ? (uint32_t)sil_take_at_most(reader, SIL_MAX_SHAPE_SIDE) : 0;
    const uint32_t height = count > 0 ? (uint32_t)sil_take_at_most(reader, SIL_MAX_SHAPE_SIDE) : 0;
    const sil_reader items = sil_take_words(reader, count);
    const sil_pixels *const known = find(store, hash);
    if (!reader->failed && known != NULL) {
        return known;
    }
    if (!reader->failed && count > 0) {
        sil_pixels *const pixels = allocate(host, width, height, count, error);
        if (pixels == NULL) {
            return NULL;
        }
        if (take_items(items, pixels) && hash_of(pixels) == hash) {
            pixels->hash = hash;
            return add(store, pixels);
        }
        sil_release_pixels(pixels);
    }
    sil_set_error(error, "the pixels of an image shape are malformed");
    return NULL;
}
