// Drawing stamps on a tile.
//
// Every instruction set visits the same pixels, whole strips across and pairs of rows down, and
// steps through the sprite in whole numbers, so all give the same bits.
#include "draw/outline.h"

enum {
    // The patch of pixels that one vector holds.
    PATCH_WIDTH = (int)WF_LANES < (int)SIL_STRIP_WIDTH ? (int)WF_LANES : (int)SIL_STRIP_WIDTH,
    PATCH_HEIGHT = WF_LANES / PATCH_WIDTH,
    // From this many pixels of box, it pays to find the rows that each strip needs.
    TRIMMED_AREA = 300,
    PREFETCH_DISTANCE = 4,
};

static const float texel_unit = 65536; // Texel coordinates have 16 bits of fraction.
static const float per_full_sample = 1.0F / (UINT8_MAX * INT16_MAX);

// Known when the loops are compiled, so that the common cases pay for nothing else.
typedef struct variant {
    int planes;
    bool additive;
    bool general; // Looks for hard edges, the clip and an alpha plane.
} variant;

// One texel coordinate over the tile, counted from the stamp's first pixel.
typedef struct ramp {
    wi start;
    uint32_t per_column, per_row;
} ramp;

// What the loop needs of a stamp, copied so that stores to the tile cannot change it.
typedef struct ink {
    wi last_cell, cell_strides;
    wi u_per_patch, v_per_patch;
    wf color[3];
    wf opacity;
    const uint16_t *entries;
    size_t plane_size;
    mask outline;
    bool masked, keeps_alpha;
} ink;

SIL_INLINE uint32_t to_fixed(float texels) {
    return (uint32_t)(int32_t)(sil_confine(texels, -24000, 24000) * texel_unit);
}

SIL_INLINE ramp make_ramp(sil_vec2 gradient, sil_vec2 offset, int texels) {
    const float half = (float)texels / 2;
    const float start = (gradient.x * offset.x + gradient.y * offset.y + 1) * half;
    ramp made = {.per_column = to_fixed(gradient.x * half), .per_row = to_fixed(gradient.y * half)};
    made.start = wi_add(wi_set(to_fixed(start + (SIL_TEXTURE_BORDER - 0.5F))),
                        wi_add(wi_mul(lane_columns(), wi_set(made.per_column)),
                               wi_mul(lane_rows(), wi_set(made.per_row))));
    return made;
}

SIL_INLINE wi ramp_at(const ramp *of, int column, int row) {
    return wi_add(of->start,
                  wi_set((uint32_t)column * of->per_column + (uint32_t)row * of->per_row));
}

// Texel coordinates on their way down a strip.
typedef struct cursor {
    wi u, v;
} cursor;

SIL_INLINE cursor advance(cursor at, const ink *with) {
    return (cursor){wi_add(at.u, with->u_per_patch), wi_add(at.v, with->v_per_patch)};
}

// The four texels around each pixel, for each plane.
SIL_INLINE void fetch(const ink *with, int planes, cursor at, wi *texels) {
    const wi cell = wi_clamp_halves(wi_join_high_halves(at.u, at.v), with->last_cell);
    const wi index = wi_dot_halves(cell, with->cell_strides);
    for (int plane = 0; plane < planes; plane++) {
        texels[plane] = wi_gather_halves(with->entries + (size_t)plane * with->plane_size, index);
    }
}

// Their bilinear mix, from 0 to 1 / per_full_sample.
SIL_INLINE void filter(const wi *texels, int planes, cursor at, wf values[4]) {
    const wi across = wi_xor(wi_shr_halves(wi_repeat_low_half(at.u), 1), wi_set(INT16_MAX));
    const wf down = wf_mul(wf_from_int(wi_and(at.v, wi_set(0xffff))), wf_set(1 / texel_unit));
    for (int plane = 0; plane < planes; plane++) {
        const wi upper = wi_dot_halves(wi_and(texels[plane], wi_set(0x00ff00ff)), across);
        const wi lower = wi_dot_halves(wi_shr_halves(texels[plane], 8), across);
        values[plane] = wf_add(wf_from_int(upper), wf_mul(wf_from_int(wi_sub(lower, upper)), down));
    }
}

// Only a patch taller than a pair of rows can overhang its span.
SIL_INLINE void put(float *at, wf value, int rows_left) {
    if (PATCH_HEIGHT > 2) {
        const wm in_span = wi_sign(wi_sub(lane_rows(), wi_set((uint32_t)rows_left)));
        value = wf_select(in_span, value, wf_load(at));
    }
    wf_store(at, value);
}

SIL_INLINE void blend(float *pixels, const ink *with, variant kind, const wf values[4], wf opacity,
                      int rows_left) {
    const wf alpha = wf_mul(values[0], opacity);
    for (int channel = 0; channel < 3; channel++) {
        float *at = pixels + (size_t)channel * SIL_PLANE_SIZE;
        const wf under = wf_load(at);
        const int plane = kind.planes == 4 ? 1 + channel : kind.planes - 1;
        const wf light = wf_mul(wf_mul(values[plane], opacity), with->color[channel]);
        if (kind.additive) {
            put(at, wf_min(wf_add(under, light), wf_set(1)), rows_left);
        } else if (kind.planes == 1) {
            put(at, wf_add(under, wf_mul(alpha, wf_sub(with->color[channel], under))), rows_left);
        } else {
            const wf hidden = wf_mul(wf_sub(under, wf_set(SIL_DARKEST)), alpha);
            put(at, wf_add(under, wf_sub(light, hidden)), rows_left);
        }
    }
    if (kind.general && !kind.additive && with->keeps_alpha) {
        float *at = pixels + (size_t)3 * SIL_PLANE_SIZE;
        put(at, wf_add(wf_load(at), wf_mul(alpha, wf_sub(wf_set(1), wf_load(at)))), rows_left);
    }
}

// Draws `rows` rows of a strip from (x, y) in the picture, which is at `pixels`. Fetching first
// makes two short chains of dependent work, which the processor overlaps better than a long one.
SIL_INLINE void draw_span(float *pixels, const ink *with, variant kind, cursor start, int x, int y,
                          int rows) {
    wi fetched[4 * SIL_TILE_HEIGHT / PATCH_HEIGHT];
    wi *texels = fetched;
    cursor at = start;
    for (int row = 0; row < rows; row += PATCH_HEIGHT, texels += kind.planes) {
        fetch(with, kind.planes, at, texels);
        at = advance(at, with);
    }
    texels = fetched;
    at = start;
    for (int row = 0; row < rows; row += PATCH_HEIGHT, texels += kind.planes) {
        wf values[4];
        filter(texels, kind.planes, at, values);
        const wf opacity = kind.general && with->masked
                               ? wf_mul(with->opacity, coverage(&with->outline, x, y + row))
                               : with->opacity;
        blend(pixels + (size_t)row * SIL_STRIP_WIDTH, with, kind, values, opacity, rows - row);
        at = advance(at, with);
    }
}

SIL_INLINE ink make_ink(const sil_tile *tile, const sil_stamp *stamp, const ramp *across,
                        const ramp *down) {
    const sil_mip *mip = stamp->mip;
    return (ink){
        .entries = mip->entries,
        .plane_size = mip->plane_size,
        .last_cell = wi_set((uint32_t)(mip->width + SIL_TEXTURE_BORDER) |
                            (uint32_t)(mip->height + SIL_TEXTURE_BORDER) << 16),
        .cell_strides = wi_set(1 | (uint32_t)mip->stride << 16),
        .u_per_patch = wi_set(PATCH_HEIGHT * across->per_row),
        .v_per_patch = wi_set(PATCH_HEIGHT * down->per_row),
        .color = {wf_set(stamp->color.r), wf_set(stamp->color.g), wf_set(stamp->color.b)},
        .opacity = wf_set(stamp->color.a * per_full_sample),
        .masked = stamp->clipped || mip->hard_edged,
        .keeps_alpha = tile->keeps_alpha,
    };
}

SIL_INLINE void draw_stamp(sil_tile *tile, const sil_stamp *stamp, variant kind) {
    const int left = sil_max_int(stamp->box.left, tile->box.left) & -SIL_STRIP_WIDTH;
    const int top = sil_max_int(stamp->box.top, tile->box.top) & -2;
    const int columns = (sil_min_int(stamp->box.right, tile->box.right) - left + 3) & -4;
    const int rows = (sil_min_int(stamp->box.bottom, tile->box.bottom) - top + 1) & -2;
    const sil_vec2 offset = {(float)left + 0.5F - stamp->centre.x,
                             (float)top + 0.5F - stamp->centre.y};
    const bool trimmed = columns * rows >= TRIMMED_AREA;
    spans needed;
    if (trimmed) {
        find_spans(stamp, offset, columns, rows, &needed);
    }
    const ramp across = make_ramp(stamp->across, offset, stamp->mip->width);
    const ramp down = make_ramp(stamp->down, offset, stamp->mip->height);
    ink with = make_ink(tile, stamp, &across, &down);
    if (kind.general && with.masked) {
        with.outline = make_mask(stamp);
    }
    float *corner = &tile->planes[0][(left - tile->box.left) * SIL_TILE_HEIGHT +
                                     (top - tile->box.top) * SIL_STRIP_WIDTH];
    for (int column = 0; column < columns; column += PATCH_WIDTH) {
        const size_t strip = (size_t)column / SIL_STRIP_WIDTH;
        const int first = trimmed ? (int)needed.top[strip] : 0;
        const int end = trimmed ? (int)needed.bottom[strip] : rows;
        const size_t at =
            strip * SIL_STRIP_PIXELS + (size_t)(first * SIL_STRIP_WIDTH + column % SIL_STRIP_WIDTH);
        const cursor start = {ramp_at(&across, column, first), ramp_at(&down, column, first)};
        draw_span(corner + at, &with, kind, start, left + column, top + first, end - first);
    }
}

static void draw_any_stamp(sil_tile *tile, const sil_stamp *stamp) {
    if (stamp->mip->planes == 1) {
        draw_stamp(tile, stamp, (variant){1, stamp->additive, true});
    } else if (stamp->mip->planes == 2) {
        draw_stamp(tile, stamp, (variant){2, stamp->additive, true});
    } else {
        draw_stamp(tile, stamp, (variant){4, stamp->additive, true});
    }
}

static void draw(sil_tile *tile, const sil_stamp *stamps, const uint32_t *list, int count) {
    for (int i = 0; i < count; i++) {
#if defined(__GNUC__)
        __builtin_prefetch(&stamps[list[sil_min_int(i + PREFETCH_DISTANCE, count - 1)]]);
#endif
        const sil_stamp *stamp = &stamps[list[i]];
        if (stamp->mip->planes > 1 || stamp->mip->hard_edged || stamp->clipped ||
            tile->keeps_alpha) {
            draw_any_stamp(tile, stamp);
        } else if (stamp->additive) {
            draw_stamp(tile, stamp, (variant){.planes = 1, .additive = true});
        } else {
            draw_stamp(tile, stamp, (variant){.planes = 1});
        }
    }
}

const sil_blend_kernels SIL_KERNEL(sil_blend) = {.draw = draw};
