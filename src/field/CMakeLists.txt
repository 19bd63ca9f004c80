target_sources(sillage_core PRIVATE
  decay.c field.c field_words.c mass.c reading.c reference.c settings.c stencil.c sweep.c
  transport.c)
sillage_add_kernels(transport_kernel.c)
