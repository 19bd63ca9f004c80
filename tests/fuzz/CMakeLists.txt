add_library(sillage_fuzz_targets OBJECT
  abi_target.c exercise.c import_targets.c sandbox.c saved_targets.c seeds.c targets.c text_targets.c
  reaction_target.c workspace_target.c)
# These readers need no Dear ImGui, so they are fuzzed in a build without the editor too.
foreach(name IN ITEMS editor/drag editor/workspace editor/workspace_file history lab/reaction_text paths)
  target_sources(sillage_fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/src/studio/${name}.c")
endforeach()
sillage_configure(sillage_fuzz_targets)
find_package(ZLIB REQUIRED)
target_include_directories(sillage_fuzz_targets PUBLIC ..)
target_compile_definitions(sillage_fuzz_targets
  PRIVATE _XOPEN_SOURCE=700 "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(sillage_fuzz_targets PUBLIC sillage_export sillage::io_dependencies ZLIB::ZLIB)
# The ABI is linked statically and over the real readers, so that the sandbox limits its memory.
file(GLOB abi_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/bindings/abi/*.c")
list(FILTER abi_sources EXCLUDE REGEX "/no_files\\.c$")
add_library(sillage_fuzz_abi STATIC ${abi_sources})
sillage_configure(sillage_fuzz_abi)
target_link_libraries(sillage_fuzz_abi PRIVATE sillage::io sillage::io_dependencies)
target_link_libraries(sillage_fuzz_targets PUBLIC sillage_fuzz_abi)
# sandbox.c guards these.
foreach(call IN ITEMS access calloc fopen lstat malloc open opendir realloc realpath scandir stat
    fopen64 lstat64 open64 stat64 sil_top_outward_speed)
  target_link_options(sillage_fuzz_targets INTERFACE "LINKER:--wrap=${call}")
endforeach()

sillage_add_test(replay LIBRARIES sillage_fuzz_targets)

# What scripts/fuzz builds. Other builds only lint it.
add_executable(fuzz EXCLUDE_FROM_ALL libfuzzer.c mutate.c)
sillage_configure(fuzz)
target_link_libraries(fuzz PRIVATE sillage_fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
if(SILLAGE_SANITIZE MATCHES fuzzer)
  # Coverage of the harness would steer nothing, and tracing comparisons would slow the kernels.
  target_compile_options(fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(sillage_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
  foreach(set IN LISTS SILLAGE_INSTRUCTION_SETS)
    target_compile_options(sillage_kernels_${set} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
  # The targets never choose these, which take minutes to compile with the sanitizers.
  foreach(set IN ITEMS sse2 avx512)
    if(TARGET sillage_kernels_${set})
      target_compile_options(sillage_kernels_${set} PRIVATE -O0 -fno-sanitize=all)
    endif()
  endforeach()
endif()
