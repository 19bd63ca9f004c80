# The checksum program as a game would build it: Sillage is a subdirectory of its project.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

set(GAME_OPTIONS "" CACHE STRING "Options that the game gives to everything in its project")
separate_arguments(options UNIX_COMMAND "${GAME_OPTIONS}")
add_compile_options(${options})

add_subdirectory(../../.. sillage)

include(../sources.cmake)
add_executable(checksums ${checksum_sources})
target_link_libraries(checksums PRIVATE sillage::core)
