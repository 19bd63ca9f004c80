foreach(name blending deaths distribution life_cycle motion same_bits schedule spaces validation)
  sillage_add_test(${name})
endforeach()
