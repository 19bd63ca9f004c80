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
