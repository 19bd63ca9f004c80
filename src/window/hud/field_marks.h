// What a heatmap does not show: sources, probes, agents, and a wind that is not uniform.
#ifndef SIL_WINDOW_HUD_FIELD_MARKS_H
#define SIL_WINDOW_HUD_FIELD_MARKS_H

#include "window/hud/pen.h"

// With place or with time, so that no single arrow tells the truth.
bool sil_wind_varies(const sil_field *field);

// `panel` has a scene.
void sil_draw_field_marks(const sil_pen *pen, const sil_panel *panel);

#endif
