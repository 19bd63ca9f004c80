foreach(name IN ITEMS commands deposits effects formats laboratory lifecycle memory records_limit snapshot
    species tables)
  sillage_add_test(${name} SOURCES scenes.c)
endforeach()
