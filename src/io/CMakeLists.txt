include("${PROJECT_SOURCE_DIR}/cmake/Json.cmake")
sillage_embed_json(scenes sil_built_in_scenes scene_data)

# What turns text into effects, atlases and scenes, and effects into text. sillage::shared holds
# these objects too, without the code that opens files.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(text_sources ${sources})
list(FILTER text_sources INCLUDE REGEX
  "/io/(json/[a-z_]+|built_in_scenes|owned_[a-z]+|parse|suggest|text_decode)\\.c$")
list(FILTER text_sources EXCLUDE REGEX "/(chemistry|grid|scene|world)_write\\.c$")
list(REMOVE_ITEM sources ${text_sources})
add_library(sillage_io_text OBJECT ${text_sources} "${scene_data}")
target_link_libraries(sillage_io_text PRIVATE sillage::io_dependencies)

add_library(sillage_io STATIC ${sources} $<TARGET_OBJECTS:sillage_io_text>
  $<TARGET_OBJECTS:sillage_platform>)
add_library(sillage::io ALIAS sillage_io)
target_link_libraries(sillage_io PUBLIC sillage::core PRIVATE sillage::io_dependencies)
foreach(target IN ITEMS sillage_io_text sillage_io)
  sillage_configure_strict(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endforeach()
