#include "core/dispatch.h"

#if defined(SIL_HAS_X86_KERNELS) && defined(_MSC_VER)
#include <intrin.h>

static bool has_all(unsigned long long bits, unsigned long long wanted) {
    return (bits & wanted) == wanted;
}

// MSVC's /arch options allow more than the vector instructions, so all of those are asked for. The
// system must also save the registers, which xgetbv tells.
#if defined(__clang__)
__attribute__((target("xsave")))
#endif
static sil_simd
ask_processor(void) {
    const unsigned fma_popcnt_osxsave_avx = 1U << 12 | 1U << 23 | 1U << 27 | 1U << 28;
    const unsigned bmi1_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const unsigned avx512_f_dq_cd_bw_vl = 1U << 16 | 1U << 17 | 1U << 28 | 1U << 30 | 1U << 31;
    const unsigned ymm_state = 0x06;
    const unsigned zmm_state = 0xe6;
    enum { EAX, EBX, ECX, EDX, REGISTER_COUNT };
    int leaf_0[REGISTER_COUNT];
    int leaf_1[REGISTER_COUNT];
    int leaf_7[REGISTER_COUNT];
    __cpuid(leaf_0, 0);
    __cpuid(leaf_1, 1);
    if (leaf_0[EAX] < 7 || !has_all((unsigned)leaf_1[ECX], fma_popcnt_osxsave_avx)) {
        return SIL_SIMD_SSE2;
    }
    __cpuidex(leaf_7, 7, 0);
    const unsigned long long saved = (unsigned long long)_xgetbv(0);
    if (!has_all((unsigned)leaf_7[EBX], bmi1_avx2_bmi2) || !has_all(saved, ymm_state)) {
        return SIL_SIMD_SSE2;
    }
    return has_all((unsigned)leaf_7[EBX], avx512_f_dq_cd_bw_vl) && has_all(saved, zmm_state)
               ? SIL_SIMD_AVX512
               : SIL_SIMD_AVX2;
}

// Asked once, since cpuid takes microseconds under a hypervisor. Threads that race store the same
// value.
static sil_simd widest_set(void) {
    static volatile sil_simd widest = SIL_SIMD_SCALAR;
    if (widest == SIL_SIMD_SCALAR) {
        widest = ask_processor();
    }
    return widest;
}
#endif

static bool is_available(sil_simd simd) {
#if defined(SIL_HAS_X86_KERNELS) && defined(_MSC_VER)
    return simd != SIL_SIMD_NEON && simd <= widest_set();
#elif defined(SIL_HAS_X86_KERNELS)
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
#elif defined(SIL_HAS_WASM_KERNELS)
    return simd == SIL_SIMD_SSE2;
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
