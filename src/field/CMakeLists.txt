target_sources(sillage_core PRIVATE
  climate.c decay.c field.c field_words.c flow.c mass.c multigrid.c paint.c projection.c reading.c
  reference.c region.c settings.c stencil.c sweep.c terrain.c terrain_words.c transport.c)
sillage_add_kernels(faces_kernel.c transport_kernel.c)
