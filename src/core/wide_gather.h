// The operations of core/wide.h, with those that load each lane from a place of its own, and those
// on 16-bit halves.
#ifndef SIL_CORE_WIDE_GATHER_H
#define SIL_CORE_WIDE_GATHER_H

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

#endif
