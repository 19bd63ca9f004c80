target_sources(sillage_core PRIVATE presets.c generated/preset_data.c)
