// Choosing among the builds of a kernel.
//
// A kernel file is compiled once for each instruction set, and defines one table of functions:
//     const sil_foo_kernels SIL_KERNEL(sil_foo) = {...};
// Its header says SIL_DECLARE_KERNELS(sil_foo_kernels, sil_foo), and callers get the table with
// sil_foo_for(sil_best_simd(cap)).
#ifndef SIL_CORE_DISPATCH_H
#define SIL_CORE_DISPATCH_H

#include "sillage/base.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#if defined(SIL_HAS_X86_KERNELS)
#define SIL_DECLARE_KERNELS(type, name)                                                            \
    extern const type name##_scalar, name##_sse2, name##_avx2, name##_avx512;                      \
    static inline const type *name##_for(sil_simd simd) {                                          \
        return simd == SIL_SIMD_AVX512 ? &name##_avx512                                            \
               : simd == SIL_SIMD_AVX2 ? &name##_avx2                                              \
               : simd == SIL_SIMD_SSE2 ? &name##_sse2                                              \
                                       : &name##_scalar;                                           \
    }
#elif defined(SIL_HAS_NEON_KERNELS)
#define SIL_DECLARE_KERNELS(type, name)                                                            \
    extern const type name##_scalar, name##_neon;                                                  \
    static inline const type *name##_for(sil_simd simd) {                                          \
        return simd == SIL_SIMD_NEON ? &name##_neon : &name##_scalar;                              \
    }
#elif defined(SIL_HAS_WASM_KERNELS)
// A module with vectors loads only where they run, so plain C would just lengthen its download.
#define SIL_DECLARE_KERNELS(type, name)                                                            \
    extern const type name##_scalar, name##_wasm;                                                  \
    static inline const type *name##_for(sil_simd simd) {                                          \
        (void)simd;                                                                                \
        return &name##_wasm;                                                                       \
    }
#else
#define SIL_DECLARE_KERNELS(type, name)                                                            \
    extern const type name##_scalar;                                                               \
    static inline const type *name##_for(sil_simd simd) {                                          \
        (void)simd;                                                                                \
        return &name##_scalar;                                                                     \
    }
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
