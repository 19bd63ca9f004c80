// The pixels of an image shape, and their form in snapshots.
#ifndef SIL_PARTICLES_DESC_PIXELS_H
#define SIL_PARTICLES_DESC_PIXELS_H

#include "core/words.h"
#include "sillage/desc.h"

typedef struct sil_pixel {
    uint32_t place; // The column in the low half, and the row from the top in the high half.
    uint32_t color; // Red in the lowest byte, and alpha in the highest.
} sil_pixel;

// Nothing but `users` changes once it is in use.
struct sil_pixels {
    sil_host host;
    long users;
    sil_pixels *self; // Users have const pointers, and count themselves through this one.
    sil_pixels *next; // In the store that made it.
    uint64_t hash;
    uint32_t width, height, count;
    sil_pixel *items; // Those that are not clear, in reading order. They follow the struct.
};

// NULL unless the shape is an image, and has been given some.
static inline const sil_pixels *sil_pixels_of(const sil_desc *desc) {
    return desc->shape.type == SIL_SHAPE_IMAGE ? desc->shape.pixels : NULL;
}

// Adds a user, for `sil_release_pixels` to take away. Accepts NULL.
void sil_retain_pixels(const sil_pixels *pixels);

// The full width and height of a shape that has its pixels.
sil_vec2 sil_image_size(const sil_shape *shape);

// Holds each different image once. Starts as zeros.
typedef struct sil_pixel_store {
    sil_pixels *first;
} sil_pixel_store;

// As `sil_create_pixels`, but the store is the user.
const sil_pixels *sil_store_pixels(sil_pixel_store *store, const sil_host *host,
                                   const sil_image *image, sil_error *error);

void sil_clear_pixel_store(sil_pixel_store *store);

// The images that a snapshot holds so far, to which its later emitters only refer. Starts as zeros.
typedef struct sil_written_pixels {
    uint64_t hashes[32];
    size_t count;
} sil_written_pixels;

// With NULL for `written` it puts only their hash, for a checksum.
void sil_put_pixels(sil_writer *writer, const sil_pixels *pixels, sil_written_pixels *written);

// Reading the same bytes again with the same store cannot fail.
const sil_pixels *sil_take_pixels(sil_reader *reader, sil_pixel_store *store, const sil_host *host,
                                  sil_error *error);

#endif
