target_sources(sillage_core PRIVATE dispatch.c error.c host.c text.c words.c)
