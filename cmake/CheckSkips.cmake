# Fails if the ctest run whose report is BUILD/results.xml skipped a test, or a case inside one, and
# did not give a path in the folder of the reference data as its reason.
cmake_minimum_required(VERSION 3.21)

file(STRINGS "${BUILD}/CMakeCache.txt" setting REGEX "^SILLAGE_REFERENCE_DATA:" ENCODING UTF-8)
string(REGEX REPLACE "^[^=]*=" "" reference "${setting}")
if(NOT reference)
  message(FATAL_ERROR "${BUILD} is not a build with tests")
endif()
# A test may print it with or without the dots.
get_filename_component(resolved "${reference}" REALPATH)

function(judge test reason)
  string(FIND "${reason}" "${reference}" as_given)
  string(FIND "${reason}" "${resolved}" as_resolved)
  if(as_given EQUAL -1 AND as_resolved EQUAL -1)
    message(SEND_ERROR "${test} skipped, and not for lack of reference data: ${reason}")
  else()
    message(STATUS "${test} skipped for lack of reference data")
  endif()
endfunction()

# One list item for each test, without the characters that CMake's lists treat specially.
file(READ "${BUILD}/results.xml" report)
string(REGEX REPLACE "[][;]" "|" report "${report}")
string(REPLACE "<testcase " ";" tests "${report}")
list(POP_FRONT tests)
foreach(test IN LISTS tests)
  string(REGEX MATCH "^name=\"([^\"]*)\"[^>]*status=\"([a-z]*)\"" heading "${test}")
  set(name "${CMAKE_MATCH_1}")
  if(NOT CMAKE_MATCH_2 MATCHES "^(run|fail)$")
    string(REGEX MATCH "<system-out>(.*)</system-out>" output "${test}")
    judge("${name}" "${CMAKE_MATCH_1}")
    continue()
  endif()
  # unittest gives the reason after the word. A cmocka case prints its own before it ends.
  string(REGEX MATCHALL "(\\.\\.\\. |\n)skipped ['\"&][^\n]*" cases "${test}")
  string(REGEX MATCHALL "\\| RUN +\\| [^|]*\\|  SKIPPED \\|" cmocka_cases "${test}")
  foreach(case IN LISTS cases cmocka_cases)
    judge("A case of ${name}" "${case}")
  endforeach()
endforeach()
