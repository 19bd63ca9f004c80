file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_import STATIC ${sources})
sillage_configure_strict(sillage_import)
target_compile_definitions(sillage_import PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sillage_import PUBLIC sillage::io sillage::sdl
  PRIVATE sillage::io_dependencies sillage::import_dependencies)
