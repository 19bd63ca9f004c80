# Options that every target of the project is compiled with.

include(CheckCSourceCompiles)

# Asks the compiler, since CMAKE_SYSTEM_PROCESSOR knows nothing of -m32 or of Apple's -arch. A build
# for several processors at once matches none, and gets the plain C kernels.
function(sillage_detect_processor)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)
  # ARM64EC poses as x86-64, but has no AVX.
  set(condition_x86_64 "(defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)")
  set(condition_aarch64 "(defined(__AARCH64EL__) && defined(__ARM_NEON)) || defined(_M_ARM64)")
  set(condition_i386 "defined(__i386__)")
  set(condition_wasm_simd "defined(__wasm_simd128__)")
  foreach(processor IN ITEMS x86_64 aarch64 i386 wasm_simd)
    check_c_source_compiles("#if !(${condition_${processor}})\n#error\n#endif\nextern int found;"
      SILLAGE_IS_${processor})
    if(SILLAGE_IS_${processor})
      set(SILLAGE_PROCESSOR ${processor} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Each operation must round on its own, so that every build gives the same bits. These options come
# after those of a parent project, and so undo them.
set(SILLAGE_PROCESSOR other)
sillage_detect_processor()
# CMake's MSVC also stands for clang-cl, which has cl's command line and clang's own options too.
if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  # core/arithmetic.h turns contraction off.
  set(SILLAGE_EXACT_OPTIONS /fp:precise /GL-)
elseif(MSVC)
  set(SILLAGE_EXACT_OPTIONS -ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno
    -fno-lto)
  list(TRANSFORM SILLAGE_EXACT_OPTIONS PREPEND /clang:)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Link-time optimisation could move the arithmetic into a caller that has other options.
  # clang warns if -fno-fast-math is what ends contraction, and then sets its own default.
  set(SILLAGE_EXACT_OPTIONS -ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno
    -fno-lto)
  if(SILLAGE_PROCESSOR MATCHES "^(x86_64|i386)$")
    # The x87 unit keeps more digits than a float or a double has.
    list(APPEND SILLAGE_EXACT_OPTIONS -msse2 -mfpmath=sse)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # gcc's vectoriser fuses a product into an alternating sum or a complex product whatever
    # -ffp-contract says. On x86 the instructions can be withheld; AVX-512 always has them.
    set(SILLAGE_NO_VECTORISER -fno-tree-vectorize -fno-tree-slp-vectorize)
    # clang-tidy and clangd refuse these options, so a build that has nothing to undo goes without.
    if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_C_FLAGS MATCHES "-Ofast|-ftree-loop-vectorize")
      list(APPEND SILLAGE_NO_VECTORISER -fno-tree-loop-vectorize)
      list(APPEND SILLAGE_EXACT_OPTIONS -fno-single-precision-constant)
      if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10)
        # -Ofast lets gcc invent stores, which could race.
        list(APPEND SILLAGE_EXACT_OPTIONS -fno-allow-store-data-races)
      endif()
    endif()
    if(SILLAGE_PROCESSOR MATCHES "^(x86_64|i386)$")
      list(APPEND SILLAGE_EXACT_OPTIONS -mno-fma -mno-fma4 -mno-avx512f)
    else()
      list(APPEND SILLAGE_EXACT_OPTIONS ${SILLAGE_NO_VECTORISER})
    endif()
  endif()
endif()

function(sillage_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/include")
  target_compile_definitions(${target} PRIVATE ${SILLAGE_KERNEL_DEFINITION})
  # As one group, or CMake would drop each option that the parent has given earlier.
  list(JOIN SILLAGE_EXACT_OPTIONS " " exact_options)
  target_compile_options(${target} PRIVATE "SHELL:${exact_options}")
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    # Messages and units hold characters such as × and ².
    target_compile_options(${target} PRIVATE /utf-8)
  endif()
  if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # cl's warnings are never errors, since nothing here is checked against them. C4756 comes from
    # the Windows SDK's own INFINITY.
    target_compile_options(${target} PRIVATE "$<$<BOOL:${MSVC}>:/W3;/wd4756>")
    return()
  endif()
  # To clang-cl, -Wall means every warning that there is, and /W4 means -Wall -Wextra.
  target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W4,-Wall;-Wextra>"
    -Wpedantic -Wshadow -Wvla $<$<BOOL:${SILLAGE_WERROR}>:-Werror>)
  if(SILLAGE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${SILLAGE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE -fsanitize=${SILLAGE_SANITIZE})
  endif()
endfunction()

# The same with the strict warnings, for everything but tests.
function(sillage_configure_strict target)
  sillage_configure(${target})
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wconversion -Wsign-conversion -Wdouble-promotion
      -Wcast-qual -Wformat=2 -Wundef -Wwrite-strings
      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
  endif()
  if(MINGW)
    # Its isfinite and isnan macros convert a double to a float in a branch that is not taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()
