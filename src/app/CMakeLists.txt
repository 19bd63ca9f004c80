include("${PROJECT_SOURCE_DIR}/cmake/Font.cmake")
sillage_embed_font(regular Inter-Regular DejaVuSans regular_font)
sillage_embed_font(bold Inter-SemiBold DejaVuSans-Bold bold_font)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_app STATIC ${sources} "${regular_font}" "${bold_font}")
sillage_configure_strict(sillage_app)
target_link_libraries(sillage_app PUBLIC sillage_import sillage::io sillage::sdl
  PRIVATE sillage::app_dependencies)
