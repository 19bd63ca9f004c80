# Builds the JSON files of a folder into a library. Run as a script, it writes those of FOLDER to
# OUTPUT as the C array SYMBOL.

if(CMAKE_SCRIPT_MODE_FILE)
  include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
  file(GLOB files "${FOLDER}/*.json")
  set(texts "")
  set(rows "")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME_WE)
    string(MAKE_C_IDENTIFIER "json_${name}" symbol)
    sillage_bytes_as_c("${file}" bytes)
    string(APPEND texts "static const unsigned char ${symbol}[] = {\n${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)${symbol}},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"io/built_in_scenes.h\"\n${texts}"
    "const sil_built_in_scene ${SYMBOL}[] = {\n${rows}    {0, 0}};\n")
  return()
endif()

# Sets `result` to a source file that defines `symbol`, with the files of presets/`name`.
function(sillage_embed_json name symbol result)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../presets/${name}")
  file(GLOB files CONFIGURE_DEPENDS "${folder}/*.json")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.c")
  add_custom_command(OUTPUT "${source}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DOUTPUT=${source}" -DSYMBOL=${symbol}
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding the ${name}" VERBATIM)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()
