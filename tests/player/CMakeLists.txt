foreach(name emitters layout pacer recording reload simulation sprites watch world)
  sillage_add_test(${name} LIBRARIES sillage_window)
  target_compile_definitions(test_player_${name} PRIVATE _XOPEN_SOURCE=700)
endforeach()
