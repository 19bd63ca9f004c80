#include "export/route.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "sillage/scene.h"

#define MOST_UPDATES 1e7
// As a share of the interval. A time that is meant to fall on an update may round to just before
// it.
#define TOLERANCE 1e-6

enum { SPEED_SAMPLES = 1024 };

static double distance_between(const sil_route *route, double from, double to) {
    const sil_vec2 a = sil_path_at(&route->path, from).position;
    const sil_vec2 b = sil_path_at(&route->path, to).position;
    const double x = (double)b.x - (double)a.x;
    const double y = (double)b.y - (double)a.y;
    return sqrt(x * x + y * y);
}

bool sil_create_route(const sil_path *path, double period, sil_route *route, sil_error *error) {
    *route = (sil_route){.period = period,
                         .interval = period > 0 ? period / ceil(period * SIL_TICKS_PER_SECOND)
                                                : 1.0 / SIL_TICKS_PER_SECOND};
    if (path == NULL || path->count == 0) {
        return true;
    }
    route->path.points = calloc(path->count, sizeof *path->points);
    if (route->path.points == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the path");
    }
    memcpy(route->path.points, path->points, path->count * sizeof *path->points);
    route->path.count = path->count;
    route->jumps = period > 0 && distance_between(route, 0, period) >
                                     sil_mean_route_speed(route) * route->interval;
    return true;
}

static double update_time(const sil_route *route, size_t index) {
    return (route->first_update + (double)index) * route->interval;
}

bool sil_measure_route(sil_route *route, double end, sil_error *error) {
    const sil_path *const path = &route->path;
    if (path->count == 0) {
        return true;
    }
    route->first_update = fmax(0, floor(path->points[0].t / route->interval) - 1);
    const double last = ceil(fmin(end, path->points[path->count - 1].t) / route->interval);
    const double count = fmax(last - route->first_update, 0) + 2;
    if (count > MOST_UPDATES) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the path lasts %g s; emission by distance can follow %.0f s",
                           count * route->interval, MOST_UPDATES * route->interval);
    }
    route->distances = calloc((size_t)count, sizeof *route->distances);
    if (route->distances == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the path");
    }
    route->distance_count = (size_t)count;
    for (size_t i = 1; i < route->distance_count; i++) {
        route->distances[i] =
            route->distances[i - 1] +
            distance_between(route, update_time(route, i - 1), update_time(route, i));
    }
    return true;
}

void sil_free_route(sil_route *route) {
    free(route->path.points);
    free(route->distances);
    *route = (sil_route){0};
}

double sil_mean_route_speed(const sil_route *route) {
    const double step = route->period / SPEED_SAMPLES;
    double length = 0;
    for (int i = 0; i < SPEED_SAMPLES; i++) {
        length += distance_between(route, i * step, (i + 1) * step);
    }
    return length / route->period;
}

sil_emitter_state sil_route_at(const sil_route *route, double time) {
    if (route->period > 0) {
        const double laps = floor((time + TOLERANCE * route->interval) / route->period);
        const double within = fmax(0, time - laps * route->period);
        sil_emitter_state state = sil_path_at(&route->path, within);
        state.teleported = within < route->interval / 2 && route->jumps;
        return state;
    }
    sil_emitter_state state = sil_path_at(&route->path, time);
    if (route->distance_count > 0) {
        const double update = floor(time / route->interval + TOLERANCE) - route->first_update;
        const size_t index = (size_t)fmax(0, fmin(update, (double)route->distance_count - 1));
        state.distance =
            route->distances[index] + distance_between(route, update_time(route, index), time);
    }
    return state;
}

static void locate(double now, sil_emitter_state *state, void *user) {
    *state = sil_route_at(user, now);
}

sil_emitter_path sil_route_as_path(sil_route *route) {
    return (sil_emitter_path){.locate = locate, .user = route, .interval = route->interval};
}
