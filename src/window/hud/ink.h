// Smooth shapes and coverage masks, painted over pixels. Positions are in pixels, and may lie
// anywhere.
#ifndef SIL_WINDOW_HUD_INK_H
#define SIL_WINDOW_HUD_INK_H

#include "sillage/canvas.h"

enum { SIL_INK_TILE = 32 };

typedef struct sil_ink {
    sil_target target; // Opaque, or with premultiplied alpha.
    bool *touched;     // Optional: set for each tile painted on, row by row.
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

int sil_ink_tile_count(int pixels);

void sil_ink_box(const sil_ink *ink, sil_box box, sil_rgba8 color);

// Whole pixels, with the ends left out.
void sil_ink_block(const sil_ink *ink, int left, int top, int right, int bottom, sil_rgba8 color);

typedef struct sil_line {
    sil_vec2 from, to;
} sil_line;

// One shape with round ends, so that a translucent colour is even where segments meet.
void sil_ink_lines(const sil_ink *ink, const sil_line *segments, size_t count, float width,
                   sil_rgba8 color);

void sil_ink_mask(const sil_ink *ink, const sil_mask *mask, int x, int y, sil_rgba8 color);

#endif
