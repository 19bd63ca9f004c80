foreach(name painter pool)
  sillage_add_test(${name} LIBRARIES sillage::sdl)
endforeach()
