// Drawing stamps on a tile.
//
// Every instruction set visits the same pixels, whole strips across and pairs of rows down, and
// steps through the sprite in whole numbers, so all give the same bits.
#include <math.h>

#include "draw/tile.h"
#include "draw/wide_pixel.h"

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

// The rows from `top` up to `bottom`, both even, for each strip of the tile.
typedef struct spans {
    uint32_t top[SIL_TILE_STRIPS], bottom[SIL_TILE_STRIPS];
} spans;

// What the loop needs of a stamp, copied so that stores to the tile cannot change it.
typedef struct ink {
    const uint16_t *entries;
    size_t plane_size;
    wi last_cell, cell_strides;
    wf color[3];
    wf opacity;
    bool masked, keeps_alpha;
} ink;

SIL_INLINE wi lane_columns(void) {
    return wi_and(wi_iota(), wi_set(SIL_STRIP_WIDTH - 1));
}

SIL_INLINE wi lane_rows(void) {
    return wi_shr(wi_iota(), 2);
}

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

SIL_INLINE float length_of(sil_vec2 a) {
    return sqrtf(a.x * a.x + a.y * a.y);
}

// Pixel centres lie up to this far to the side of their strip's middle.
static const float strip_reach = (SIL_STRIP_WIDTH - 1) / 2.0F;

// Narrows the heights over strips at `x` to where |dot(gradient, point)| can be below `reach`.
SIL_INLINE void trim_to_band(sil_vec2 gradient, float reach, wf x, wf *top, wf *bottom) {
    if (fabsf(gradient.y) > 1e-3F * fabsf(gradient.x)) {
        const wf middle = wf_mul(x, wf_set(-gradient.x / gradient.y));
        const wf half = wf_set((reach + strip_reach * fabsf(gradient.x)) / fabsf(gradient.y));
        *top = wf_max(*top, wf_sub(middle, half));
        *bottom = wf_min(*bottom, wf_add(middle, half));
    }
}

// The same for the circle that holds the sprite, an ellipse on the tile.
SIL_INLINE void trim_to_circle(const sil_stamp *stamp, wf x, wf *top, wf *bottom) {
    const sil_vec2 per_x = {stamp->across.x, stamp->down.x};
    const sil_vec2 per_y = {stamp->across.y, stamp->down.y};
    const float pixels = 1 / length_of(per_y);
    const float slope = -(per_x.x * per_y.x + per_x.y * per_y.y) * pixels * pixels;
    const float approach = (per_x.x * per_y.y - per_x.y * per_y.x) * pixels;
    const wf nearest = wf_max(wf_sub(wf_abs(x), wf_set(strip_reach)), wf_set(0));
    const wf miss = wf_mul(nearest, wf_set(approach));
    const wf square = wf_sub(wf_set(stamp->mip->radius * stamp->mip->radius), wf_mul(miss, miss));
    const wf half = wf_add(wf_mul(wf_sqrt(wf_max(square, wf_set(0))), wf_set(pixels)),
                           wf_set(strip_reach * fabsf(slope)));
    const wf middle = wf_mul(x, wf_set(slope));
    *top = wf_max(*top, wf_sub(middle, half));
    *bottom = wf_min(*bottom, wf_add(middle, half));
}

// `offset` leads from the stamp's centre to the first pixel, and rows count from there.
static void find_spans(const sil_stamp *stamp, sil_vec2 offset, int strips, int rows,
                       spans *found) {
    const sil_mip *mip = stamp->mip;
    const sil_vec2 reach = mip->hard_edged ? (sil_vec2){1 + length_of(stamp->across) / 2,
                                                        1 + length_of(stamp->down) / 2}
                                           : mip->reach;
    for (int i = 0; i < strips; i += WF_LANES) {
        const wf strip = wf_from_int(wi_add(wi_iota(), wi_set((uint32_t)i)));
        const wf x = wf_add(wf_mul(strip, wf_set(SIL_STRIP_WIDTH)), wf_set(offset.x + strip_reach));
        wf top = wf_set(-INFINITY);
        wf bottom = wf_set(INFINITY);
        trim_to_band(stamp->across, reach.x, x, &top, &bottom);
        trim_to_band(stamp->down, reach.y, x, &top, &bottom);
        if (!mip->hard_edged) {
            trim_to_circle(stamp, x, &top, &bottom);
        }
        top = wf_confine(wf_add(wf_sub(top, wf_set(offset.y)), wf_set(1)), 0, (float)rows);
        bottom = wf_confine(wf_add(wf_sub(bottom, wf_set(offset.y)), wf_set(2)), 0, (float)rows);
        wi_store(found->top + i, wi_and(wf_truncate(top), wi_set(~1U)));
        wi_store(found->bottom + i, wi_and(wf_truncate(bottom), wi_set(~1U)));
    }
}

// The quad's outline and the clip.
typedef struct mask {
    sil_vec2 centre;
    sil_vec2 normals[2];
    float reaches[2]; // In pixels from the centre, along each normal, to where nothing is covered.
    sil_box box;
} mask;

SIL_INLINE mask make_mask(const sil_stamp *stamp) {
    mask made = {.centre = stamp->centre, .reaches = {1, 1}, .box = stamp->box};
    for (int i = 0; i < 2 && stamp->mip->hard_edged; i++) {
        const sil_vec2 gradient = i == 0 ? stamp->across : stamp->down;
        const float half_size = 1 / length_of(gradient);
        made.normals[i] = (sil_vec2){gradient.x * half_size, gradient.y * half_size};
        made.reaches[i] = half_size + 0.5F;
    }
    return made;
}

// How much of each pixel is covered, in the patch that starts at (left, top) in the picture.
SIL_INLINE wf coverage(const mask *of, int left, int top) {
    const wf x = wf_from_int(wi_add(lane_columns(), wi_set((uint32_t)left)));
    const wf y = wf_from_int(wi_add(lane_rows(), wi_set((uint32_t)top)));
    const wm inside =
        wm_and(wm_and(wf_le(wf_set(of->box.left), x), wf_lt(x, wf_set(of->box.right))),
               wm_and(wf_le(wf_set(of->box.top), y), wf_lt(y, wf_set(of->box.bottom))));
    const wf dx = wf_sub(x, wf_set(of->centre.x - 0.5F));
    const wf dy = wf_sub(y, wf_set(of->centre.y - 0.5F));
    wf covered = wf_select(inside, wf_set(1), wf_set(0));
    for (int i = 0; i < 2; i++) {
        const wf distance =
            wf_add(wf_mul(dx, wf_set(of->normals[i].x)), wf_mul(dy, wf_set(of->normals[i].y)));
        covered =
            wf_mul(covered, wf_confine(wf_sub(wf_set(of->reaches[i]), wf_abs(distance)), 0, 1));
    }
    return covered;
}

// A bilinear sample of each plane, from 0 to 1 / per_full_sample.
SIL_INLINE void sample(const ink *with, int planes, wi u, wi v, wf values[4]) {
    const wi cell = wi_clamp_halves(wi_join_high_halves(u, v), with->last_cell);
    const wi index = wi_dot_halves(cell, with->cell_strides);
    const wi across = wi_xor(wi_shr_halves(wi_repeat_low_half(u), 1), wi_set(INT16_MAX));
    const wf down = wf_mul(wf_from_int(wi_and(v, wi_set(0xffff))), wf_set(1 / texel_unit));
    for (int plane = 0; plane < planes; plane++) {
        const wi texels = wi_gather_halves(with->entries + (size_t)plane * with->plane_size, index);
        const wi upper = wi_dot_halves(wi_and(texels, wi_set(0x00ff00ff)), across);
        const wi lower = wi_dot_halves(wi_shr_halves(texels, 8), across);
        values[plane] = wf_add(wf_from_int(upper), wf_mul(wf_from_int(wi_sub(lower, upper)), down));
    }
}

SIL_INLINE void blend(float *pixels, const ink *with, variant kind, const wf values[4],
                      wf opacity) {
    const wf alpha = wf_mul(values[0], opacity);
    for (int channel = 0; channel < 3; channel++) {
        float *at = pixels + (size_t)channel * SIL_PLANE_SIZE;
        const wf under = wf_load(at);
        const int plane = kind.planes == 4 ? 1 + channel : kind.planes - 1;
        const wf light = wf_mul(wf_mul(values[plane], opacity), with->color[channel]);
        if (kind.additive) {
            wf_store(at, wf_min(wf_add(under, light), wf_set(1)));
        } else if (kind.planes == 1) {
            wf_store(at, wf_add(under, wf_mul(alpha, wf_sub(with->color[channel], under))));
        } else {
            const wf kept = wf_mul(wf_max(under, wf_set(SIL_DARKEST)), alpha);
            wf_store(at, wf_add(under, wf_sub(light, kept)));
        }
    }
    if (kind.general && !kind.additive && with->keeps_alpha) {
        float *at = pixels + (size_t)3 * SIL_PLANE_SIZE;
        wf_store(at, wf_add(wf_load(at), wf_mul(alpha, wf_sub(wf_set(1), wf_load(at)))));
    }
}

SIL_INLINE ink make_ink(const sil_tile *tile, const sil_stamp *stamp) {
    const sil_mip *mip = stamp->mip;
    return (ink){
        .entries = mip->entries,
        .plane_size = mip->plane_size,
        .last_cell = wi_set((uint32_t)(mip->width + SIL_TEXTURE_BORDER) |
                            (uint32_t)(mip->height + SIL_TEXTURE_BORDER) << 16),
        .cell_strides = wi_set(1 | (uint32_t)mip->stride << 16),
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
        find_spans(stamp, offset, columns / SIL_STRIP_WIDTH, rows, &needed);
    }
    const ramp across = make_ramp(stamp->across, offset, stamp->mip->width);
    const ramp down = make_ramp(stamp->down, offset, stamp->mip->height);
    const ink with = make_ink(tile, stamp);
    const mask outline = kind.general && with.masked ? make_mask(stamp) : (mask){0};
    float *corner = &tile->planes[0][(left - tile->box.left) * SIL_TILE_HEIGHT +
                                     (top - tile->box.top) * SIL_STRIP_WIDTH];
    for (int column = 0; column < columns; column += PATCH_WIDTH) {
        const size_t strip = (size_t)column / SIL_STRIP_WIDTH;
        const int first = trimmed ? (int)needed.top[strip] : 0;
        const int end = trimmed ? (int)needed.bottom[strip] : rows;
        float *pixels = corner + strip * SIL_STRIP_PIXELS + (size_t)column % SIL_STRIP_WIDTH;
        wi u = ramp_at(&across, column, first);
        wi v = ramp_at(&down, column, first);
        for (int row = first; row < end; row += PATCH_HEIGHT) {
            wf values[4];
            sample(&with, kind.planes, u, v, values);
            wf opacity = with.opacity;
            if (kind.general && with.masked) {
                opacity = wf_mul(opacity, coverage(&outline, left + column, top + row));
            }
            if (PATCH_HEIGHT > 2) {
                const wm in_span = wi_sign(wi_sub(lane_rows(), wi_set((uint32_t)(end - row))));
                opacity = wf_select(in_span, opacity, wf_set(0));
            }
            blend(pixels + (size_t)row * SIL_STRIP_WIDTH, &with, kind, values, opacity);
            u = wi_add(u, wi_set(PATCH_HEIGHT * across.per_row));
            v = wi_add(v, wi_set(PATCH_HEIGHT * down.per_row));
        }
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
