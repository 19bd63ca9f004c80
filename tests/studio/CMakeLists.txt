if(NOT SILLAGE_HAS_STUDIO)
  return()
endif()

foreach(name document preview widgets_folder widgets_keys widgets_thumbnail)
  sillage_add_test(${name} LIBRARIES sillage_studio)
  target_compile_definitions(test_studio_${name} PRIVATE _XOPEN_SOURCE=700)
endforeach()
sillage_add_program_test(session)
