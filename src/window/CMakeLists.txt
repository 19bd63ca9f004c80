include("${PROJECT_SOURCE_DIR}/cmake/Font.cmake")
sillage_embed_font(regular Inter-Regular DejaVuSans regular_font)
sillage_embed_font(bold Inter-SemiBold DejaVuSans-Bold bold_font)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sillage_window STATIC ${sources} "${regular_font}" "${bold_font}")
sillage_configure_strict(sillage_window)
target_link_libraries(sillage_window PUBLIC sillage_player PRIVATE sillage::window_dependencies)
