find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The first python3 on PATH may be a private one without the system's NumPy and Pillow. On macOS it
# is Homebrew's that has them.
if(APPLE)
  find_program(SILLAGE_PYTHON python3 HINTS /opt/homebrew/bin /usr/local/bin REQUIRED)
elseif(NOT WIN32)
  find_program(SILLAGE_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()
set(SILLAGE_REFERENCE_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Published results to compare with; tests that need them skip where they are absent")

add_library(sillage_test_support STATIC
  support/effects.c support/flight.c support/particles.c support/random_effect.c support/saved.c
  support/support.c support/voyage.c support/worlds.c)
sillage_configure(sillage_test_support)
target_include_directories(sillage_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(sillage_test_support PUBLIC sillage::core PkgConfig::CMOCKA)
target_compile_definitions(sillage_test_support PUBLIC
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "REFERENCE_DATA_DIR=\"${SILLAGE_REFERENCE_DATA}\"")

if(APPLE)
  # The tests ask for POSIX, which there hides mkdtemp and others.
  target_compile_definitions(sillage_test_support PUBLIC _DARWIN_C_SOURCE)
endif()

# Beside those that open a window under Xvfb, these need Linux, for its limits and devices or for
# glibc's locales.
set(linux_tests cli/limits cli/output io/locale)

function(sillage_leave_out)
  set_property(GLOBAL APPEND PROPERTY sillage_tests_left_out ${ARGN})
endfunction()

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
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" AND "${part}/${name}" IN_LIST linux_tests)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    sillage_leave_out(${part}/${name})
    return()
  endif()
  add_test(NAME ${part}/${name} COMMAND ${target})
  set_tests_properties(${part}/${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
  if(name MATCHES "threads|pool")
    set_tests_properties(${part}/${name} PROPERTIES LABELS threads)
    add_dependencies(thread_tests ${target})
  endif()
  if(part MATCHES "^(core|world|particles|field|scene|draw)$")
    add_test(NAME ${part}/${name}/flush_to_zero COMMAND ${target})
    set_tests_properties(${part}/${name}/flush_to_zero PROPERTIES
      TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT TEST_FLUSH_TO_ZERO=1)
  endif()
endfunction()

# A unittest file NAME_test.py, which finds the program in $SILLAGE.
function(sillage_add_program_test name)
  get_filename_component(part "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(STRINGS ${name}_test.py needs_xvfb REGEX "^(from|import) .*([Dd]esktop|session_test)")
  if(WIN32 OR (NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
      AND (needs_xvfb OR "${part}/${name}" IN_LIST linux_tests)))
    sillage_leave_out(${part}/${name})
    return()
  endif()
  add_test(NAME ${part}/${name}
    COMMAND "${SILLAGE_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py" -v)
  set_tests_properties(${part}/${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT
    "SILLAGE=${PROJECT_BINARY_DIR}/sillage;REFERENCE_DATA_DIR=${SILLAGE_REFERENCE_DATA}")
endfunction()

set(folders core world particles field scene draw ${parts} portability mutants)
# scripts/bench runs what is in tests/bench.
list(REMOVE_ITEM folders bench)
if(SILLAGE_BUILD_PROGRAM)
  list(APPEND folders faults fuzz art api bindings)
endif()
foreach(folder IN LISTS folders)
  # Only the core's tests do without POSIX, and the fuzz targets need GNU's linker.
  if((WIN32 AND NOT folder MATCHES "^(core|world|particles|field|scene|draw|portability)$")
      OR (NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" AND folder STREQUAL "fuzz"))
    sillage_leave_out(${folder}/*)
  else()
    add_subdirectory(${folder})
  endif()
endforeach()
if(APPLE AND SILLAGE_BUILD_PROGRAM)
  sillage_leave_out("those of faults/ that preload a library")
endif()

# Ends the configuring of the tests. scripts/test prints left-out.txt, since it hides what CMake says.
function(sillage_report_tests_left_out)
  get_property(names GLOBAL PROPERTY sillage_tests_left_out)
  set(report "${PROJECT_BINARY_DIR}/tests/left-out.txt")
  file(REMOVE "${report}")
  if(names)
    list(JOIN names ", " names)
    set(notice "These tests are left out, since they cannot run on this system: ${names}")
    message(STATUS "${notice}")
    file(WRITE "${report}" "${notice}\n")
  endif()
endfunction()
