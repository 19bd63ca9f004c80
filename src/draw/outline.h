// Which pixels of a tile a stamp covers. Only kernels include this.
#ifndef SIL_DRAW_OUTLINE_H
#define SIL_DRAW_OUTLINE_H

#include <math.h>

#include "draw/raster.h"
#include "draw/wide_pixel.h"

// The patch of pixels that one vector holds.
enum {
    SIL_PATCH_WIDTH = (int)WF_LANES < (int)SIL_STRIP_WIDTH ? (int)WF_LANES : (int)SIL_STRIP_WIDTH,
    SIL_PATCH_HEIGHT = WF_LANES / SIL_PATCH_WIDTH,
};

// The rows from `top` up to `bottom`, both even, for each strip of the tile.
typedef struct spans {
    uint32_t top[SIL_TILE_STRIPS], bottom[SIL_TILE_STRIPS];
} spans;

// Where each lane lies in the patch of a strip that a vector holds.
SIL_INLINE wi lane_columns(void) {
    return wi_and(wi_iota(), wi_set(SIL_STRIP_WIDTH - 1));
}

SIL_INLINE wi lane_rows(void) {
    return wi_shr(wi_iota(), 2);
}

SIL_INLINE float length_of(sil_vec2 a) {
    return sqrtf(a.x * a.x + a.y * a.y);
}

// Pixel centres lie up to this far to the side of their strip's middle.
static const float strip_reach = (SIL_STRIP_WIDTH - 1) / 2.0F;

// Narrows the rows `top` to `bottom` of the strips at `x` to where |dot(gradient, point)| can be
// below `reach`.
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
SIL_INLINE void find_spans(const sil_stamp *stamp, sil_vec2 offset, int columns, int rows,
                           spans *found) {
    const sil_mip *mip = stamp->mip;
    const sil_vec2 reach = mip->hard_edged ? (sil_vec2){1 + length_of(stamp->across) / 2,
                                                        1 + length_of(stamp->down) / 2}
                                           : mip->reach;
    for (int i = 0; i * SIL_STRIP_WIDTH < columns; i += WF_LANES) {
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
    sil_pixel_box box;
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

#endif
