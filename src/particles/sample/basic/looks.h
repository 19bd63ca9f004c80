// Size, colour and spin at an age.
#ifndef SIL_PARTICLES_SAMPLE_BASIC_LOOKS_H
#define SIL_PARTICLES_SAMPLE_BASIC_LOOKS_H

#include "particles/sample/basic/batch.h"

SIL_INLINE bool has_fades(const sil_plan *plan) {
    return plan->inverse_fade_in > 0 || plan->inverse_fade_out > 0;
}

SIL_INLINE wf ramp(wf alpha, wf seconds, float inverse_length) {
    return inverse_length > 0
               ? wf_mul(alpha, wf_min(wf_mul(seconds, wf_set(inverse_length)), wf_set(1)))
               : alpha;
}

SIL_INLINE wf alpha_at(const sil_plan *plan, wf age, wf lifetime) {
    const wf alpha = along(plan->color[3], wf_div(age, lifetime));
    return ramp(ramp(alpha, age, plan->inverse_fade_in), wf_sub(lifetime, age),
                plan->inverse_fade_out);
}

// At the ages in `out`. Leaves the rotation alone where it follows the direction.
SIL_INLINE void store_looks(const sil_plan *plan, const batch *work, const float *lifetimes,
                            sil_samples *out) {
    const int count = work->count;
    FOR_EACH_VECTOR(i, count) {
        const wf age = wf_load(out->age + i);
        const wf lifetime = wf_load(lifetimes + i);
        const wf progress = wf_div(age, lifetime);
        wf_store(out->a + i, alpha_at(plan, age, lifetime));
        wf_store(out->width + i, along(plan->width, progress));
        wf_store(out->height + i, along(plan->height, progress));
        wf_store(out->r + i, along(plan->color[0], progress));
        wf_store(out->g + i, along(plan->color[1], progress));
        wf_store(out->b + i, along(plan->color[2], progress));
        if (!plan->faces_direction) {
            wf_store(out->rotation + i,
                     wf_mul_add(wf_load(work->spin + i), age, wf_load(work->rotation + i)));
        }
    }
}

#endif
