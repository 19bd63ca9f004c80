target_sources(sillage_core PRIVATE
  batch.c batcher.c canvas.c heatmap.c heatmap_colors.c heatmap_walls.c quads.c ribbons.c segment.c
  texture.c view.c)
sillage_add_kernels(
  blend_kernel.c heatmap_kernel.c quads_kernel.c segment_kernel.c stamp_kernel.c tile_kernel.c)
