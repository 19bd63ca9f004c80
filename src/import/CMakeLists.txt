file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sillage_import STATIC ${sources})
sillage_configure_strict(sillage_import)
target_link_libraries(sillage_import PUBLIC sillage::io sillage::sdl
  PRIVATE sillage::io_dependencies sillage::import_dependencies)

# New versions of Expat deprecate XML_GetCurrentLineNumber for a function that the older ones lack.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(designer/xml.c PROPERTIES
    COMPILE_OPTIONS -Wno-deprecated-declarations)
endif()
