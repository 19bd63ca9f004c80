# Fetches what some systems have no package of, from its makers' releases. Nothing is downloaded
# unless SILLAGE_DOWNLOAD_IMGUI or SILLAGE_DOWNLOAD_FONT asks for it.
include_guard()

# Unpacks an archive into `folder`, unless that is there. If the archive cannot be fetched or has
# another checksum, this warns and leaves no folder. The archive must hold one folder of that name.
function(sillage_download url sha256 folder)
  if(IS_DIRECTORY "${folder}")
    return()
  endif()
  message(STATUS "Downloading ${url}")
  set(partial "${folder}.partial")
  file(REMOVE_RECURSE "${partial}")
  file(DOWNLOAD "${url}" "${partial}/archive" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 20
    TIMEOUT 300)
  list(POP_FRONT status failed)
  if(failed)
    message(WARNING "Cannot download ${url}: ${status}")
  else()
    file(SHA256 "${partial}/archive" found)
    if(found STREQUAL sha256)
      get_filename_component(name "${folder}" NAME)
      file(ARCHIVE_EXTRACT INPUT "${partial}/archive" DESTINATION "${partial}")
      file(RENAME "${partial}/${name}" "${folder}")
    else()
      message(WARNING "Not using ${url}: its SHA-256 is ${found}, and should be ${sha256}")
    endif()
  endif()
  file(REMOVE_RECURSE "${partial}")
endfunction()

# Sets SILLAGE_IMGUI_SOURCE, if the download succeeds.
function(sillage_download_imgui)
  set(folder "${PROJECT_BINARY_DIR}/downloads/imgui-1.91.9b")
  sillage_download(https://github.com/ocornut/imgui/archive/refs/tags/v1.91.9b.tar.gz
    8e1bbc76c71d74fef2fb85db7e7ca8eba13d6a86623c54992b60162db554ffdb "${folder}")
  if(IS_DIRECTORY "${folder}")
    set(SILLAGE_IMGUI_SOURCE "${folder}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to the folder that holds DejaVu's fonts, if the download succeeds.
function(sillage_download_font result)
  set(folder "${PROJECT_BINARY_DIR}/downloads/dejavu-fonts-ttf-2.37")
  sillage_download(
    https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.zip
    7576310b219e04159d35ff61dd4a4ec4cdba4f35c00e002a136f00e96a908b0a "${folder}")
  set(${result} "${folder}/ttf" PARENT_SCOPE)
endfunction()
