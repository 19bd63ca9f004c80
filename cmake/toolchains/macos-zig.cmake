# macOS, with the zig on PATH, which carries Apple's C headers. Give CMAKE_SYSTEM_PROCESSOR as
# aarch64 or x86_64. It only compiles: without Apple's frameworks nothing links, so each program is
# an archive of its objects.
set(CMAKE_SYSTEM_NAME Darwin)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER zig cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos)
set(CMAKE_CXX_COMPILER zig c++ -target ${CMAKE_SYSTEM_PROCESSOR}-macos)
set(CMAKE_INSTALL_NAME_TOOL true)
foreach(language IN ITEMS C CXX)
  # Unlike clang, zig adds debugging information and a sanitizer unless told not to. Without -c,
  # CMake's first look at the compiler would have zig build its C++ library, for minutes.
  set(CMAKE_${language}_FLAGS_INIT "-c -g0 -fno-sanitize=undefined")
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "zig ar rc <TARGET> <OBJECTS>")
  set(CMAKE_${language}_LINK_EXECUTABLE "zig ar rc <TARGET> <OBJECTS>")
endforeach()
# This clang's -Wconversion objects to an enum's constant beside a float, which C allows.
string(APPEND CMAKE_C_FLAGS_INIT " -Wno-error=enum-float-conversion")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Unlike clang, zig 0.15 does not take -mavx512f to allow 512-bit vectors.
  string(APPEND CMAKE_C_FLAGS_INIT " -mevex512")
endif()
