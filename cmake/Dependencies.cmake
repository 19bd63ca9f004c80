# What sillage::io, sillage::sdl and the program need beyond the C library and Dear ImGui. The
# installed package finds them with this same file.

# For each library: its pkg-config module, the arguments of find_package, and the targets which that
# may define, the first choice first.
macro(sillage_describe_library name module package)
  set(sillage_${name}_module ${module})
  set(sillage_${name}_package ${package})
  set(sillage_${name}_targets ${ARGN})
endmacro()
sillage_describe_library(cjson libcjson "cJSON;CONFIG" cjson cjson-static)
sillage_describe_library(sdl2 sdl2>=2.0.18 "SDL2;2.0.18;CONFIG" SDL2::SDL2 SDL2::SDL2-static)
sillage_describe_library(sdl2_image SDL2_image "SDL2_image;CONFIG"
  SDL2_image::SDL2_image SDL2_image::SDL2_image-static)
sillage_describe_library(sdl2_ttf SDL2_ttf>=2.0.18 "SDL2_ttf;2.0.18;CONFIG"
  SDL2_ttf::SDL2_ttf SDL2_ttf::SDL2_ttf-static)
sillage_describe_library(expat expat EXPAT EXPAT::EXPAT)
sillage_describe_library(zlib zlib ZLIB ZLIB::ZLIB)
sillage_describe_library(png libpng>=1.6 "PNG;1.6" PNG::PNG)
sillage_describe_library(gif libgif>=5.1 "GIF;5.1" GIF::GIF)
sillage_describe_library(webp libwebp>=1.0 "WebP;CONFIG" WebP::webp)

# Each library comes before those that it uses, as static linking requires.
set(sillage_io_libraries cjson)
set(sillage_io_needs "cJSON (in Debian, pkgconf and libcjson-dev)")
set(sillage_sdl_libraries sdl2_image sdl2)
set(sillage_sdl_needs
  "SDL2 2.0.18 and SDL2_image (in Debian, pkgconf, libsdl2-dev and libsdl2-image-dev)")
set(sillage_import_libraries expat zlib)
set(sillage_import_needs "Expat and zlib (in Debian, libexpat1-dev and zlib1g-dev)")
set(sillage_window_libraries sdl2_ttf sdl2)
set(sillage_window_needs "SDL2_ttf 2.0.18 (in Debian, libsdl2-ttf-dev)")
set(sillage_export_libraries png gif webp)
set(sillage_export_needs
  "libpng 1.6, giflib 5.1 and libwebp (in Debian, libpng-dev, libgif-dev and libwebp-dev)")

# Each of these three sets `target` in its caller, if it finds the library.
function(sillage_find_defined library)
  foreach(candidate IN LISTS sillage_${library}_targets)
    if(TARGET ${candidate})
      set(target ${candidate} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

function(sillage_find_package library)
  if(library STREQUAL "webp")
    # Its package of version 1.2 uses this target without finding it.
    find_package(Threads QUIET)
  endif()
  find_package(${sillage_${library}_package} QUIET)
  sillage_find_defined(${library})
  set(target ${target} PARENT_SCOPE)
endfunction()

function(sillage_find_module library)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(sillage_${library}_pc QUIET IMPORTED_TARGET ${sillage_${library}_module})
    if(sillage_${library}_pc_FOUND)
      set(target PkgConfig::sillage_${library}_pc PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Defines sillage::PART_dependencies, if they are there.
function(sillage_find_dependencies part)
  if(TARGET sillage::${part}_dependencies)
    return()
  endif()
  # A game that brings its own SDL must not get a second one. On Windows, CMake packages know debug
  # builds from release builds, and SDL's pkg-config file would take the console from a program.
  if(WIN32)
    set(ways defined package module)
  else()
    set(ways defined module package)
  endif()
  set(targets "")
  foreach(library IN LISTS sillage_${part}_libraries)
    set(target "")
    foreach(way IN LISTS ways)
      if(NOT target)
        cmake_language(CALL sillage_find_${way} ${library})
      endif()
    endforeach()
    if(NOT target)
      return()
    endif()
    list(APPEND targets ${target})
  endforeach()
  add_library(sillage::${part}_dependencies INTERFACE IMPORTED)
  target_link_libraries(sillage::${part}_dependencies INTERFACE ${targets})
  if(targets MATCHES "^cjson")
    # Its CMake package, unlike its pkg-config file, names only the folder above the header.
    find_path(sillage_cjson_headers cJSON.h PATH_SUFFIXES cjson)
    if(sillage_cjson_headers)
      target_include_directories(sillage::${part}_dependencies INTERFACE "${sillage_cjson_headers}")
    endif()
  endif()
endfunction()

# Stops unless each of these parts can be built.
function(sillage_require)
  foreach(part IN LISTS ARGN)
    sillage_find_dependencies(${part})
    if(NOT TARGET sillage::${part}_dependencies)
      message(FATAL_ERROR "Sillage's ${part} part needs ${sillage_${part}_needs}. scripts/run "
        "installs all that is needed; -DSILLAGE_BUILD_PROGRAM=OFF builds the core alone.")
    endif()
  endforeach()
endfunction()
