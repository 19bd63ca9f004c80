target_sources(sillage_core PRIVATE
  births.c bounds.c clock.c controls.c curve.c deaths.c desc.c desc_fields.c desc_words.c
  draw_order.c family.c features.c field_layout.c misuse.c plan.c pool.c presets.c reach.c
  record_words.c rich_jobs.c rich_reach.c sample.c schedule.c seek.c snapshot.c steerable.c
  system.c tracks.c update.c validate.c validate_emitter.c validate_fields.c
  generated/gallery_data.c generated/preset_data.c generated/sprite_data.c)
sillage_add_kernels(rich_kernel.c sampler_kernel.c)
