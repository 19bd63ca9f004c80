if(NOT SILLAGE_HAS_STUDIO)
  return()
endif()
