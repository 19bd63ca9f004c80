if(NOT TARGET sillage)
  return()
endif()

sillage_add_test(float_text SOURCES "${PROJECT_SOURCE_DIR}/src/cli/float_text.c")
foreach(name IN ITEMS usage effects emitters sample field formats render replay output manual scenes limits
    variants inputs advice)
  sillage_add_program_test(${name})
endforeach()
