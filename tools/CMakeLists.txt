add_executable(sillage_generate_data generate_data.c)
sillage_configure_strict(sillage_generate_data)
target_link_libraries(sillage_generate_data PRIVATE sillage::io sillage::sdl)

file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*.json")
file(GLOB sprites CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/*.png")
list(FILTER sprites EXCLUDE REGEX "/soft_disc\\.png$")
list(PREPEND sprites "${PROJECT_SOURCE_DIR}/assets/soft_disc.png")

# The effects that order.txt names, then any others by name.
set(folder "${PROJECT_SOURCE_DIR}/presets/gallery")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/order.txt")
file(STRINGS "${folder}/order.txt" gallery REGEX "^[^#]")
list(TRANSFORM gallery STRIP)
list(TRANSFORM gallery PREPEND "${folder}/")
list(TRANSFORM gallery APPEND ".json")
file(GLOB unordered CONFIGURE_DEPENDS "${folder}/*.json")
list(APPEND gallery ${unordered})
list(REMOVE_DUPLICATES gallery)

# Run by hand, with the result committed, so that the core builds without cJSON or SDL.
set(generated "${PROJECT_SOURCE_DIR}/src/art/generated")
add_custom_target(regenerate VERBATIM
  COMMENT "Writing the presets, the gallery and the sprites as C"
  COMMAND sillage_generate_data sprites "${generated}/sprite_data.c" ${sprites}
  COMMAND sillage_generate_data presets "${generated}/preset_data.c" ${presets}
  COMMAND sillage_generate_data gallery "${generated}/gallery_data.c" ${gallery})
