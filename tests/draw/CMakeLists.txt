foreach(name IN ITEMS canvas heatmap raster texture)
  sillage_add_test(${name} SOURCES picture.c)
endforeach()
sillage_add_test(quads)
