find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The first python3 on PATH may be a private one without the system's NumPy and Pillow.
find_program(SILLAGE_PYTHON python3 HINTS /usr/bin REQUIRED)
set(SILLAGE_REFERENCE_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Published results to compare with; tests that need them skip where they are absent")

add_library(sillage_test_support STATIC
  support/effects.c support/flight.c support/particles.c support/random_effect.c support/saved.c
  support/support.c support/voyage.c)
sillage_configure(sillage_test_support)
target_include_directories(sillage_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(sillage_test_support PUBLIC sillage::core PkgConfig::CMOCKA)
target_compile_definitions(sillage_test_support PUBLIC
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "REFERENCE_DATA_DIR=\"${SILLAGE_REFERENCE_DATA}\"")

# What `scripts/test --sanitize-threads` builds: the tests with the label "threads".
add_custom_target(thread_tests)

# A cmocka program from NAME_test.c. It runs twice: the second time with flush-to-zero on.
function(sillage_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  get_filename_component(part "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  set(target test_${part}_${name})
  add_executable(${target} ${name}_test.c ${arg_SOURCES})
  sillage_configure(${target})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} sillage_test_support)
  add_test(NAME ${part}/${name} COMMAND ${target})
  set_tests_properties(${part}/${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
  if(name MATCHES "threads|pool")
    set_tests_properties(${part}/${name} PROPERTIES LABELS threads)
    add_dependencies(thread_tests ${target})
  endif()
  if(part MATCHES "^(core|particles|field|scene|draw)$")
    add_test(NAME ${part}/${name}/flush_to_zero COMMAND ${target})
    set_tests_properties(${part}/${name}/flush_to_zero PROPERTIES
      TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT TEST_FLUSH_TO_ZERO=1)
  endif()
endfunction()

# A unittest file NAME_test.py, which finds the program in $SILLAGE.
function(sillage_add_program_test name)
  get_filename_component(part "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  add_test(NAME ${part}/${name}
    COMMAND "${SILLAGE_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py" -v)
  set_tests_properties(${part}/${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT
    "SILLAGE=${PROJECT_BINARY_DIR}/sillage;REFERENCE_DATA_DIR=${SILLAGE_REFERENCE_DATA}")
endfunction()

foreach(part IN LISTS parts)
  add_subdirectory(${part})
endforeach()
add_subdirectory(portability)
add_subdirectory(mutants)
if(SILLAGE_BUILD_PROGRAM)
  add_subdirectory(faults)
  add_subdirectory(fuzz)
  add_subdirectory(presets)
  add_subdirectory(api)
endif()
