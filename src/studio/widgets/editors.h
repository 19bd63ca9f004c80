// The editors of curves and colours. Each fills the available width, and keeps its selection in
// ImGui's storage under `id`, which it does not show.
//
// While Delete would remove a key or a colour, an editor sets ImGui's `WantCaptureKeyboard`. The
// caller must then give Delete no meaning of its own.
#ifndef SIL_STUDIO_WIDGETS_EDITORS_H
#define SIL_STUDIO_WIDGETS_EDITORS_H

#include "sillage/desc.h"

// A curve of one number, or of a width and a height, which may be linked.
void sil_edit_curve(const char *id, const sil_desc_field *field, sil_desc *desc);

// A curve of colours.
void sil_edit_gradient(const char *id, const sil_desc_field *field, sil_desc *desc);

void sil_edit_palette(const char *id, sil_palette *palette);

#endif
