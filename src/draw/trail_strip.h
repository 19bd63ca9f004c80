// A trail as a strip of quads.
#ifndef SIL_DRAW_TRAIL_STRIP_H
#define SIL_DRAW_TRAIL_STRIP_H

#include "draw/vertices.h"
#include "particles/sample/sample.h"

// Makes the quads between the part's points, which are `quads->particles`.
// `widen` multiplies each width; below 0 it also turns the sprite over.
void sil_make_trail(const sil_trail_part *part, sil_view view, float widen, const sil_quads *quads,
                    sil_vertices to);

#endif
