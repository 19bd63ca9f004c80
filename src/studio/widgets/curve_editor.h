// Curves over a particle's life. Each editor fills the available width, and keeps its selection in
// ImGui's storage under `id`, which it does not show.
#ifndef SIL_STUDIO_WIDGETS_CURVE_EDITOR_H
#define SIL_STUDIO_WIDGETS_CURVE_EDITOR_H

#include "sillage/desc.h"
#include "studio/widgets/edit.h"

// `field` gives the limits and the unit. The curve may be without keys, which means 1 throughout.
sil_widget_edit sil_edit_float_curve(const char *id, sil_float_curve *curve,
                                     const sil_desc_field *field);

// Width and height, linked or apart.
sil_widget_edit sil_edit_vec2_curve(const char *id, sil_vec2_curve *curve,
                                    const sil_desc_field *field);

#endif
