# Sets SILLAGE_HAS_STUDIO if the editor can be built. The rest of the program does without it.

set(SILLAGE_HAS_STUDIO OFF)
if(SILLAGE_BUILD_STUDIO)
  include(CheckLanguage)
  check_language(CXX)
  # 1.87 changed how input reaches ImGui.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui=1.86)
  if(CMAKE_CXX_COMPILER AND IMGUI_FOUND)
    enable_language(CXX)
    set(SILLAGE_HAS_STUDIO ON)
  else()
    message(STATUS "The editor is left out: it needs Dear ImGui 1.86 and a C++ compiler "
      "(in Debian, libimgui-dev and g++)")
  endif()
endif()
