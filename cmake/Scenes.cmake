# Builds the files of presets/scenes into sillage::io. Run as a script, it writes them to OUTPUT as C.

set(sillage_scene_folder "${CMAKE_CURRENT_LIST_DIR}/../presets/scenes")

if(CMAKE_SCRIPT_MODE_FILE)
  include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
  file(GLOB scenes "${sillage_scene_folder}/*.json")
  set(texts "")
  set(rows "")
  foreach(scene IN LISTS scenes)
    get_filename_component(name "${scene}" NAME_WE)
    string(MAKE_C_IDENTIFIER "scene_${name}" symbol)
    sillage_bytes_as_c("${scene}" bytes)
    string(APPEND texts "static const unsigned char ${symbol}[] = {\n${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)${symbol}},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"io/built_in_scenes.h\"\n${texts}"
    "const sil_built_in_scene sil_built_in_scenes[] = {\n${rows}    {0, 0}};\n")
  return()
endif()

# Sets `result` to a source file that defines sil_built_in_scenes.
function(sillage_embed_scenes result)
  file(GLOB scenes CONFIGURE_DEPENDS "${sillage_scene_folder}/*.json")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/generated/scene_data.c")
  add_custom_command(OUTPUT "${source}"
    DEPENDS ${scenes} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${source}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding the scenes" VERBATIM)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()
