foreach(name IN ITEMS commands deposits effects laboratory lifecycle memory records_limit snapshot)
  sillage_add_test(${name} SOURCES scenes.c)
endforeach()
