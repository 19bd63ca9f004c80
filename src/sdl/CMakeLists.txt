add_library(sillage_sdl STATIC collider_layer.c heatmap_layer.c image_encode.c image_header.c image_load.c
  painter.c painter_sprites.c pool.c sprite_cache.c texture.c variants.c $<TARGET_OBJECTS:sillage_platform>)
add_library(sillage::sdl ALIAS sillage_sdl)
sillage_configure_strict(sillage_sdl)
set_target_properties(sillage_sdl PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(sillage_sdl PUBLIC sillage::core sillage::sdl_dependencies)
