# What `cpack -G DEB` makes: one package, to run the program and to build against the libraries.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_CONTACT "The Sillage project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
"Sillage samples each particle in closed form from a descriptor, a seed and
the time, so effects can seek, roll back and replay. This package holds
static and shared C libraries with their headers, CMake package and pkg-config files.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)

set(depends "libc6-dev | libc-dev")
if(TARGET sillage_io)
  list(APPEND depends libcjson-dev)
endif()
if(TARGET sillage_sdl)
  list(APPEND depends "libsdl2-dev (>= 2.0.18)" libsdl2-image-dev)
endif()
if(TARGET sillage_io OR TARGET sillage_sdl)
  list(APPEND depends "pkgconf | pkg-config")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

if(SILLAGE_BUILD_PROGRAM)
  string(APPEND CPACK_PACKAGE_DESCRIPTION
    "\nIt also holds the program, which plays effects in a window and renders them.")
  # Dear ImGui is linked statically. This finds the C++ library and stb, which it needs.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build[^/]*/")
include(CPack)
