# Against an installed Sillage: cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(sillage_examples LANGUAGES C)

if(NOT TARGET sillage::core)
  find_package(sillage REQUIRED COMPONENTS core OPTIONAL_COMPONENTS io sdl)
endif()

# An example is one file, or a folder of them.
function(add_example name)
  file(GLOB sources ${name}.c ${name}/*.c)
  add_executable(example_${name} ${sources})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
  # On Windows, SDL would otherwise rename main and need its library SDL2main.
  target_compile_definitions(example_${name} PRIVATE SDL_MAIN_HANDLED)
endfunction()

add_example(core sillage::core)
add_example(rollback sillage::core)

if(TARGET sillage::sdl)
  add_example(game sillage::sdl)
  if(TARGET sillage::io)
    add_example(shooter sillage::sdl sillage::io)
    target_compile_definitions(example_shooter PRIVATE ART_FOLDER="${PROJECT_SOURCE_DIR}/shooter/art")
  else()
    message(STATUS "Leaving out the example shooter, which needs cJSON")
  endif()
  find_package(OpenGL)
  if(TARGET OpenGL::GL)
    add_example(opengl sillage::sdl OpenGL::GL)
  else()
    message(STATUS "Leaving out the example opengl, which needs OpenGL's headers")
  endif()
else()
  message(STATUS "Leaving out the examples game, shooter and opengl, which need SDL2 and SDL2_image")
endif()
