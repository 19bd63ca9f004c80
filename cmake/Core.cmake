# sillage::core, to which each part adds its files, and the builds of its kernels.

set(SILLAGE_INSTRUCTION_SETS scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  list(APPEND SILLAGE_INSTRUCTION_SETS sse2 avx2 avx512)
  set(SILLAGE_KERNEL_DEFINITION SIL_HAS_X86_KERNELS)
endif()
set(flags_avx2 -mavx2 -mpopcnt)
# Without optimisation, gcc's own AVX-512 macros trip the sign warning.
set(flags_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mpopcnt -Wno-sign-conversion)

add_library(sillage_core STATIC)
add_library(sillage::core ALIAS sillage_core)
sillage_configure_strict(sillage_core)
set_target_properties(sillage_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(sillage_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>")
if(UNIX)
  target_link_libraries(sillage_core PUBLIC m)
endif()

# Compiles files written over core/wide.h once for each instruction set.
function(sillage_add_kernels)
  foreach(set IN LISTS SILLAGE_INSTRUCTION_SETS)
    set(target sillage_kernels_${set})
    if(NOT TARGET ${target})
      add_library(${target} OBJECT)
      sillage_configure_strict(${target})
      set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
      string(TOUPPER ${set} upper)
      target_compile_definitions(${target} PRIVATE SIL_WIDE_${upper})
      target_compile_options(${target} PRIVATE ${flags_${set}})
      target_sources(sillage_core PRIVATE $<TARGET_OBJECTS:${target}>)
    endif()
    target_sources(${target} PRIVATE ${ARGN})
  endforeach()
endfunction()
