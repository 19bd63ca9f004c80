include("${PROJECT_SOURCE_DIR}/cmake/Json.cmake")
sillage_embed_json(scenes sil_built_in_scenes scene_data)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sillage_io STATIC ${sources} "${scene_data}" $<TARGET_OBJECTS:sillage_platform>)
add_library(sillage::io ALIAS sillage_io)
sillage_configure_strict(sillage_io)
set_target_properties(sillage_io PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(sillage_io PUBLIC sillage::core PRIVATE sillage::io_dependencies)
