file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_bench STATIC ${sources})
sillage_configure_strict(sillage_bench)
target_link_libraries(sillage_bench PUBLIC sillage_studio sillage_export)

# The benchmark's yardstick must not change with the build type.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(field_plain.c gray_scott_plain.c PROPERTIES COMPILE_OPTIONS -O2)
endif()
