# sillage.wasm: the ABI as a standalone WebAssembly module. scripts/web builds it, with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(sillage_web LANGUAGES C)

set(CJSON_SOURCE "" CACHE PATH "The folder of cJSON.c and cJSON.h")
set(root "${PROJECT_SOURCE_DIR}/../../..")

# A page waits for every byte, so all is compiled for size, the kernels a little less so.
string(APPEND CMAKE_C_FLAGS " -Oz -DNDEBUG -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")

add_library(cjson STATIC "${CJSON_SOURCE}/cJSON.c")
configure_file("${CJSON_SOURCE}/cJSON.h" include/cJSON.h COPYONLY)
configure_file("${CJSON_SOURCE}/cJSON.h" include/cjson/cJSON.h COPYONLY)
target_include_directories(cjson PUBLIC "${PROJECT_BINARY_DIR}/include")

set(SILLAGE_BUILD_SHARED ON)
add_subdirectory("${root}" sillage EXCLUDE_FROM_ALL)
set_target_properties(sillage_core sillage_kernels_scalar sillage_kernels_wasm sillage_io_text
  PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(sillage_kernels_wasm PRIVATE -Os)

# What the linker would drop takes long to compile. Only narrow fields need the plain C kernels.
function(filter_sources target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources ${ARGN})
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()
filter_sources(sillage_core EXCLUDE REGEX "/(sprite_images|art/sprites)\\.c$")
filter_sources(sillage_kernels_scalar INCLUDE REGEX "/field/(flux|multigrid|transport)_kernel\\.c$")

set(header "${root}/src/include/sillage/abi.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" calls REGEX "^SILLAGE_API ")
string(REGEX MATCHALL "sillage_[a-z_]+\\(" calls "${calls}")
list(TRANSFORM calls REPLACE "(.*)\\(" "_\\1")
list(JOIN calls , calls)

add_executable(sillage_web no_sprites.c)
set_target_properties(sillage_web PROPERTIES OUTPUT_NAME sillage SUFFIX .wasm)
target_link_libraries(sillage_web PRIVATE sillage::shared)
target_link_options(sillage_web PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1048576
  "-sEXPORTED_FUNCTIONS=_malloc,_free,${calls}")
