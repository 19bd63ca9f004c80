# Installs the libraries with their headers, CMake package and pkg-config files. All of these find
# each other by relative paths, so the prefix may move.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(staging "${PROJECT_BINARY_DIR}/packaging")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sillage")

function(sillage_install_pkg_config part name)
  set(library sillage_${part})
  set(folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH to_headers "${folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  set(requires "")
  set(system_libraries "")
  # Whoever links a static library needs all of this without asking for --static.
  if(part STREQUAL "shared")
    set(library sillage)
  elseif(NOT part STREQUAL "core")
    set(requires "sillage = ${PROJECT_VERSION}")
    foreach(needed IN LISTS sillage_${part}_libraries)
      string(REPLACE ">=" " >= " module "${sillage_${needed}_module}")
      string(APPEND requires ", ${module}")
    endforeach()
  elseif(UNIX)
    set(system_libraries " -lm")
  endif()
  configure_file("${packaging}/sillage.pc.in" "${staging}/${name}.pc" @ONLY)
  install(FILES "${staging}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

# Each library is exported alone, so that a user of one needs nothing of the others.
function(sillage_install_library part pkg_config_name description headers)
  if(NOT TARGET sillage_${part})
    return()
  endif()
  set_target_properties(sillage_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS sillage_${part} EXPORT sillage-${part}
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT sillage-${part} NAMESPACE sillage:: DESTINATION "${package_folder}"
    FILE ${part}-targets.cmake)
  install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/sillage")
  sillage_install_pkg_config(${part} ${pkg_config_name})
endfunction()

set(headers "${PROJECT_SOURCE_DIR}/src/include/sillage")
set(io_headers "${headers}/io.h")
set(sdl_headers "${headers}/sdl.h" "${headers}/image.h")
set(shared_headers "${headers}/abi.h")
file(GLOB core_headers CONFIGURE_DEPENDS "${headers}/*.h")
list(REMOVE_ITEM core_headers ${io_headers} ${sdl_headers} ${shared_headers})
sillage_install_library(core sillage "${PROJECT_DESCRIPTION}" "${core_headers}")
sillage_install_library(io sillage-io "Sillage's effects, scenes and grids as files" "${io_headers}")
sillage_install_library(sdl sillage-sdl "Sillage in an SDL2 program" "${sdl_headers}")
sillage_install_library(shared sillage-shared "Sillage for other languages" "${shared_headers}")

write_basic_package_version_file("${staging}/sillage-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES "${packaging}/sillage-config.cmake" "${staging}/sillage-config-version.cmake"
  "${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake" DESTINATION "${package_folder}")

if(SILLAGE_BUILD_PROGRAM)
  include("${CMAKE_CURRENT_LIST_DIR}/InstallProgram.cmake")
endif()
if(PROJECT_IS_TOP_LEVEL)
  include("${CMAKE_CURRENT_LIST_DIR}/InstallDeb.cmake")
endif()
