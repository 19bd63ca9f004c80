// Colours. Each editor fills the available width, and keeps its selection in ImGui's storage under
// `id`, which it does not show.
#ifndef SIL_STUDIO_WIDGETS_COLOR_EDITORS_H
#define SIL_STUDIO_WIDGETS_COLOR_EDITORS_H

#include "sillage/desc.h"
#include "studio/widgets/edit.h"

sil_widget_edit sil_edit_gradient(const char *id, sil_color_curve *curve);

sil_widget_edit sil_edit_palette(const char *id, sil_palette *palette);

#endif
