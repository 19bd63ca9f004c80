# sillage::io and sillage::sdl each hold these objects, so that neither needs the other.
if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
add_library(sillage_platform OBJECT
  files.c paths.c temporaries.c ${system}/files.c ${system}/interrupts.c ${system}/process.c)
sillage_configure_strict(sillage_platform)
set_target_properties(sillage_platform PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(WIN32)
  # PSAPI's version 2 is part of kernel32, so users link no further library.
  target_compile_definitions(sillage_platform PRIVATE WIN32_LEAN_AND_MEAN PSAPI_VERSION=2)
elseif(NOT APPLE)
  # In strict C11 glibc and musl hide POSIX. macOS shows all of it unless a standard is asked for.
  target_compile_definitions(sillage_platform PRIVATE _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
endif()
