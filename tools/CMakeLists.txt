add_executable(sillage_generate_data generate_data.c)
sillage_configure_strict(sillage_generate_data)
target_link_libraries(sillage_generate_data PRIVATE sillage::io sillage::sdl)

file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*.json")
file(GLOB sprites CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/*.png")
list(FILTER sprites EXCLUDE REGEX "/soft_disc\\.png$")
list(PREPEND sprites "${PROJECT_SOURCE_DIR}/assets/soft_disc.png")

# Run by hand, with the result committed, so that the core builds without cJSON or SDL.
set(generated "${PROJECT_SOURCE_DIR}/src/particles/generated")
add_custom_target(regenerate VERBATIM
  COMMENT "Writing the presets and sprites as C"
  COMMAND sillage_generate_data sprites "${generated}/sprite_data.c" ${sprites}
  COMMAND sillage_generate_data presets "${generated}/preset_data.c" ${presets})
