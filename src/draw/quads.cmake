target_sources(sillage_core PRIVATE quads.c view.c)
sillage_add_kernels(quads_kernel.c)
