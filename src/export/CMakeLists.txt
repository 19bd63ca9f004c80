file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_export STATIC ${sources})
sillage_configure_strict(sillage_export)

find_package(GIF 5.1)
find_package(ZLIB)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WEBP IMPORTED_TARGET libwebp>=1.0)
if(NOT GIF_FOUND OR NOT ZLIB_FOUND OR NOT WEBP_FOUND)
  message(FATAL_ERROR "Sillage's program needs giflib, libwebp and zlib (in Debian, libgif-dev, "
    "libwebp-dev and zlib1g-dev). scripts/run installs all that is needed.")
endif()
target_link_libraries(sillage_export PUBLIC sillage_app PRIVATE GIF::GIF ZLIB::ZLIB PkgConfig::WEBP)
