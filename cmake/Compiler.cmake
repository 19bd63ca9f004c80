# Options that every target of the project is compiled with.

function(sillage_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/include")
  target_compile_definitions(${target} PRIVATE ${SILLAGE_KERNEL_DEFINITION})
  if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    return()
  endif()
  # Each operation rounds on its own, so that every build gives the same bits.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wvla
    $<$<BOOL:${SILLAGE_WERROR}>:-Werror>)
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
      -Wcast-qual -Wformat=2 -Wundef -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes)
  endif()
endfunction()
