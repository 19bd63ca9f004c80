file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sillage ${sources})
sillage_configure_strict(sillage)
set_target_properties(sillage PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(sillage PRIVATE sillage_studio sillage_app sillage_export sillage::sdl sillage::io)
if(WIN32)
  include("${PROJECT_SOURCE_DIR}/cmake/WindowsProgram.cmake")
  sillage_configure_for_windows(sillage)
endif()

# The benchmark's yardstick must not change with the build type.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(bench_field_plain.c PROPERTIES COMPILE_OPTIONS -O2)
endif()
