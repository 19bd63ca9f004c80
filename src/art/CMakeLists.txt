target_sources(sillage_core PRIVATE
  presets.c generated/gallery_data.c generated/preset_data.c generated/sprite_data.c)
