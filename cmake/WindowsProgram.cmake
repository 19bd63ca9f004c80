# Gives a program for Windows its manifest, its version, the stack that it has on Linux, and the
# C library's expansion of *.json, which the shells of Windows leave to each program.
function(sillage_configure_for_windows target)
  set(templates "${PROJECT_SOURCE_DIR}/packaging/windows")
  string(REPLACE . , version_numbers ${PROJECT_VERSION})
  configure_file("${templates}/sillage.rc.in" sillage.rc @ONLY)
  configure_file("${templates}/sillage.manifest" sillage.manifest COPYONLY)
  set(resources "${CMAKE_CURRENT_BINARY_DIR}/sillage.rc")
  target_sources(${target} PRIVATE "${resources}")
  set_source_files_properties("${resources}" PROPERTIES
    OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/sillage.manifest"
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")

  math(EXPR stack "8 * 1024 * 1024")
  if(MINGW)
    target_link_options(${target} PRIVATE "LINKER:--stack,${stack}" -l:CRT_glob.o)
  else()
    # Microsoft's linker would add a manifest of its own.
    target_link_options(${target} PRIVATE "LINKER:/STACK:${stack}" "LINKER:/MANIFEST:NO"
      setargv.obj)
  endif()
endfunction()
