# Builds a font of the system into the program. Run as a script, it writes FONT to OUTPUT as C.

if(CMAKE_SCRIPT_MODE_FILE)
  # One string compiles in a fraction of the time that a list of numbers takes.
  file(READ "${FONT}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(WRITE "${OUTPUT}" "#include \"app/font_data.h\"\n"
    "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
    "const unsigned char ${SYMBOL}[] = \"${bytes}\";\n"
    "const int ${SYMBOL}_size = (int)sizeof ${SYMBOL} - 1;\n")
  return()
endif()

# Sets `result` to a source file that defines sil_font_WEIGHT. SILLAGE_FONT_REGULAR and
# SILLAGE_FONT_BOLD choose other files.
function(sillage_embed_font weight preferred fallback result)
  string(TOUPPER "SILLAGE_FONT_${weight}" font)
  find_file(${font} NAMES ${preferred}.otf ${preferred}.ttf ${fallback}.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts ~/.local/share/fonts /Library/Fonts ~/Library/Fonts
    PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts truetype/dejavu dejavu
                  dejavu-sans-fonts OTF TTF
    DOC "The ${weight} interface font" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${font})
    message(FATAL_ERROR "The program needs the font Inter or DejaVu Sans (in Debian, fonts-inter "
      "or fonts-dejavu-core). scripts/run installs it; -D${font}=FILE names another.")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/generated/font_${weight}.c")
  add_custom_command(OUTPUT "${source}" DEPENDS "${${font}}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMAND "${CMAKE_COMMAND}" "-DFONT=${${font}}" "-DOUTPUT=${source}" -DSYMBOL=sil_font_${weight}
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${${font}}" VERBATIM)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()
