# sillage.wasm: the ABI as a standalone WebAssembly module. scripts/web builds it, with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(sillage_web LANGUAGES C)

set(CJSON_SOURCE "" CACHE PATH "The folder of cJSON.c and cJSON.h")
set(root "${PROJECT_SOURCE_DIR}/../../..")

# A page waits for every byte, so only the kernels are compiled for speed.
string(APPEND CMAKE_C_FLAGS " -Oz -DNDEBUG -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")

add_library(cjson STATIC "${CJSON_SOURCE}/cJSON.c")
configure_file("${CJSON_SOURCE}/cJSON.h" include/cJSON.h COPYONLY)
configure_file("${CJSON_SOURCE}/cJSON.h" include/cjson/cJSON.h COPYONLY)
target_include_directories(cjson PUBLIC "${PROJECT_BINARY_DIR}/include")

set(SILLAGE_BUILD_IO ON)
add_subdirectory("${root}" sillage)
target_compile_options(sillage_kernels_wasm PRIVATE -Os)

file(STRINGS "${root}/src/include/sillage/abi.h" exports REGEX "^[a-z].*sillage_[a-z_]+\\(")
list(TRANSFORM exports REPLACE "^[^(]*(sillage_[a-z_]+)\\(.*" "_\\1")
list(FILTER exports INCLUDE REGEX "^_sillage_")
list(JOIN exports , exports)

file(GLOB sources CONFIGURE_DEPENDS "${root}/src/bindings/abi/*.c")
add_executable(sillage_web ${sources})
set_target_properties(sillage_web PROPERTIES OUTPUT_NAME sillage SUFFIX .wasm)
target_include_directories(sillage_web PRIVATE "${root}/src")
target_compile_options(sillage_web PRIVATE -ffp-contract=off)
target_link_libraries(sillage_web PRIVATE sillage::io cjson)
target_link_options(sillage_web PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1048576 -sERROR_ON_UNDEFINED_SYMBOLS=0
  "-sEXPORTED_FUNCTIONS=_malloc,_free,${exports}")
