// The route along which the emitter was last dragged, with a point for each tick.
#ifndef SIL_STUDIO_EDITOR_DRAG_H
#define SIL_STUDIO_EDITOR_DRAG_H

#include "io/tables/path_file.h"
#include "sillage/scene.h"

enum { SIL_MAX_DRAG_TICKS = 60 * SIL_TICKS_PER_SECOND };

// Starts zeroed, which is an emitter at the origin.
typedef struct sil_drag {
    sil_path_point points[SIL_MAX_DRAG_TICKS];
    double distances[SIL_MAX_DRAG_TICKS];
    size_t count;
    int64_t first_tick;
} sil_drag;

// Extends the route in a straight line, to reach `position` at the last tick up to `time`. False
// once the route is full.
bool sil_extend_drag(sil_drag *route, double time, sil_vec2 position);

// A figure of eight from time 0, for an effect that shows nothing unless it moves.
void sil_lay_figure_of_eight(sil_drag *route, double seconds);

// Both point into `route`.
sil_path sil_drag_as_path(sil_drag *route);
sil_emitter_path sil_drag_for_seeking(sil_drag *route);

#endif
