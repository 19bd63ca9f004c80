#include "core/dispatch.h"

static bool is_available(sil_simd simd) {
#if defined(SIL_HAS_X86_KERNELS)
    // Needed only when this runs from a static constructor, before the compiler's own.
    __builtin_cpu_init();
    if (simd == SIL_SIMD_AVX512) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    }
    if (simd == SIL_SIMD_AVX2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
    }
    return simd == SIL_SIMD_SSE2;
#elif defined(SIL_HAS_NEON_KERNELS)
    return simd == SIL_SIMD_NEON;
#else
    (void)simd;
    return false;
#endif
}

sil_simd sil_best_simd(sil_simd cap) {
    for (int simd = SIL_SIMD_COUNT - 1; simd > SIL_SIMD_SCALAR; simd--) {
        if (simd <= (int)cap && is_available((sil_simd)simd)) {
            return (sil_simd)simd;
        }
    }
    return SIL_SIMD_SCALAR;
}

const char *sil_simd_name(sil_simd simd) {
    static const char *const names[SIL_SIMD_COUNT] = {"scalar", "sse2", "neon", "avx2", "avx512"};
    return (unsigned)simd < SIL_SIMD_COUNT ? names[simd] : "unknown";
}
