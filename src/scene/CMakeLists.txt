target_sources(sillage_core PRIVATE
  agents.c apparatus.c apparatus_words.c catch_up.c command.c scene.c snapshot.c step.c validate.c)
