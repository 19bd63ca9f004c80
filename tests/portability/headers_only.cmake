# For a build that compiles but does not link: stands in for each library with its headers, which
# are all in the folder HEADERS.
foreach(target IN ITEMS cjson SDL2::SDL2 SDL2_image::SDL2_image SDL2_ttf::SDL2_ttf EXPAT::EXPAT
    ZLIB::ZLIB PNG::PNG GIF::GIF WebP::webp)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${HEADERS}")
endforeach()
set(sillage_cjson_headers "${HEADERS}")
# As the toolchain does for programs. CMake's own rule for macOS would replace one given there.
set(CMAKE_C_CREATE_SHARED_LIBRARY "${CMAKE_C_LINK_EXECUTABLE}")
