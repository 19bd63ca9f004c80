// Stops a build whose arithmetic would give other bits. cmake/Compiler.cmake sets the right
// options.
#ifndef SIL_CORE_ARITHMETIC_H
#define SIL_CORE_ARITHMETIC_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||     \
    defined(_M_FP_FAST)
#error "Sillage needs exact arithmetic: end its options with -fno-fast-math, or /fp:precise"
#endif

// MSVC fuses products into sums by default before Visual Studio 2022, and has no option to stop it.
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

// 16 says that only half-precision numbers are treated differently.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Sillage needs each operation rounded to its own type: on x86, use -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 0.1 == sizeof(double), "Sillage needs -fno-single-precision-constant");

#endif
