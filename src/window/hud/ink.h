// Antialiased shapes and coverage masks, blended onto pixels by the CPU. Positions are in pixels,
// and may lie outside the target.
#ifndef SIL_WINDOW_HUD_INK_H
#define SIL_WINDOW_HUD_INK_H

#include "sillage/canvas.h"

enum { SIL_INK_TILE = 32 };

typedef struct sil_ink {
    sil_target target; // Opaque, or with premultiplied alpha.
    bool *touched; // NULL, or a flag for each tile, row by row, that is set when it is drawn on.
} sil_ink;

typedef struct sil_box {
    sil_bounds bounds;
    float radius;
    float outline;  // Its width, inside the bounds; 0 fills the box.
    float softness; // The width of the fade at the edge; 0 is a sharp one.
} sil_box;

typedef struct sil_mask {
    uint8_t *coverage;
    int width, height;
} sil_mask;

// The tiles along a side of that many pixels.
int sil_ink_tile_count(int pixels);

void sil_ink_box(const sil_ink *ink, sil_box box, sil_rgba8 color);

// Fills whole pixels, up to but not including `right` and `bottom`.
void sil_ink_block(const sil_ink *ink, int left, int top, int right, int bottom, sil_rgba8 color);

typedef struct sil_ink_line {
    sil_vec2 from, to;
} sil_ink_line;

// One shape with round ends, so that a translucent colour is even where segments meet.
void sil_ink_lines(const sil_ink *ink, const sil_ink_line *segments, size_t count, float width,
                   sil_rgba8 color);

void sil_ink_mask(const sil_ink *ink, const sil_mask *mask, int x, int y, sil_rgba8 color);

#endif
