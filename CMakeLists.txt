cmake_minimum_required(VERSION 3.21)

file(STRINGS src/include/sillage/base.h version_line REGEX "define SIL_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(sillage VERSION ${version} LANGUAGES C
        DESCRIPTION "2D particle effects in which every frame is a pure function of time")

option(SILLAGE_BUILD_PROGRAM "Build sillage::io, sillage::sdl and the program" ${PROJECT_IS_TOP_LEVEL})
option(SILLAGE_BUILD_TESTS "Build the tests" OFF)
option(SILLAGE_WERROR "Treat warnings as errors" OFF)
set(SILLAGE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Core.cmake)

set(parts core particles field scene draw)
if(SILLAGE_BUILD_PROGRAM)
  include(cmake/Dependencies.cmake)
  list(APPEND parts io sdl app cli)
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

if(SILLAGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
