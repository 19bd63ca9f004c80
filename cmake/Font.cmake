# Builds a font of the system into the program. Run as a script, it writes FONT to OUTPUT as C.

if(CMAKE_SCRIPT_MODE_FILE)
  include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
  sillage_bytes_as_c("${FONT}" bytes)
  file(WRITE "${OUTPUT}" "#include \"window/hud/font_data.h\"\n"
    "const unsigned char ${SYMBOL}[] = {\n${bytes}};\n"
    "const int ${SYMBOL}_size = (int)sizeof ${SYMBOL};\n")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Download.cmake")

# Fills the cache variable `font` with the first of the named files that the system has.
function(sillage_find_font font description)
  set(folders /usr/share/fonts /usr/local/share/fonts ~/.local/share/fonts
    /Library/Fonts ~/Library/Fonts)
  # MSYS2 keeps its fonts in the prefix of its compiler.
  get_filename_component(compiler_folder "${CMAKE_C_COMPILER}" DIRECTORY)
  list(APPEND folders "${compiler_folder}/../share/fonts")
  if(CMAKE_HOST_WIN32)
    file(TO_CMAKE_PATH "$ENV{WINDIR}/Fonts;$ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts" windows)
    list(APPEND folders ${windows})
  endif()
  find_file(${font} NAMES ${ARGN} PATHS ${folders}
    PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter rsms-inter-fonts truetype/dejavu
                  dejavu dejavu-sans-fonts OTF TTF
    DOC "${description}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  # The fonts that come with Windows and macOS may not be built into a program.
  if(NOT ${font} AND SILLAGE_DOWNLOAD_FONT)
    sillage_download_font(folder)
    find_file(${font} NAMES ${ARGN} PATHS "${folder}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  endif()
endfunction()

# Sets `result` to a source file that defines sil_font_WEIGHT. SILLAGE_FONT_REGULAR and
# SILLAGE_FONT_BOLD choose other files.
function(sillage_embed_font weight preferred fallback result)
  string(TOUPPER "SILLAGE_FONT_${weight}" font)
  sillage_find_font(${font} "The ${weight} interface font"
    ${preferred}.otf ${preferred}.ttf ${fallback}.ttf)
  if(NOT ${font})
    message(FATAL_ERROR "The program needs the font Inter or DejaVu Sans (in Debian, fonts-inter "
      "or fonts-dejavu-core). scripts/run installs it, -DSILLAGE_DOWNLOAD_FONT=ON downloads it, "
      "and -D${font}=FILE names another.")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/generated/font_${weight}.c")
  add_custom_command(OUTPUT "${source}"
    DEPENDS "${${font}}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake"
    COMMAND "${CMAKE_COMMAND}" "-DFONT=${${font}}" "-DOUTPUT=${source}" -DSYMBOL=sil_font_${weight}
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${${font}}" VERBATIM)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()
