#include "window/hud/ink.h"

#include <math.h>
#include <string.h>

// Whole pixels, up to but not including `right` and `bottom`.
typedef struct pixel_rect {
    int left, top, right, bottom;
} pixel_rect;

// A colour as one word in the target's order, opaque, and its alpha from 0 to 256.
typedef struct packed_color {
    uint32_t pixel;
    uint32_t weight;
} packed_color;

int sil_ink_tile_count(int pixels) {
    return (pixels + SIL_INK_TILE - 1) / SIL_INK_TILE;
}

static float least(float a, float b) {
    return a < b ? a : b;
}

static float greatest(float a, float b) {
    return a > b ? a : b;
}

static float clamp(float value, float low, float high) {
    return least(greatest(value, low), high);
}

static int clamp_to_pixels(float value, int low, int high) {
    return (int)clamp(value, (float)low, (float)high);
}

// The visible pixels within `reach` of `bounds`.
static pixel_rect visible_rect(const sil_ink *ink, sil_bounds bounds, float reach) {
    const sil_target *target = &ink->target;
    return (pixel_rect){clamp_to_pixels(floorf(bounds.min.x - reach), 0, target->width),
                        clamp_to_pixels(floorf(bounds.min.y - reach), 0, target->height),
                        clamp_to_pixels(ceilf(bounds.max.x + reach), 0, target->width),
                        clamp_to_pixels(ceilf(bounds.max.y + reach), 0, target->height)};
}

static packed_color pack_color(const sil_ink *ink, sil_rgba8 color) {
    const bool swapped = ink->target.order == SIL_PIXELS_BGRA;
    const uint8_t bytes[] = {swapped ? color.b : color.r, color.g, swapped ? color.r : color.b,
                             255};
    packed_color result = {.weight = color.a + (color.a >> 7U)};
    memcpy(&result.pixel, bytes, sizeof bytes);
    return result;
}

// Where the pixels from `left` to `right` of row `y` start. They count as touched.
static uint8_t *touch_span(const sil_ink *ink, int y, int left, int right) {
    if (ink->touched != NULL && left < right) {
        const int row = y / SIL_INK_TILE * sil_ink_tile_count(ink->target.width);
        for (int tile = left / SIL_INK_TILE; tile < sil_ink_tile_count(right); tile++) {
            ink->touched[row + tile] = true;
        }
    }
    return ink->target.pixels + (size_t)y * ink->target.pitch + (size_t)left * 4;
}

// Blends two channels at a time, each in one half of a word.
static void blend(uint8_t *pixel, uint32_t over, uint32_t weight) {
    const uint32_t lanes = 0x00FF00FF;
    const uint32_t half = 0x00800080;
    uint32_t under;
    memcpy(&under, pixel, sizeof under);
    const uint32_t even = (over & lanes) * weight + (under & lanes) * (256 - weight) + half;
    const uint32_t odd =
        (over >> 8 & lanes) * weight + (under >> 8 & lanes) * (256 - weight) + half;
    under = (even >> 8 & lanes) | (odd & ~lanes);
    memcpy(pixel, &under, sizeof under);
}

static uint32_t weight_of(packed_color color, float coverage) {
    return (uint32_t)(int)((float)color.weight * coverage + 0.5F);
}

// It works on single bytes, which compilers turn into 16-bit vector arithmetic.
static void fill_span(const sil_ink *ink, int y, int left, int right, packed_color color,
                      float coverage) {
    const uint32_t weight = weight_of(color, coverage);
    if (weight == 0 || left >= right) {
        return;
    }
    uint8_t over[4];
    memcpy(over, &color.pixel, sizeof over);
    uint16_t added[4];
    for (size_t channel = 0; channel < 4; channel++) {
        added[channel] = (uint16_t)(over[channel] * weight + 128);
    }
    const uint16_t kept = (uint16_t)(256 - weight);
    uint8_t *bytes = touch_span(ink, y, left, right);
    for (size_t start = 0; start < (size_t)(right - left) * 4; start += 4) {
        for (size_t channel = 0; channel < 4; channel++) {
            uint8_t *byte = &bytes[start + channel];
            *byte = (uint8_t)((uint16_t)(*byte * kept + added[channel]) >> 8U);
        }
    }
}

// `beyond` is how far a point lies outside the rectangle of the corners' centres, on each axis.
static float box_coverage(const sil_box *box, sil_vec2 beyond) {
    const bool in_corner = beyond.x > 0.0F && beyond.y > 0.0F;
    const float distance = (in_corner ? sqrtf(beyond.x * beyond.x + beyond.y * beyond.y)
                                      : greatest(beyond.x, beyond.y)) -
                           box->radius;
    if (box->softness > 0.0F) {
        const float depth = clamp(0.5F - distance / box->softness, 0.0F, 1.0F);
        return depth * depth * (3.0F - 2.0F * depth);
    }
    const float inside = clamp(0.5F - distance, 0.0F, 1.0F);
    return box->outline > 0.0F ? inside - clamp(0.5F - distance - box->outline, 0.0F, 1.0F)
                               : inside;
}

static float beyond_corners(int pixel, float low, float high, float radius) {
    const float centre = (float)pixel + 0.5F;
    return greatest(low - centre, centre - high) + radius;
}

static void shade_box_span(const sil_ink *ink, const sil_box *box, int y, int left, int right,
                           packed_color color) {
    const sil_bounds *bounds = &box->bounds;
    const float beyond_y = beyond_corners(y, bounds->min.y, bounds->max.y, box->radius);
    uint8_t *pixel = touch_span(ink, y, left, right);
    for (int x = left; x < right; x++, pixel += 4) {
        const float beyond_x = beyond_corners(x, bounds->min.x, bounds->max.x, box->radius);
        blend(pixel, color.pixel,
              weight_of(color, box_coverage(box, (sil_vec2){beyond_x, beyond_y})));
    }
}

void sil_ink_box(const sil_ink *ink, sil_box box, sil_rgba8 color) {
    const sil_bounds bounds = box.bounds;
    box.radius =
        least(box.radius, least(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) / 2.0F);
    const pixel_rect all = visible_rect(ink, bounds, box.softness / 2.0F);
    const packed_color with = pack_color(ink, color);

    // Between its two rounded ends, a row has the same coverage throughout.
    const float end = greatest(box.radius, greatest(box.outline, box.softness / 2.0F));
    const int left = clamp_to_pixels(ceilf(bounds.min.x + end), all.left, all.right);
    const int right = clamp_to_pixels(floorf(bounds.max.x - end), left, all.right);
    for (int y = all.top; y < all.bottom; y++) {
        const sil_vec2 middle = {-INFINITY,
                                 beyond_corners(y, bounds.min.y, bounds.max.y, box.radius)};
        shade_box_span(ink, &box, y, all.left, left, with);
        fill_span(ink, y, left, right, with, box_coverage(&box, middle));
        shade_box_span(ink, &box, y, right, all.right, with);
    }
}

static float distance_to(const sil_ink_line *segment, sil_vec2 point) {
    const sil_vec2 along = {segment->to.x - segment->from.x, segment->to.y - segment->from.y};
    const sil_vec2 offset = {point.x - segment->from.x, point.y - segment->from.y};
    const float length_squared = greatest(along.x * along.x + along.y * along.y, 1e-6F);
    const float share =
        clamp((offset.x * along.x + offset.y * along.y) / length_squared, 0.0F, 1.0F);
    const sil_vec2 gap = {offset.x - along.x * share, offset.y - along.y * share};
    return sqrtf(gap.x * gap.x + gap.y * gap.y);
}

static sil_bounds widen(sil_bounds bounds, sil_vec2 point) {
    return (sil_bounds){{least(bounds.min.x, point.x), least(bounds.min.y, point.y)},
                        {greatest(bounds.max.x, point.x), greatest(bounds.max.y, point.y)}};
}

void sil_ink_lines(const sil_ink *ink, const sil_ink_line *segments, size_t count, float width,
                   sil_rgba8 color) {
    sil_bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t index = 0; index < count; index++) {
        bounds = widen(widen(bounds, segments[index].from), segments[index].to);
    }
    const float reach = width / 2.0F + 0.5F;
    const pixel_rect all = visible_rect(ink, bounds, reach);
    const packed_color with = pack_color(ink, color);
    for (int y = all.top; y < all.bottom; y++) {
        for (int x = all.left; x < all.right; x++) {
            const sil_vec2 centre = {(float)x + 0.5F, (float)y + 0.5F};
            float distance = INFINITY;
            for (size_t index = 0; index < count; index++) {
                distance = least(distance, distance_to(&segments[index], centre));
            }
            if (distance < reach) {
                blend(touch_span(ink, y, x, x + 1), with.pixel,
                      weight_of(with, least(reach - distance, 1.0F)));
            } else {
                // The next pixels cannot be within reach either.
                x += clamp_to_pixels(distance - reach, 0, all.right);
            }
        }
    }
}

void sil_ink_mask(const sil_ink *ink, const sil_mask *mask, int x, int y, sil_rgba8 color) {
    const sil_bounds bounds = {{(float)x, (float)y},
                               {(float)(x + mask->width), (float)(y + mask->height)}};
    const pixel_rect all = visible_rect(ink, bounds, 0.0F);
    const packed_color with = pack_color(ink, color);
    for (int row = all.top; row < all.bottom; row++) {
        const uint8_t *coverage = mask->coverage + (size_t)(row - y) * (size_t)mask->width;
        uint8_t *pixel = touch_span(ink, row, all.left, all.right);
        for (int column = all.left; column < all.right; column++, pixel += 4) {
            const uint32_t covered = coverage[column - x];
            if (covered != 0) {
                blend(pixel, with.pixel, (covered + (covered >> 7U)) * with.weight >> 8U);
            }
        }
    }
}

void sil_ink_block(const sil_ink *ink, int left, int top, int right, int bottom, sil_rgba8 color) {
    const pixel_rect block = visible_rect(
        ink, (sil_bounds){{(float)left, (float)top}, {(float)right, (float)bottom}}, 0);
    const packed_color fill = pack_color(ink, color);
    for (int y = block.top; y < block.bottom; y++) {
        fill_span(ink, y, block.left, block.right, fill, 1);
    }
}
