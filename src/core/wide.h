// The wide-float layer: the operations that kernels are written in, for one instruction set.
//
// Types: wf holds WF_LANES floats, wi as many 32-bit words, wm a truth value for each; wd holds
// WD_LANES doubles, with wdm. Loads and stores need no alignment. The plain C files, *_scalar.h,
// define what each operation means, and every other set gives the same bits in each lane. So there
// is no fused multiply-add, no approximate reciprocal and no sum across lanes.
//
// Kernels use only these functions on the types, and never an operator or a cast: MSVC's vectors
// are unions.
//
// Without a SIL_WIDE_ definition from the build, this is the plain C layer.
#ifndef SIL_CORE_WIDE_H
#define SIL_CORE_WIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/arithmetic.h"

#if defined(__GNUC__) || defined(__clang__)
#define SIL_INLINE static inline __attribute__((always_inline, unused))
#elif defined(_MSC_VER)
#define SIL_INLINE static __forceinline
#else
#define SIL_INLINE static inline
#endif

// For a function with a large frame, which its caller should not carry when it is not called.
#if defined(__GNUC__) || defined(__clang__)
#define SIL_OWN_FRAME static __attribute__((noinline, unused))
#elif defined(_MSC_VER)
#define SIL_OWN_FRAME static __declspec(noinline)
#else
#define SIL_OWN_FRAME static
#endif

#if defined(SIL_WIDE_AVX512)
#define SIL_KERNEL(name) name##_avx512
#include "core/wide/double_avx512.h"
#include "core/wide/float_avx512.h"
#elif defined(SIL_WIDE_AVX2)
#define SIL_KERNEL(name) name##_avx2
#include "core/wide/double_avx2.h"
#include "core/wide/float_avx2.h"
#elif defined(SIL_WIDE_SSE2)
#define SIL_KERNEL(name) name##_sse2
#include "core/wide/double_sse2.h"
#include "core/wide/float_sse2.h"
#elif defined(SIL_WIDE_WASM)
#define SIL_KERNEL(name) name##_wasm
#include "core/wide/double_wasm.h"
#include "core/wide/float_wasm.h"
#elif defined(SIL_WIDE_NEON)
#define SIL_KERNEL(name) name##_neon
#include "core/wide/double_neon.h"
#include "core/wide/float_neon.h"
#else
#define SIL_KERNEL(name) name##_scalar
#include "core/wide/double_scalar.h"
#include "core/wide/float_scalar.h"
#endif

// The most lanes of any set, for sizing buffers that all of them use.
enum { WF_MAX_LANES = 16, WD_MAX_LANES = 8 };

#endif
