cmake_minimum_required(VERSION 3.21)

file(STRINGS src/include/sillage/base.h version_line REGEX "define SIL_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
# Given to project(), the version would also become that of a parent that has none.
project(sillage LANGUAGES C
        DESCRIPTION "2D particle effects in which every frame is a pure function of time")
set(PROJECT_VERSION ${version})

# A parent project gets the core alone and nothing in its cache. It sets these names to ask for more.
if(PROJECT_IS_TOP_LEVEL)
  option(SILLAGE_BUILD_PROGRAM "Build the program, and with it sillage::io and sillage::sdl" ON)
  option(SILLAGE_BUILD_IO "Build sillage::io even without the program" OFF)
  option(SILLAGE_BUILD_SDL "Build sillage::sdl even without the program" OFF)
  option(SILLAGE_BUILD_STUDIO "Build the editor into the program, if Dear ImGui is there" ON)
  option(SILLAGE_BUILD_TESTS "Build the tests and the examples" OFF)
  option(SILLAGE_INSTALL "Make install rules" ON)
  option(SILLAGE_WERROR "Treat warnings as errors" OFF)
  set(SILLAGE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Core.cmake)
include(cmake/Dependencies.cmake)

# SDL.h would bring in every x86 intrinsic, which takes longer to compile than the file around it.
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H)

set(parts core particles field scene draw)
if(SILLAGE_BUILD_IO OR SILLAGE_BUILD_SDL OR SILLAGE_BUILD_PROGRAM)
  list(APPEND parts platform)
endif()
if(SILLAGE_BUILD_IO OR SILLAGE_BUILD_PROGRAM)
  sillage_require(io)
  list(APPEND parts io)
endif()
if(SILLAGE_BUILD_SDL OR SILLAGE_BUILD_PROGRAM)
  sillage_require(sdl)
  list(APPEND parts sdl)
endif()
if(SILLAGE_BUILD_PROGRAM)
  sillage_require(program)
  include(cmake/Studio.cmake)
  list(APPEND parts import app export studio cli)
endif()
foreach(part IN LISTS parts)
  add_subdirectory(src/${part})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(check_layers ALL VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${PROJECT_SOURCE_DIR}/src"
            -P "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake")
endif()

if(SILLAGE_BUILD_PROGRAM)
  add_subdirectory(tools)
endif()

if(SILLAGE_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SILLAGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # Sanitized libraries would not link into a user's program.
  if(SILLAGE_BUILD_PROGRAM AND NOT SILLAGE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(docs/examples)
    add_subdirectory(tests/packaging)
    add_subdirectory(tests/manual)
  endif()
endif()
