# Fails if a file under SOURCES includes a header of a later part or a private one of an earlier
# part, if particles and field know of each other, if the core includes anything but the C library's
# computing headers, or if a part other than platform includes a header of one operating system.
cmake_minimum_required(VERSION 3.21)

set(parts core world particles field scene draw art platform io bindings sdl import player export window
  studio bench cli)
set(public_core base)
set(public_world world)
set(public_particles desc effect style system pool)
set(public_art presets sillage)
set(public_field field)
set(public_scene scene)
set(public_draw quads sprite canvas batcher)
set(public_io io)
set(public_bindings abi)
set(public_sdl sdl image)
set(core_parts core world particles field scene draw art)
set(core_headers
  "^(float|inttypes|limits|math|std(align|arg|bool|def|int|io|lib)|string|([ei]mm)?intrin|arm_neon|wasm_simd128)\\.h$")

# The headers that a part offers to later parts, besides its public ones. All of core's are offered.
set(offered_world state sweep thing)
set(offered_particles desc/desc desc/pixels desc/validate sample/sample schedule/schedule system/snapshot
  system/state)
set(offered_field field_table field_words region settings state)
set(offered_scene catch_up scene_table state)
set(offered_draw atlas colliders pixels texture)
set(offered_art art)
set(offered_platform files interrupts paths process temporaries)
set(offered_io binary/recording_file binary/scene_words binary/word_runs inputs json/atlas_file json/effect_file
  json/effect_override json/json json/json_syntax json/json_write json/scene_write json/world_json
  output_file built_in_scenes owned_chemistry owned_things parse scene_limits suggest tables/grid_file
  tables/path_file text_file)
set(offered_sdl collider_layer heatmap_layer image_header painter sdl_error sprite_cache)
set(offered_import import)
set(offered_player advice effect_summary layout pacer picture player scene_caption source sprites
  watch world_summary)
set(offered_export export pattern plan series_csv)
set(offered_window hud/font_data hud/ink hud/legend input loop screenshot window)
set(offered_studio editor/draft editor/preview lab/brush lab/field_image studio)
set(offered_bench bench)

# MinGW has most of these, so only a build with MSVC would miss them.
set(system_headers "^(sys/.*|(dirent|dlfcn|fcntl|glob|io|libgen|pthread|signal|strings|unistd|windows)\\.h)$")

function(part_of path result)
  string(REGEX REPLACE "/.*" "" part "${path}")
  if(path MATCHES "^(include/)?sillage/(.*)\\.h$")
    foreach(candidate IN LISTS parts)
      if(CMAKE_MATCH_2 IN_LIST public_${candidate})
        set(part ${candidate})
      endif()
    endforeach()
  endif()
  set(${result} ${part} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE "${SOURCES}" "${SOURCES}/*.c" "${SOURCES}/*.h"
  "${SOURCES}/*.cpp" "${SOURCES}/*.hpp")
list(FILTER files EXCLUDE REGEX "/node_modules/")
foreach(file IN LISTS files)
  part_of("${file}" part)
  list(FIND parts ${part} rank)
  file(STRINGS "${SOURCES}/${file}" lines REGEX "^#include ")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include .([^\">]*).*" "\\1" header "${line}")
    if(line MATCHES "^#include <")
      if(part IN_LIST core_parts AND NOT header MATCHES "${core_headers}")
        message(SEND_ERROR "${file} includes <${header}>: the core may use the C library alone")
      elseif(NOT part STREQUAL "platform" AND header MATCHES "${system_headers}")
        message(SEND_ERROR "${file} includes <${header}>: only platform may use a system's headers")
      endif()
      continue()
    endif()
    part_of("${header}" used)
    list(FIND parts ${used} used_rank)
    if(used_rank EQUAL -1 OR used_rank GREATER rank OR "${part} ${used}" STREQUAL "field particles")
      message(SEND_ERROR "${file} includes \"${header}\": ${part} may not use ${used}")
    elseif(header MATCHES "^${used}/(.*)\\.h(pp)?$")
      if(NOT used STREQUAL part AND NOT used STREQUAL "core" AND NOT CMAKE_MATCH_1 IN_LIST offered_${used})
        message(SEND_ERROR "${file} includes \"${header}\", which is private to ${used}")
      endif()
    endif()
  endforeach()
endforeach()
