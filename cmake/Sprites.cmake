# Builds the sprites of assets/generated into sillage::core. They are raw pixels in Netpbm's PAM
# format, so that the core builds with no PNG decoder. Run as a script, this writes them as C.

set(sillage_sprite_folder "${CMAKE_CURRENT_LIST_DIR}/../assets/generated")

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB names RELATIVE "${sillage_sprite_folder}" "${sillage_sprite_folder}/*.pam")
  list(TRANSFORM names REPLACE "\\.pam$" "")
  # Later sprites come last, so that the earlier ones keep their indices.
  set(later square disc diamond)
  list(REMOVE_ITEM names ${later})
  list(APPEND names ${later})
  list(PREPEND names soft_disc)
  list(REMOVE_DUPLICATES names)
  # A pixel is written as one word, since that compiles many times as fast as four bytes.
  set(word "0x\\4\\3\\2\\1,")
  if(BYTE_ORDER STREQUAL "BIG_ENDIAN")
    set(word "0x\\0,")
  endif()
  string(REPEAT . 256 line)
  set(images "")
  foreach(name IN LISTS names)
    set(sprite "${sillage_sprite_folder}/${name}.pam")
    file(STRINGS "${sprite}" header LIMIT_COUNT 3)
    string(REGEX REPLACE "^P7;WIDTH ([0-9]+);HEIGHT ([0-9]+)$" "\\1, \\2" size "${header}")
    file(SIZE "${sprite}" bytes)
    math(EXPR start "${bytes} - 4 * ${CMAKE_MATCH_1} * ${CMAKE_MATCH_2}")
    file(READ "${sprite}" digits OFFSET ${start} HEX)
    string(REGEX REPLACE "${line}" "\\0\n" digits "${digits}")
    string(REGEX REPLACE "([^\n].)(..)(..)(..)" "${word}" words "${digits}")
    string(APPEND images "{${size}, (const sil_rgba8 *)(const uint32_t[]){\n${words}}},\n")
  endforeach()
  list(LENGTH names count)
  list(JOIN names "\", \"" names)
  file(WRITE "${FOLDER}/sprite_names.c" "#include \"art/art.h\"\n"
    "const char *const sil_sprite_names[] = {\"${names}\"};\n"
    "const size_t sil_built_in_sprite_count = ${count};\n")
  file(WRITE "${FOLDER}/sprite_images.c" "#include \"art/art.h\"\n"
    "const sil_image sil_sprite_images[] = {\n${images}};\n")
  return()
endif()

# Sets `result` to the source files that define sil_sprite_names and sil_sprite_images.
function(sillage_embed_sprites result)
  file(GLOB sprites CONFIGURE_DEPENDS "${sillage_sprite_folder}/*.pam")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated")
  set(sources "${folder}/sprite_names.c" "${folder}/sprite_images.c")
  # A sprite that is removed changes no file that is left, but it changes this list.
  file(CONFIGURE OUTPUT "${folder}/sprites.txt" CONTENT "@sprites@" @ONLY)
  add_custom_command(OUTPUT ${sources}
    DEPENDS ${sprites} "${folder}/sprites.txt" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DBYTE_ORDER=${CMAKE_C_BYTE_ORDER}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding the sprites" VERBATIM)
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()
