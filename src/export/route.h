// An emitter's path in the form that `sil_seek` asks for.
#ifndef SIL_EXPORT_ROUTE_H
#define SIL_EXPORT_ROUTE_H

#include "io/tables/path_file.h"

typedef struct sil_route {
    sil_path path;
    double period;   // Seconds after which it starts again, or 0 for never.
    double interval; // Between updates.
    bool jumps;      // A period does not end where it starts.
    // The distance travelled at each update from `first_update` on, where emission needs it.
    double *distances;
    size_t distance_count;
    double first_update;
} sil_route;

// Copies `path`, which may be NULL. Free the route after a failure too.
bool sil_create_route(const sil_path *path, double period, sil_route *route, sil_error *error);

// Lets the route report distances up to the time `end`.
bool sil_measure_route(sil_route *route, double end, sil_error *error);

void sil_free_route(sil_route *route);

// Over one period.
double sil_mean_route_speed(const sil_route *route);

sil_emitter_state sil_route_at(const sil_route *route, double time);

sil_emitter_path sil_route_as_path(sil_route *route);

#endif
