# Always a target, so that the linter knows how to read it.
add_library(sillage_no_studio STATIC EXCLUDE_FROM_ALL absent.c)
sillage_configure_strict(sillage_no_studio)
string(REGEX REPLACE "[\\\"]" "\\\\\\0" cause "${SILLAGE_WHY_NO_STUDIO}")
file(CONFIGURE OUTPUT why_no_studio.h CONTENT "#define SIL_WHY_NO_STUDIO \"@cause@\"\n" @ONLY)
target_include_directories(sillage_no_studio PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(sillage_no_studio PUBLIC sillage_window)
if(NOT SILLAGE_HAS_STUDIO)
  add_library(sillage_studio ALIAS sillage_no_studio)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
include("${PROJECT_SOURCE_DIR}/cmake/Json.cmake")
sillage_embed_json(starters sil_starters starter_data)
sillage_embed_json(starters/workspaces sil_starter_workspaces workspace_data)
add_library(sillage_studio STATIC ${sources} "${starter_data}" "${workspace_data}")
sillage_configure_strict(sillage_studio)
set_target_properties(sillage_studio PROPERTIES
  CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
target_compile_definitions(sillage_studio INTERFACE SIL_HAS_STUDIO)
if(MSVC)
  # The labels are UTF-8, which MSVC would otherwise read in the machine's code page.
  set(cxx_options /utf-8)
else()
  # The panels wait for the user, so quick compiling is worth more to them than the last per cent.
  set(cxx_options -O1 -fno-exceptions -fno-rtti -Wno-missing-field-initializers)
endif()
target_compile_options(sillage_studio PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>")
target_link_libraries(sillage_studio PUBLIC sillage_export sillage_window sillage_imgui
  PRIVATE sillage::io_dependencies sillage::export_dependencies)

# For the linter, which spends most of its time on C++'s headers, each folder as one file. Clang's
# analyser follows included sources only from a file of this name.
add_library(sillage_studio_unified OBJECT EXCLUDE_FROM_ALL)
configure_file(.clang-tidy . COPYONLY)
foreach(folder IN ITEMS "" editor lab widgets)
  file(GLOB members CONFIGURE_DEPENDS "./${folder}/*.cpp")
  list(TRANSFORM members REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
  string(JOIN "" text ${members})
  set(unified "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource_${folder}.cpp")
  file(CONFIGURE OUTPUT "${unified}" CONTENT "${text}" @ONLY)
  target_sources(sillage_studio_unified PRIVATE "${unified}")
endforeach()
sillage_configure_strict(sillage_studio_unified)
set_target_properties(sillage_studio_unified PROPERTIES CXX_STANDARD 20 CXX_SCAN_FOR_MODULES OFF)
target_compile_options(sillage_studio_unified PRIVATE ${cxx_options})
target_link_libraries(sillage_studio_unified PRIVATE sillage_export sillage_window sillage_imgui)
