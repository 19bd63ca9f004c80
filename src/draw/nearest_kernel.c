// Drawing a stamp with the nearest filter, as a GPU does: a pixel whose centre is in the quad takes
// the one texel under that centre. Nothing is carried from one pixel to the next, so every
// instruction set gives the same bits.
#include "draw/blend.h"

// From 0 to 1 across the sprite, along `gradient`.
SIL_INLINE wf share_along(sil_vec2 gradient, wf x, wf y) {
    return wf_add(wf_add(wf_mul(x, wf_set(gradient.x / 2)), wf_mul(y, wf_set(gradient.y / 2))),
                  wf_set(0.5F));
}

// (x, y) are the centres of a patch's pixels, of which those in `wanted` may change.
SIL_INLINE void draw_patch(float *pixels, const sil_stamp *stamp, int planes, bool keeps_alpha,
                           wf x, wf y, wm wanted) {
    const wf out_x = wf_add(wf_sub(x, wf_set(stamp->centre.x)), wf_set(nearest_bias.x));
    const wf out_y = wf_add(wf_sub(y, wf_set(stamp->centre.y)), wf_set(nearest_bias.y));
    const wf u = share_along(stamp->across, out_x, out_y);
    const wf v = share_along(stamp->down, out_x, out_y);
    const wm shows = wm_and(wanted, wm_and(is_on_sprite(u), is_on_sprite(v)));
    if (wm_bits(shows) == 0) {
        return;
    }
    const bool glows = stamp->blend == SIL_BLEND_PREMULTIPLIED;
    const wf opacity = wf_set(stamp->color.a);
    const wf color[3] = {wf_set(stamp->color.r), wf_set(stamp->color.g), wf_set(stamp->color.b)};
    wf values[4];
    sample_nearest(stamp->mip, planes, u, v, glows ? wf_set(1) : opacity, values);
    blend_patch(pixels, (sil_blend)stamp->blend, keeps_alpha, planes, values, color,
                glows ? wf_mul(values[0], opacity) : values[0], shows);
}

SIL_INLINE void draw_box(sil_tile *tile, const sil_stamp *stamp, int planes) {
    const sil_pixel_box box = sil_box_overlap(stamp->box, tile->box);
    const bool keeps_alpha = tile->keeps_alpha;
    for (int left = box.left & -SIL_STRIP_WIDTH; left < box.right; left += SIL_STRIP_WIDTH) {
        float *strip = tile->planes[0] + (size_t)(left - tile->box.left) * SIL_TILE_HEIGHT;
        for (int column = 0; column < SIL_STRIP_WIDTH; column += SIL_PATCH_WIDTH) {
            const wf x = centres_from(left + column, lane_columns());
            const wm across = wm_and(wf_lt(wf_set(box.left), x), wf_lt(x, wf_set(box.right)));
            for (int top = box.top; top < box.bottom; top += SIL_PATCH_HEIGHT) {
                const wf y = centres_from(top, lane_rows());
                draw_patch(&strip[(top - tile->box.top) * SIL_STRIP_WIDTH + column], stamp, planes,
                           keeps_alpha, x, y, wm_and(across, wf_lt(y, wf_set(box.bottom))));
            }
        }
    }
}

static void draw(sil_tile *tile, const sil_stamp *stamp) {
    const sil_stamp copy = *stamp; // Stores to the tile cannot change this one.
    if (copy.mip->planes == 1) {
        draw_box(tile, &copy, 1);
    } else if (copy.mip->planes == 2) {
        draw_box(tile, &copy, 2);
    } else {
        draw_box(tile, &copy, 4);
    }
}

const sil_nearest_kernels SIL_KERNEL(sil_nearest) = {.draw = draw};
