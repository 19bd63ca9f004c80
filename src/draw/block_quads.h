// The steps from an emitter's block to its quads, for a caller that chooses where they go once it
// knows how many there are.
#ifndef SIL_DRAW_BLOCK_QUADS_H
#define SIL_DRAW_BLOCK_QUADS_H

#include "draw/vertices.h"
#include "particles/sample/sample.h"
#include "sillage/sprite.h"

// Fills `extras`, and all of `quads` but its vertices. Returns the count.
int sil_start_quads(const sil_sampling *sampling, int index, sil_drawing_extras *extras,
                    sil_quads *quads);

// These two need at least one quad, and set `quads->uvs`: to `to->uvs`, or else to those of whole
// sprites.

void sil_make_vertices(const sil_sampling *sampling, const sil_drawing_extras *extras,
                       const sil_view *view, sil_quads *quads, const sil_vertices *to);

// Moves the finished vertices onto the sheet. Returns the count, which is 0 if it lacks the frames.
int sil_place_on_sheet(const sil_desc *desc, const sil_sheet *sheet, sil_quads *quads,
                       const sil_vertices *to);

#endif
