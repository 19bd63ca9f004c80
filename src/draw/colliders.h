// A world's colliders as filled shapes in a picture.
#ifndef SIL_DRAW_COLLIDERS_H
#define SIL_DRAW_COLLIDERS_H

#include "draw/pixels.h"

// Starts as zeros.
typedef struct sil_collider_painter {
    sil_scratch shapes, cells;
} sil_collider_painter;

// False when out of memory.
bool sil_paint_colliders(sil_collider_painter *painter, const sil_host *host,
                         const sil_world *world, double seconds, sil_view view,
                         const sil_target *target, sil_pixel_box clip);

void sil_release_collider_painter(sil_collider_painter *painter, const sil_host *host);

// The pixels of `target` that a thing may touch. It is empty for one that is not drawn.
sil_pixel_box sil_collider_box(const sil_placed_thing *placed, sil_view view,
                               const sil_target *target);

#endif
