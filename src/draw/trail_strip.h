// A trail as a strip of quads.
#ifndef SIL_DRAW_TRAIL_STRIP_H
#define SIL_DRAW_TRAIL_STRIP_H

#include "particles/sample/sample.h"
#include "sillage/quads.h"

// Fills the vertices and the count, from `quads->particles` and `extras`.
// `widen` multiplies each width; below 0 it also turns the sprite over.
void sil_make_trail(const sil_drawing_extras *extras, sil_view view, float widen, sil_quads *quads);

#endif
