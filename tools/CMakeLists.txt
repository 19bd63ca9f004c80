add_executable(sillage_generate_data generate_data.c)
sillage_configure_strict(sillage_generate_data)
target_link_libraries(sillage_generate_data PRIVATE sillage::io sillage::sdl)

file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*.json")
file(GLOB sprites CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/*.png")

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

set(generated "${PROJECT_SOURCE_DIR}/assets/generated")
file(GLOB unwanted CONFIGURE_DEPENDS "${generated}/*.pam")
set(sprite_commands "")
foreach(sprite IN LISTS sprites)
  get_filename_component(name "${sprite}" NAME_WLE)
  list(REMOVE_ITEM unwanted "${generated}/${name}.pam")
  list(APPEND sprite_commands COMMAND sillage_generate_data sprite "${generated}/${name}.pam" "${sprite}")
endforeach()
if(unwanted)
  list(APPEND sprite_commands COMMAND "${CMAKE_COMMAND}" -E rm ${unwanted})
endif()

# Run by hand, with the result committed, so that the core builds without cJSON or SDL.
add_custom_target(regenerate VERBATIM
  COMMENT "Writing assets/generated"
  ${sprite_commands}
  COMMAND sillage_generate_data presets "${generated}/preset_data.c" ${presets}
  COMMAND sillage_generate_data gallery "${generated}/gallery_data.c" ${gallery})
