target_sources(sillage_sdl PRIVATE image_encode.c image_header.c image_load.c)
