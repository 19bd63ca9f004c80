sillage_add_test(rounding)

include(sources.cmake)
add_library(checksum_cases OBJECT ${checksum_sources})
sillage_configure(checksum_cases)
target_link_libraries(checksum_cases PUBLIC sillage::core)

function(add_checksum_test target name)
  add_executable(${target})
  sillage_configure(${target})
  target_link_libraries(${target} PRIVATE checksum_cases)
  add_test(NAME ${name} COMMAND ${target})
endfunction()

add_checksum_test(test_portability_checksums portability/checksums)

# glibc picks other builds of its maths functions on an older processor.
add_test(NAME portability/checksums/older_libm COMMAND test_portability_checksums)
set_tests_properties(portability/checksums/older_libm PROPERTIES
  ENVIRONMENT GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2)

# Linking with -ffast-math turns flush-to-zero on, as it does in a game.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND SILLAGE_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  add_checksum_test(test_portability_flushed portability/checksums/flush_to_zero)
  target_link_options(test_portability_flushed PRIVATE -ffast-math)
  set_tests_properties(portability/checksums/flush_to_zero PROPERTIES
    PASS_REGULAR_EXPRESSION "checksums hold on .* with flush-to-zero")
endif()

# A build that is not CMake's, and lets a wrong option through, must stop.
set(wrong_options -ffast-math -ffinite-math-only)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND SILLAGE_PROCESSOR STREQUAL "x86_64")
  list(APPEND wrong_options -mfpmath=387 -freciprocal-math -fsingle-precision-constant)
endif()
foreach(option IN LISTS wrong_options)
  add_test(NAME portability/refuses${option} COMMAND "${CMAKE_C_COMPILER}" ${option} -fsyntax-only
    -x c "-I${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/core/wide.h")
  set_tests_properties(portability/refuses${option} PROPERTIES
    PASS_REGULAR_EXPRESSION "error: [^\n]*Sillage needs")
endforeach()
