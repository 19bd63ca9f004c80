# find_package(sillage [COMPONENTS core io sdl shared]) defines sillage::core, sillage::io and so on.
# Without components, it defines each one that is installed and whose dependencies are there.

# Found through a link, such as /lib for /usr/lib, the targets would take the wrong prefix.
get_filename_component(sillage_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${sillage_folder}/Dependencies.cmake")
include("${sillage_folder}/core-targets.cmake")
set(sillage_core_FOUND TRUE)

set(sillage_parts ${sillage_FIND_COMPONENTS})
if(NOT sillage_parts)
  set(sillage_parts io sdl shared)
endif()
list(REMOVE_ITEM sillage_parts core)

foreach(sillage_part IN LISTS sillage_parts)
  set(sillage_${sillage_part}_FOUND FALSE)
  set(sillage_problem "is not installed; the components are core, io, sdl and shared")
  if(EXISTS "${sillage_folder}/${sillage_part}-targets.cmake")
    sillage_find_dependencies(${sillage_part})
    set(sillage_problem "needs ${sillage_${sillage_part}_needs}")
  endif()
  if(TARGET sillage::${sillage_part}_dependencies)
    include("${sillage_folder}/${sillage_part}-targets.cmake")
    set(sillage_${sillage_part}_FOUND TRUE)
  elseif(sillage_FIND_REQUIRED_${sillage_part})
    set(sillage_FOUND FALSE)
    string(APPEND sillage_NOT_FOUND_MESSAGE "The component ${sillage_part} ${sillage_problem}. ")
  endif()
endforeach()

unset(sillage_folder)
unset(sillage_parts)
unset(sillage_problem)
