foreach(name IN ITEMS commands deposits lifecycle)
  sillage_add_test(${name} SOURCES scenes.c)
endforeach()
