if(NOT TARGET sillage)
  return()
endif()

sillage_add_test(csv_numbers SOURCES "${PROJECT_SOURCE_DIR}/src/cli/csv_numbers.c")
foreach(name IN ITEMS usage effects emitters sample field formats render replay output manual scenes limits
    variants inputs advice world atlas image_shape chemical_scenes chemistry)
  sillage_add_program_test(${name})
endforeach()
