target_sources(sillage_core PRIVATE command.c scene.c step.c validate.c)
