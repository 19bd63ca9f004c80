# What each binding's checksums are compared with.
add_executable(binding_checksums checksums.c)
sillage_configure(binding_checksums)
target_link_libraries(binding_checksums PRIVATE sillage::io)
