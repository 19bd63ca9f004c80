file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_player STATIC ${sources})
sillage_configure_strict(sillage_player)
target_link_libraries(sillage_player PUBLIC sillage_import sillage::io sillage::sdl)
