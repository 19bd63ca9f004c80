// The wide layer, with the gathers and 16-bit operations that pixels need.
#ifndef SIL_DRAW_WIDE_PIXEL_H
#define SIL_DRAW_WIDE_PIXEL_H

#include "core/wide.h"

#if defined(SIL_WIDE_AVX512)
#include "core/wide/pixel_avx512.h"
#elif defined(SIL_WIDE_AVX2)
#include "core/wide/pixel_avx2.h"
#elif defined(SIL_WIDE_SSE2)
#include "core/wide/pixel_sse2.h"
#elif defined(SIL_WIDE_NEON)
#include "core/wide/pixel_neon.h"
#else
#include "core/wide/pixel_scalar.h"
#endif

// NaN becomes `low`.
SIL_INLINE wf wf_confine(wf a, float low, float high) {
    return wf_min(wf_max(a, wf_set(low)), wf_set(high));
}

#endif
