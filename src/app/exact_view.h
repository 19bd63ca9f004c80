// The exact solution beside the computed field: as a heatmap, and in a chart of both.
#ifndef SIL_APP_EXACT_VIEW_H
#define SIL_APP_EXACT_VIEW_H

#include "app/pen.h"

// Draws nothing unless the exhibit asks for it.
void sil_draw_exact_view(const sil_pen *pen, const sil_exhibit *exhibit, const sil_scene *scene,
                         uint64_t tick, sil_exhibit_areas areas);

#endif
