// The exact solution beside the computed field: as a heatmap, and in a chart of both.
#ifndef SIL_WINDOW_HUD_EXACT_VIEW_H
#define SIL_WINDOW_HUD_EXACT_VIEW_H

#include "window/hud/pen.h"

// Draws nothing unless the exhibit asks for it.
void sil_draw_exact_view(const sil_pen *pen, const sil_scene_caption *caption,
                         const sil_scene *scene, uint64_t tick, sil_caption_areas areas);

#endif
