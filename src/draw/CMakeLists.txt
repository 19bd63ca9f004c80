target_sources(sillage_core PRIVATE batch.c canvas.c heatmap.c heatmap_colors.c stamp.c texture.c)
sillage_add_kernels(blend_kernel.c heatmap_kernel.c tile_kernel.c)
include(quads.cmake OPTIONAL)
