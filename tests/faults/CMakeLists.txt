sillage_add_test(library LIBRARIES sillage::sdl)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Never sanitized: it is loaded ahead of the sanitizer, and passes allocations on to it.
add_library(sillage_rig MODULE rig/disk.c rig/heap.c rig/runs.c rig/user.c)
set_target_properties(sillage_rig PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(sillage_rig PRIVATE _GNU_SOURCE)
# The leak checker needs the frame pointer to see who has called.
target_compile_options(sillage_rig PRIVATE -Wall -Wextra -U_FORTIFY_SOURCE -fno-omit-frame-pointer)
target_link_libraries(sillage_rig PRIVATE sillage::sdl_dependencies ${CMAKE_DL_LIBS})

sillage_add_program_test(commands)
if(SILLAGE_HAS_STUDIO)
  foreach(name IN ITEMS monkey saving window)
    sillage_add_program_test(${name})
  endforeach()
endif()
