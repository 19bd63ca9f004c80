# sillage::shared. Emscripten gets a static library, to link into a module.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(APPEND sources "${PROJECT_SOURCE_DIR}/src/platform/paths.c" $<TARGET_OBJECTS:sillage_io_text>)
if(EMSCRIPTEN)
  add_library(sillage_shared STATIC ${sources})
else()
  add_library(sillage_shared SHARED ${sources})
endif()
add_library(sillage::shared ALIAS sillage_shared)
sillage_configure_strict(sillage_shared)
target_include_directories(sillage_shared INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>")
target_link_libraries(sillage_shared PRIVATE sillage::core sillage::io_dependencies)
# The ABI only grows, so its SONAME stays.
set_target_properties(sillage_shared PROPERTIES OUTPUT_NAME sillage SOVERSION 1
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Hidden visibility covers only this folder: the static libraries' names are kept in by the linker.
if(WIN32)
  # sillage.dll with any compiler, and debug symbols apart from those of sillage.exe.
  set_target_properties(sillage_shared PROPERTIES PREFIX "" PDB_NAME sillage_shared)
  target_link_options(sillage_shared PRIVATE $<$<BOOL:${MINGW}>:-static-libgcc>)
elseif(APPLE)
  set(exports "${CMAKE_CURRENT_BINARY_DIR}/exports.txt")
  file(STRINGS "${PROJECT_SOURCE_DIR}/src/include/sillage/abi.h" calls REGEX "^SILLAGE_API ")
  string(REGEX MATCHALL "sillage_[a-z_]+\\(" calls "${calls}")
  list(TRANSFORM calls REPLACE "(.*)\\(" "_\\1\n")
  list(JOIN calls "" calls)
  file(CONFIGURE OUTPUT "${exports}" CONTENT "${calls}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/src/include/sillage/abi.h")
  target_link_options(sillage_shared PRIVATE "LINKER:-exported_symbols_list,${exports}")
elseif(NOT EMSCRIPTEN)
  target_link_options(sillage_shared PRIVATE "LINKER:--exclude-libs,ALL"
    "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  # A call that would open a file is not there to link. A sanitizer's calls come from the program.
  if(NOT SILLAGE_SANITIZE)
    target_link_options(sillage_shared PRIVATE LINKER:--no-undefined)
  endif()
endif()
