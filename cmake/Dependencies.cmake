# What the program needs beyond the C library.

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CJSON IMPORTED_TARGET libcjson)
  pkg_check_modules(SDL2 IMPORTED_TARGET sdl2>=2.0.18 SDL2_image)
  pkg_check_modules(SDL2_TTF IMPORTED_TARGET SDL2_ttf>=2.0.18)
endif()
if(NOT (CJSON_FOUND AND SDL2_FOUND AND SDL2_TTF_FOUND))
  message(FATAL_ERROR "The program needs pkg-config, cJSON, SDL2, SDL2_image and SDL2_ttf. "
    "scripts/run installs them; -DSILLAGE_BUILD_PROGRAM=OFF builds the core alone.")
endif()
