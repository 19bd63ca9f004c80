// The formula of a style's `recolor`, for the kernel and for single colours.
#ifndef SIL_DRAW_RECOLOR_H
#define SIL_DRAW_RECOLOR_H

#include "core/wide.h"
#include "sillage/base.h"

typedef struct wide_rgb {
    wf r, g, b;
} wide_rgb;

// A colour is split into white, the mean of its two weaker channels, and what its strongest channel
// has above that, which takes the new colour. Yellow has more white than red has, so a flame that
// cools from white through yellow to red still shows those stages.
SIL_INLINE wide_rgb recolored(wide_rgb from, sil_color to) {
    const wf most = wf_max(wf_max(from.r, from.g), from.b);
    const wf least = wf_min(wf_min(from.r, from.g), from.b);
    const wf middle = wf_max(wf_min(from.r, from.g), wf_min(wf_max(from.r, from.g), from.b));
    const wf white = wf_mul(wf_add(least, middle), wf_set(0.5F));
    const wf colored = wf_sub(most, white);
    const wf channels[3] = {from.r, from.g, from.b};
    const float shares[3] = {to.r, to.g, to.b};
    wf mixed[3];
    for (int i = 0; i < 3; i++) {
        const wf wanted = wf_add(white, wf_mul(colored, wf_set(shares[i])));
        mixed[i] = wf_min(
            wf_add(wf_mul(channels[i], wf_set(1 - to.a)), wf_mul(wanted, wf_set(to.a))), wf_set(1));
    }
    return (wide_rgb){mixed[0], mixed[1], mixed[2]};
}

#endif
