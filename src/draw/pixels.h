// What the heatmap and the rasteriser share: rectangles of pixels, pixels as words, and working
// memory.
#ifndef SIL_DRAW_PIXELS_H
#define SIL_DRAW_PIXELS_H

#include <string.h>

#include "core/host.h"
#include "core/wide_gather.h"
#include "sillage/canvas.h"

SIL_INLINE bool sil_is_upright(sil_view view) {
    return view.shear.x == 0 && view.shear.y == 0;
}

// `right` and `bottom` are just outside.
typedef struct sil_pixel_box {
    int16_t left, top, right, bottom;
} sil_pixel_box;

SIL_INLINE int sil_min_int(int a, int b) {
    return a < b ? a : b;
}

SIL_INLINE int sil_max_int(int a, int b) {
    return a > b ? a : b;
}

// How many parts of `size` hold `count`.
SIL_INLINE int sil_parts_for(int count, int size) {
    return (count + size - 1) / size;
}

// NaN becomes `low`.
SIL_INLINE float sil_confine(float value, float low, float high) {
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

SIL_INLINE uint8_t sil_to_byte(float value) {
    return (uint8_t)(sil_confine(value, 0, 1) * UINT8_MAX + 0.5F);
}

// The first pixel from `low` to `high` whose centre is not before `position`.
SIL_INLINE int16_t sil_first_pixel(float position, int low, int high) {
    const float from = sil_confine(position - 0.5F, (float)low, (float)high);
    const int whole = (int)from;
    return (int16_t)(whole + ((float)whole < from));
}

// The pixels of `limit` whose centres lie in `bounds`.
SIL_INLINE sil_pixel_box sil_box_within(sil_bounds bounds, sil_pixel_box limit) {
    return (sil_pixel_box){sil_first_pixel(bounds.min.x, limit.left, limit.right),
                           sil_first_pixel(bounds.min.y, limit.top, limit.bottom),
                           sil_first_pixel(bounds.max.x, limit.left, limit.right),
                           sil_first_pixel(bounds.max.y, limit.top, limit.bottom)};
}

SIL_INLINE bool sil_box_is_empty(sil_pixel_box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

SIL_INLINE sil_pixel_box sil_box_overlap(sil_pixel_box a, sil_pixel_box b) {
    return (sil_pixel_box){(int16_t)sil_max_int(a.left, b.left), (int16_t)sil_max_int(a.top, b.top),
                           (int16_t)sil_min_int(a.right, b.right),
                           (int16_t)sil_min_int(a.bottom, b.bottom)};
}

SIL_INLINE sil_pixel_box sil_whole_box(const sil_target *target) {
    return (sil_pixel_box){0, 0, (int16_t)target->width, (int16_t)target->height};
}

SIL_INLINE uint8_t *sil_pixel_at(const sil_target *target, int x, int y) {
    return target->pixels + (size_t)y * target->pitch + (size_t)x * sizeof(uint32_t);
}

// The word whose bytes in memory are `color` in `order`.
SIL_INLINE uint32_t sil_pixel_word(sil_rgba8 color, sil_pixel_order order) {
    const sil_rgba8 swapped = {color.b, color.g, color.r, color.a};
    uint32_t word;
    memcpy(&word, order == SIL_PIXELS_BGRA ? &swapped : &color, sizeof word);
    return word;
}

// Memory that is kept from frame to frame.
typedef struct sil_scratch {
    void *memory;
    size_t count;
} sil_scratch;

// Room for `count` items, always of one size, or NULL. Growing loses the contents.
SIL_INLINE void *sil_reserve(const sil_host *host, sil_scratch *scratch, size_t count,
                             size_t item_size) {
    if (count > scratch->count) {
        sil_release(host, scratch->memory);
        scratch->memory = sil_allocate(host, count, item_size);
        scratch->count = scratch->memory != NULL ? count : 0;
    }
    return scratch->memory;
}

#endif
