// The blend modes and the nearest filter, for a patch of pixels. Only kernels include this.
#ifndef SIL_DRAW_BLEND_H
#define SIL_DRAW_BLEND_H

#include "draw/outline.h"

// The nearest filter samples this far from a pixel's centre. Pixel art often has its edges exactly
// on centres, where rounding would give each row and column to either side by chance. This gives
// them all to the right and to below, as a GPU's rule for edges does.
static const sil_vec2 nearest_bias = {1.0F / 512, 1.0F / 1024};

// The plane of a sprite that holds red, green or blue.
SIL_INLINE int plane_for(int channel, int planes) {
    return planes == 4 ? 1 + channel : planes - 1;
}

// How much of the background shows through each pixel, which only the multiply blend needs.
SIL_INLINE wf uncovered_at(const float *pixels, sil_blend blend, bool keeps_alpha) {
    return blend == SIL_BLEND_MULTIPLY && keeps_alpha
               ? wf_sub(wf_set(1), wf_load(pixels + (size_t)3 * SIL_PLANE_SIZE))
               : wf_set(0);
}

// One channel. `light` is the premultiplied colour that is drawn, and `alpha` its alpha.
SIL_INLINE wf blended(sil_blend blend, wf under, wf light, wf alpha, wf uncovered) {
    const wf one = wf_set(1);
    if (blend == SIL_BLEND_ADDITIVE) {
        return wf_min(wf_add(under, light), one);
    }
    if (blend == SIL_BLEND_MULTIPLY) {
        // What is clear counts as white, so that the picture can itself be multiplied later.
        light = wf_mul(light, wf_min(wf_add(under, uncovered), one));
    }
    const wf hidden = wf_mul(wf_sub(under, wf_set(SIL_DARKEST)), alpha);
    const wf over = wf_add(under, wf_sub(light, hidden));
    return blend == SIL_BLEND_PREMULTIPLIED ? wf_min(over, one) : over;
}

// Draws a sample of the sprite, whose planes are `values`, in `color` on the pixels that `shows`.
SIL_INLINE void blend_patch(float *pixels, sil_blend blend, bool keeps_alpha, int planes,
                            const wf values[4], const wf color[3], wf alpha, wm shows) {
    const wf uncovered = uncovered_at(pixels, blend, keeps_alpha);
    for (int channel = 0; channel < 3; channel++) {
        float *at = pixels + (size_t)channel * SIL_PLANE_SIZE;
        const wf under = wf_load(at);
        const wf light = wf_mul(values[plane_for(channel, planes)], color[channel]);
        wf_store(at, wf_select(shows, blended(blend, under, light, alpha, uncovered), under));
    }
    if (keeps_alpha && blend != SIL_BLEND_ADDITIVE) {
        float *at = pixels + (size_t)3 * SIL_PLANE_SIZE;
        const wf under = wf_load(at);
        const wf covered = wf_add(under, wf_mul(alpha, wf_sub(wf_set(1), under)));
        wf_store(at, wf_select(shows, covered, under));
    }
}

SIL_INLINE wf centres_from(int first, wi lanes) {
    return wf_add(wf_from_int(lanes), wf_set((float)first + 0.5F));
}

SIL_INLINE wm is_on_sprite(wf share) {
    return wm_and(wf_le(wf_set(0), share), wf_lt(share, wf_set(1)));
}

SIL_INLINE wi nearest_texel(wf share, int count) {
    const wf texel = wf_confine(wf_mul(share, wf_set((float)count)), 0, (float)(count - 1));
    return wi_add(wf_truncate(texel), wi_set(SIL_TEXTURE_BORDER));
}

// Each plane's value, from 0 to `weight`, at (u, v) in a sprite that runs from 0 to 1 both ways.
SIL_INLINE void sample_nearest(const sil_mip *mip, int planes, wf u, wf v, wf weight,
                               wf values[4]) {
    uint32_t cells[WF_LANES];
    wi_store(cells, wi_add(nearest_texel(u, mip->width),
                           wi_mul(nearest_texel(v, mip->height), wi_set((uint32_t)mip->stride))));
    const wf per_step = wf_mul(weight, wf_set(1.0F / UINT8_MAX));
    for (int plane = 0; plane < planes; plane++) {
        const wi texels = wi_gather_halves(mip->entries + (size_t)plane * mip->plane_size, cells);
        values[plane] = wf_mul(wf_from_int(wi_and(texels, wi_set(UINT8_MAX))), per_step);
    }
}

#endif
