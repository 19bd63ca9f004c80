foreach(name IN ITEMS commands deposits effects lifecycle memory snapshot)
  sillage_add_test(${name} SOURCES scenes.c)
endforeach()
