// Trails as strips of quads.
#ifndef SIL_DRAW_RIBBONS_H
#define SIL_DRAW_RIBBONS_H

#include "particles/sample/sample.h"
#include "sillage/quads.h"

// Fills the vertices, the count and the segments from `quads->particles` and their trails.
void sil_make_ribbons(const sil_desc *desc, const sil_trails *trails, sil_view view,
                      sil_quads *quads);

#endif
