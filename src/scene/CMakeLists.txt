target_sources(sillage_core PRIVATE catch_up.c command.c scene.c snapshot.c step.c validate.c)
