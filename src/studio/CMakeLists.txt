# Always a target, so that the linter knows how to read it.
add_library(sillage_no_studio STATIC EXCLUDE_FROM_ALL absent.c)
sillage_configure_strict(sillage_no_studio)
target_link_libraries(sillage_no_studio PUBLIC sillage_app)
if(NOT SILLAGE_HAS_STUDIO)
  add_library(sillage_studio ALIAS sillage_no_studio)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
add_library(sillage_studio STATIC ${sources})
sillage_configure_strict(sillage_studio)
set_target_properties(sillage_studio PROPERTIES
  CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
target_compile_definitions(sillage_studio PRIVATE _XOPEN_SOURCE=700 INTERFACE SIL_HAS_STUDIO)
# The panels wait for the user, so quick compiling is worth more to them than the last per cent.
target_compile_options(sillage_studio PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-O1;-fno-exceptions;-fno-rtti;-Wno-missing-field-initializers>")
target_link_libraries(sillage_studio PUBLIC sillage_export sillage_app PkgConfig::IMGUI)

# For the linter, which spends most of its time on C++'s headers, each folder as one file. Clang's
# analyser follows included sources only from a file of this name.
add_library(sillage_studio_unified OBJECT EXCLUDE_FROM_ALL)
configure_file(.clang-tidy . COPYONLY)
foreach(folder IN ITEMS "" lab widgets)
  file(GLOB members CONFIGURE_DEPENDS "./${folder}/*.cpp")
  list(TRANSFORM members REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
  string(JOIN "" text ${members})
  set(unified "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource_${folder}.cpp")
  file(CONFIGURE OUTPUT "${unified}" CONTENT "${text}" @ONLY)
  target_sources(sillage_studio_unified PRIVATE "${unified}")
endforeach()
sillage_configure_strict(sillage_studio_unified)
set_target_properties(sillage_studio_unified PROPERTIES CXX_STANDARD 20 CXX_SCAN_FOR_MODULES OFF)
target_compile_definitions(sillage_studio_unified PRIVATE _XOPEN_SOURCE=700)
target_compile_options(sillage_studio_unified PRIVATE -fno-exceptions -Wno-missing-field-initializers)
target_link_libraries(sillage_studio_unified PRIVATE sillage_export sillage_app PkgConfig::IMGUI)
