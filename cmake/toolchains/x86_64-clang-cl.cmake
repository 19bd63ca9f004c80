# Checks the core with clang-cl and lld-link where there is no Visual Studio. The compiler has
# Microsoft's options, macros and calling convention, and the C library is the Universal CRT through
# the headers and import libraries of Debian's gcc-mingw-w64-x86-64-win32. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Debian keeps these tools beside the real clang, outside the PATH.
find_program(SILLAGE_CLANG clang REQUIRED)
file(REAL_PATH "${SILLAGE_CLANG}" llvm_tools)
cmake_path(GET llvm_tools PARENT_PATH llvm_tools)
set(CMAKE_C_COMPILER "${llvm_tools}/clang-cl")
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_LINKER "${llvm_tools}/lld-link")
set(CMAKE_AR "${llvm_tools}/llvm-lib")
set(CMAKE_RC_COMPILER "${llvm_tools}/llvm-rc")

# /Zl and /GS- leave out what only Visual Studio's own runtime has.
set(mingw /usr/x86_64-w64-mingw32)
set(CMAKE_C_FLAGS_INIT
  "/Zl /GS- -D_UCRT -imsvc \"${CMAKE_CURRENT_LIST_DIR}/clang-cl\" -imsvc ${mingw}/include")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

execute_process(COMMAND x86_64-w64-mingw32-gcc -print-libgcc-file-name
  OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
# The stack probe has another name in libgcc, and `_fltused` is only referred to, never read.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-lldmingw /manifest:no /libpath:${mingw}/lib \
/alternatename:__chkstk=___chkstk_ms /include:___chkstk_ms /alternatename:_fltused=main \
/alternatename:__image_base__=__ImageBase")
set(CMAKE_C_STANDARD_LIBRARIES
  "${mingw}/lib/crt2.o libmingw32.a libucrt.a libmingwex.a libkernel32.a ${libgcc}" CACHE STRING "")
