// Moving tiles to and from the target, and finding the stamps that meet them.
#include "draw/raster.h"
#include "draw/wide_pixel.h"

enum { STRIP_ROW_BYTES = SIL_STRIP_WIDTH * sizeof(uint32_t) };

SIL_INLINE void copy_row(uint32_t *words, uint8_t *pixels, size_t bytes, bool to_target) {
    if (to_target) {
        memcpy(pixels, words, bytes);
    } else {
        memcpy(words, pixels, bytes);
    }
}

// Between the target and one strip's `words`. The picture's edge may cut the strip short.
SIL_INLINE void copy_strip(uint32_t *words, sil_pixel_box box, int x, const sil_target *target,
                           bool to_target) {
    const size_t bytes = (size_t)(box.right - x) * sizeof *words;
    const size_t pitch = target->pitch;
    uint8_t *pixels = sil_pixel_at(target, x, box.top);
    for (size_t row = 0; row < (size_t)(box.bottom - box.top); row++) {
        if (bytes >= STRIP_ROW_BYTES) {
            copy_row(words + row * SIL_STRIP_WIDTH, pixels + row * pitch, STRIP_ROW_BYTES,
                     to_target);
        } else {
            copy_row(words + row * SIL_STRIP_WIDTH, pixels + row * pitch, bytes, to_target);
        }
    }
}

// The plane that byte 0, 1 or 2 of a pixel belongs to.
SIL_INLINE int plane_of(int byte, sil_pixel_order order) {
    return order == SIL_PIXELS_BGRA ? 2 - byte : byte;
}

SIL_INLINE wf from_byte(wi words, int byte) {
    const wi value = wi_and(wi_shr(words, 8 * byte), wi_set(UINT8_MAX));
    return wf_mul(wf_from_int(value), wf_set(1.0F / UINT8_MAX));
}

SIL_INLINE wi to_byte(wf value, int byte) {
    const wf scaled = wf_mul(wf_min(value, wf_set(1)), wf_set(UINT8_MAX));
    return wi_shl(wf_truncate(wf_add(scaled, wf_set(0.5F))), 8 * byte);
}

static void load(sil_tile *tile, const sil_target *target) {
    const sil_pixel_order order = target->order;
    uint32_t words[SIL_STRIP_PIXELS] = {0};
    size_t at = 0;
    for (int x = tile->box.left; x < tile->box.right; x += SIL_STRIP_WIDTH) {
        copy_strip(words, tile->box, x, target, false);
        for (size_t i = 0; i < SIL_STRIP_PIXELS; i += WF_LANES, at += WF_LANES) {
            const wi pixels = wi_load(words + i);
            wf alpha = wf_set(1);
            if (tile->keeps_alpha) {
                alpha = from_byte(pixels, 3);
                wf_store(tile->planes[3] + at, alpha);
            }
            for (int byte = 0; byte < 3; byte++) {
                wf_store(tile->planes[plane_of(byte, order)] + at,
                         wf_mul(from_byte(pixels, byte), alpha));
            }
        }
    }
}

// From premultiplied to straight alpha. Additive light has no alpha, so a pixel gets the least that
// can hold its colour.
SIL_INLINE wi straighten(const wf color[3], wf covered) {
    const wf alpha = wf_max(wf_max(color[0], color[1]), wf_max(color[2], covered));
    const wf faintest = wf_set(0.5F / UINT8_MAX);
    const wf scale =
        wf_select(wf_lt(alpha, faintest), wf_set(0), wf_div(wf_set(1), wf_max(alpha, faintest)));
    wi pixels = to_byte(alpha, 3);
    for (int byte = 0; byte < 3; byte++) {
        pixels = wi_or(pixels, to_byte(wf_mul(color[byte], scale), byte));
    }
    return pixels;
}

SIL_INLINE wi make_opaque(const wf color[3]) {
    return wi_or(wi_or(to_byte(color[0], 0), to_byte(color[1], 1)),
                 wi_or(to_byte(color[2], 2), wi_set(0xff000000)));
}

static void store(const sil_tile *tile, const sil_target *target) {
    const sil_pixel_order order = target->order;
    uint32_t words[SIL_STRIP_PIXELS];
    size_t at = 0;
    for (int x = tile->box.left; x < tile->box.right; x += SIL_STRIP_WIDTH) {
        for (size_t i = 0; i < SIL_STRIP_PIXELS; i += WF_LANES, at += WF_LANES) {
            wf color[3];
            for (int byte = 0; byte < 3; byte++) {
                color[byte] = wf_load(tile->planes[plane_of(byte, order)] + at);
            }
            wi_store(words + i, tile->keeps_alpha ? straighten(color, wf_load(tile->planes[3] + at))
                                                  : make_opaque(color));
        }
        copy_strip(words, tile->box, x, target, true);
    }
}

static int choose(const uint32_t *ranges, const uint32_t *values, int count, int place,
                  uint32_t *chosen) {
    // Adding this sets the top bit of each half whose end of the range is on the right side.
    const wi probe = wi_set((uint32_t)(place + 1) | (uint32_t)(0x7fff - place) << 16);
    int found = 0;
    for (int i = 0; i < count; i += WF_LANES) {
        const wi index = wi_add(wi_iota(), wi_set((uint32_t)i));
        const wi sum = wi_add(wi_load(ranges + i), probe);
        const wi within_count = wi_sub(index, wi_set((uint32_t)count));
        const wm holds = wi_sign(wi_and(wi_and(sum, wi_shl(sum, 16)), within_count));
        wi_store(chosen + found, wi_compress(holds, values != NULL ? wi_load(values + i) : index));
        found += wm_count(holds);
    }
    return found;
}

const sil_tile_kernels SIL_KERNEL(sil_tile) = {.load = load, .store = store, .choose = choose};
