sillage_add_program_test(stepping)
foreach(name IN ITEMS formats guards published)
  sillage_add_program_test(${name})
endforeach()
