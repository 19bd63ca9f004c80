target_sources(sillage_core PRIVATE command.c scene.c snapshot.c step.c validate.c)
