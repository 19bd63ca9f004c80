foreach(name collide contract events forces history refusal scene targets)
  sillage_add_test(${name})
endforeach()
