file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sillage_export STATIC ${sources})
sillage_configure_strict(sillage_export)
target_link_libraries(sillage_export PUBLIC sillage_player PRIVATE sillage::export_dependencies)
