// Lets MinGW's C headers serve clang-cl, for x86_64-clang-cl.cmake. Each of them includes this one.
#include_next <_mingw.h>

// MinGW defines this away for any compiler but gcc, and clang's intrinsics need it.
#undef __attribute__

// It puts these after a declaration, where Microsoft's forms of them cannot stand.
#undef __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_NORETURN __attribute__((noreturn))
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_DEPRECATED

// intrin.h includes setjmp.h, and then declares a function that MinGW has as a macro.
#define _INC_SETJMP
#define jmp_buf void *
