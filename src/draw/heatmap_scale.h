// The heatmap's scale, over the wide layer.
#ifndef SIL_DRAW_HEATMAP_SCALE_H
#define SIL_DRAW_HEATMAP_SCALE_H

#include "draw/wide_pixel.h"
#include "sillage/canvas.h"

// log2(1 + concentration / faintest), to within 2e-4. The polynomial is exact at both ends of an
// octave, so the result has no steps.
SIL_INLINE wf sil_heatmap_octaves(wf concentration) {
    const wf ratio = wf_mul(concentration, wf_set((float)(1 / SIL_HEATMAP_FAINTEST)));
    const wi bits = wf_to_bits(wf_add(ratio, wf_set(1)));
    const wf whole = wf_from_int(wi_sub(wi_shr(bits, 23), wi_set(127)));
    const wf t = wf_mul(wf_from_int(wi_and(bits, wi_set(0x7fffff))), wf_set(0x1p-23F));
    wf bulge = wf_add(wf_mul(t, wf_set(0.0821F)), wf_set(-0.2397F));
    bulge = wf_add(wf_mul(t, bulge), wf_set(0.4387F));
    return wf_add(whole, wf_add(t, wf_mul(wf_mul(t, wf_sub(wf_set(1), t)), bulge)));
}

SIL_INLINE wf sil_heatmap_levels(wf concentration) {
    const float top = (float)SIL_HEATMAP_TOP;
    return wf_div(sil_heatmap_octaves(wf_confine(concentration, 0, top)),
                  sil_heatmap_octaves(wf_set(top)));
}

#endif
