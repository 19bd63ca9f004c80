// The way that the emitter was last dragged, with a point for each tick.
#ifndef SIL_STUDIO_ROUTE_H
#define SIL_STUDIO_ROUTE_H

#include "io/path_file.h"
#include "sillage/scene.h"

enum { SIL_MAX_ROUTE_TICKS = 60 * SIL_TICKS_PER_SECOND };

// Starts zeroed, which is an emitter at the origin.
typedef struct sil_route {
    sil_path_point points[SIL_MAX_ROUTE_TICKS];
    double distances[SIL_MAX_ROUTE_TICKS];
    size_t count;
    int64_t first_tick;
} sil_route;

// Leads on in a straight line, to reach `position` at the last tick up to `time`. False once the
// route is full.
bool sil_extend_route(sil_route *route, double time, sil_vec2 position);

// A figure of eight from time 0, for an effect that shows nothing unless it moves.
void sil_lay_figure_of_eight(sil_route *route, double seconds);

// Both point into `route`.
sil_path sil_route_as_path(sil_route *route);
sil_emitter_path sil_route_for_seeking(sil_route *route);

#endif
