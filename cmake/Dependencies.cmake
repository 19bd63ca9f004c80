# What sillage::io, sillage::sdl and the program need beyond the C library. The installed package
# finds them with this same file.

set(sillage_io_modules libcjson)
set(sillage_io_needs "pkg-config and cJSON (in Debian, pkgconf and libcjson-dev)")
set(sillage_sdl_modules sdl2>=2.0.18 SDL2_image)
set(sillage_sdl_needs
  "pkg-config, SDL2 2.0.18 and SDL2_image (in Debian, pkgconf, libsdl2-dev and libsdl2-image-dev)")
set(sillage_program_needs "SDL2_ttf 2.0.18 (in Debian, libsdl2-ttf-dev)")

# Defines sillage::PART_dependencies, if they are there.
function(sillage_find_dependencies part)
  if(TARGET sillage::${part}_dependencies)
    return()
  endif()
  if(part STREQUAL "sdl" AND TARGET SDL2::SDL2 AND TARGET SDL2_image::SDL2_image)
    # A game that brings its own SDL must not get a second one.
    set(targets SDL2::SDL2 SDL2_image::SDL2_image)
  else()
    find_package(PkgConfig QUIET)
    if(NOT PKG_CONFIG_FOUND)
      return()
    endif()
    pkg_check_modules(sillage_${part}_pc QUIET IMPORTED_TARGET ${sillage_${part}_modules})
    if(NOT sillage_${part}_pc_FOUND)
      return()
    endif()
    set(targets PkgConfig::sillage_${part}_pc)
  endif()
  add_library(sillage::${part}_dependencies INTERFACE IMPORTED)
  target_link_libraries(sillage::${part}_dependencies INTERFACE ${targets})
endfunction()

# Stops unless `part`, which is io, sdl or program, can be built.
function(sillage_require part)
  if(part STREQUAL "program")
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET ${sillage_io_modules})
    pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET ${sillage_sdl_modules})
    pkg_check_modules(SDL2_TTF IMPORTED_TARGET SDL2_ttf>=2.0.18)
    set(target PkgConfig::SDL2_TTF)
  else()
    sillage_find_dependencies(${part})
    set(target sillage::${part}_dependencies)
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "Sillage's ${part} part needs ${sillage_${part}_needs}. scripts/run installs "
      "all that is needed; -DSILLAGE_BUILD_PROGRAM=OFF builds the core alone.")
  endif()
endfunction()
