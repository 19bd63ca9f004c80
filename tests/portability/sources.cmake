set(checksum_sources checksums.c digest.c game_cases.c particle_cases.c rich_effects.c scene_cases.c
  world_cases.c)
list(TRANSFORM checksum_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
