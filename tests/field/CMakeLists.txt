add_library(field_test_support STATIC solvers.c)
sillage_configure(field_test_support)
target_link_libraries(field_test_support PUBLIC sillage_test_support)

foreach(name IN ITEMS cases flux habitat limits properties reactions reading species terrain)
  sillage_add_test(${name} LIBRARIES field_test_support)
endforeach()

find_package(Threads REQUIRED)
sillage_add_test(threads LIBRARIES field_test_support Threads::Threads)

if(SILLAGE_BUILD_PROGRAM)
  sillage_add_test(published LIBRARIES field_test_support sillage::io_dependencies)
  sillage_add_program_test(grid_files)
endif()
