find_package(PkgConfig REQUIRED)
pkg_check_modules(IMPORTERS IMPORTED_TARGET expat zlib)
if(NOT IMPORTERS_FOUND)
  message(FATAL_ERROR "Sillage's program needs Expat and zlib (in Debian, libexpat1-dev and "
    "zlib1g-dev). scripts/run installs all that is needed.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_import STATIC ${sources})
sillage_configure_strict(sillage_import)
target_compile_definitions(sillage_import PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sillage_import PUBLIC sillage::io sillage::sdl
  PRIVATE sillage::io_dependencies PkgConfig::IMPORTERS)
