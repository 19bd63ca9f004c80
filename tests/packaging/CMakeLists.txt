if(NOT TARGET example_opengl)
  message(FATAL_ERROR "The tests need OpenGL's headers (in Debian, libgl-dev). scripts/test installs them.")
endif()
foreach(name core rollback game opengl)
  sillage_configure_strict(example_${name})
endforeach()

function(sillage_add_packaging_test name)
  sillage_add_program_test(${name})
  set_property(TEST packaging/${name} APPEND PROPERTY ENVIRONMENT
    "BUILD_DIR=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}"
    "CC=${CMAKE_C_COMPILER}" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/window:${PROJECT_SOURCE_DIR}/tests/manual")
endfunction()

foreach(name fetch examples headers scripts skips download)
  sillage_add_packaging_test(${name})
endforeach()
if(SILLAGE_HAS_STUDIO)
  sillage_add_packaging_test(tools)
endif()
# The longest, so that it starts first.
set_tests_properties(packaging/fetch PROPERTIES COST 30)
if(SILLAGE_INSTALL)
  sillage_add_packaging_test(installed)
  # Each of these installs, which writes in the build folder.
  set_tests_properties(packaging/installed PROPERTIES RESOURCE_LOCK install)
  if(EXISTS /etc/debian_version)
    sillage_add_packaging_test(deb)
    set_tests_properties(packaging/deb PROPERTIES RESOURCE_LOCK install)
  else()
    sillage_leave_out(packaging/deb)
  endif()
endif()

# The tests compile this themselves. The target holds it to the project's warnings and lint.
add_library(packaging_picture OBJECT picture.c)
sillage_configure_strict(packaging_picture)
