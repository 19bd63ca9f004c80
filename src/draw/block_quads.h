// The two steps from an emitter's block to its quads, for callers that draw a whole emitter.
#ifndef SIL_DRAW_BLOCK_QUADS_H
#define SIL_DRAW_BLOCK_QUADS_H

#include "particles/sample/sample.h"
#include "sillage/sprite.h"

// `sil_build_quads` for a block of the emitter.
int sil_build_block_quads(const sil_sampling *sampling, int index, const sil_view *view,
                          sil_quads *quads);

// What `sil_build_sheet_quads` then does to them. There must be at least one.
int sil_place_on_sheet(const sil_desc *desc, const sil_sheet *sheet, sil_quads *quads);

#endif
