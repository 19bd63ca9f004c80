add_library(sillage_sdl STATIC painter.c pool.c texture.c)
add_library(sillage::sdl ALIAS sillage_sdl)
sillage_configure_strict(sillage_sdl)
set_target_properties(sillage_sdl PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(sillage_sdl PUBLIC sillage::core PkgConfig::SDL2)

include(image.cmake OPTIONAL)
