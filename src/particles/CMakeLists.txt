target_sources(sillage_core PRIVATE
  births.c bounds.c clock.c deaths.c desc.c desc_fields.c desc_words.c draw_order.c misuse.c plan.c
  pool.c presets.c sample.c seek.c snapshot.c system.c update.c validate.c
  generated/preset_data.c generated/sprite_data.c)
sillage_add_kernels(sampler_kernel.c)
