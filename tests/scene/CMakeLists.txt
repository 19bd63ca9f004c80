foreach(name IN ITEMS commands deposits effects laboratory lifecycle memory snapshot)
  sillage_add_test(${name} SOURCES scenes.c)
endforeach()
