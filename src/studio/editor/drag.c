#include "studio/editor/drag.h"

#include <math.h>

static int64_t tick_at(double time) {
    return (int64_t)floor(time * SIL_TICKS_PER_SECOND + 1e-6);
}

static double distance_between(const sil_path_point *point, double x, double y) {
    return sqrt((x - point->x) * (x - point->x) + (y - point->y) * (y - point->y));
}

// Points are floats, as the system will see them, so that both add up the same distance.
static void append(sil_drag *route, float x, float y) {
    const size_t index = route->count++;
    route->points[index] =
        (sil_path_point){.t = (double)(route->first_tick + (int64_t)index) / SIL_TICKS_PER_SECOND,
                         .x = (double)x,
                         .y = (double)y,
                         .scale = 1,
                         .amount = 1};
    route->distances[index] =
        index == 0 ? 0
                   : route->distances[index - 1] +
                         distance_between(&route->points[index - 1], (double)x, (double)y);
}

bool sil_extend_drag(sil_drag *route, double time, sil_vec2 position) {
    if (route->count == 0) {
        route->first_tick = tick_at(time);
        append(route, position.x, position.y);
    }
    int64_t missing = tick_at(time) - route->first_tick + 1 - (int64_t)route->count;
    for (; missing > 0 && route->count < SIL_MAX_DRAG_TICKS; missing--) {
        const sil_path_point *const last = &route->points[route->count - 1];
        append(route, (float)(last->x + ((double)position.x - last->x) / (double)missing),
               (float)(last->y + ((double)position.y - last->y) / (double)missing));
    }
    return route->count < SIL_MAX_DRAG_TICKS;
}

void sil_lay_figure_of_eight(sil_drag *route, double seconds) {
    route->count = 0;
    for (int64_t tick = 0; tick <= tick_at(seconds); tick++) {
        const double time = (double)tick / SIL_TICKS_PER_SECOND;
        const double angle = 2 * acos(-1.0) * time / seconds;
        sil_extend_drag(route, time,
                        (sil_vec2){(float)(6 * sin(angle)), (float)(2.5 * sin(2 * angle))});
    }
}

sil_path sil_drag_as_path(sil_drag *route) {
    return (sil_path){.points = route->points, .count = route->count};
}

static void locate(double now, sil_emitter_state *state, void *user) {
    const sil_drag *const route = user;
    const int64_t passed = tick_at(now) - route->first_tick;
    if (route->count == 0) {
        return;
    }
    const bool is_between = passed >= 0 && (size_t)passed + 1 < route->count;
    const size_t index = is_between ? (size_t)passed : passed < 0 ? 0 : route->count - 1;
    const sil_path_point *const from = &route->points[index];
    const sil_path_point *const to = from + is_between;
    const double share = fmax(0, (now - from->t) * SIL_TICKS_PER_SECOND);
    state->position = (sil_vec2){(float)(from->x + (to->x - from->x) * share),
                                 (float)(from->y + (to->y - from->y) * share)};
    state->distance = route->distances[index] +
                      distance_between(from, (double)state->position.x, (double)state->position.y);
}

sil_emitter_path sil_drag_for_seeking(sil_drag *route) {
    return (sil_emitter_path){
        .locate = locate, .user = route, .interval = 1.0 / SIL_TICKS_PER_SECOND};
}
