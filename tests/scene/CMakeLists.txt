foreach(name IN ITEMS commands deposits lifecycle memory snapshot)
  sillage_add_test(${name} SOURCES scenes.c)
endforeach()
