target_sources(sillage_core PRIVATE
  births.c deaths.c desc.c desc_fields.c draw_order.c plan.c sample.c system.c validate.c)
sillage_add_kernels(sampler_kernel.c)
include(presets.cmake OPTIONAL)
