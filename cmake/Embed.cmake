# Sets `result` to a file's bytes as the items of a C array, each followed by a comma. A string
# would compile faster, but MSVC takes none over 16 kB.
function(sillage_bytes_as_c file result)
  file(READ "${file}" digits HEX)
  string(REPEAT . 64 line)
  string(REGEX REPLACE "${line}" "\\0\n" digits "${digits}")
  string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," items "${digits}")
  set(${result} "${items}" PARENT_SCOPE)
endfunction()
