# What each binding's checksums are compared with.
add_executable(binding_checksums checksums.c)
sillage_configure(binding_checksums)
target_link_libraries(binding_checksums PRIVATE sillage::io)

sillage_add_test(abi LIBRARIES sillage::shared sillage::io)

# Python cannot load a library that needs a sanitizer's runtime.
if(NOT SILLAGE_SANITIZE)
  sillage_add_program_test(abi_ctypes)
  set_property(TEST bindings/abi_ctypes APPEND PROPERTY ENVIRONMENT
    "SILLAGE_SHARED=$<TARGET_FILE:sillage_shared>" "CHECKSUMS=$<TARGET_FILE:binding_checksums>")
endif()
