target_sources(sillage_core PRIVATE
  births.c deaths.c desc.c desc_fields.c desc_words.c draw_order.c plan.c presets.c sample.c system.c validate.c
  generated/preset_data.c generated/sprite_data.c)
sillage_add_kernels(sampler_kernel.c)
