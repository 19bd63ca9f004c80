// A low, wide colour picker, and the drawing of colours that may be clear.
#ifndef SIL_STUDIO_WIDGETS_COLOR_PICKER_H
#define SIL_STUDIO_WIDGETS_COLOR_PICKER_H

#include "studio/widgets/key_controls.h"

// Saturation and brightness, with bars for hue and alpha.
sil_widget_edit sil_pick_color(float rgba[4]);

// The colour as #RRGGBB and its alpha, in two fields of `width` each.
sil_widget_edit sil_edit_color_numbers(float rgba[4], float width);

void sil_draw_chequers(sil_box box);

// Rounds off what was drawn in `box`, by painting the window's colour over its corners.
void sil_round_corners(sil_box box);

// Opaque on the left, and with its alpha on the right.
void sil_draw_swatch(sil_box box, const float rgba[4]);

ImU32 sil_packed_color(const float rgba[4]);

#endif
