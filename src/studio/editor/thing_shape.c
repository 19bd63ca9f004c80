#include "studio/editor/thing_shape.h"

#include <math.h>

double sil_own_seconds(const sil_thing *thing, double seconds) {
    return thing->repeat_seconds > 0 ? fmod(seconds, thing->repeat_seconds) : seconds;
}

bool sil_is_present(const sil_thing *thing, double seconds) {
    const double own = sil_own_seconds(thing, seconds);
    return own >= thing->start_seconds && own < thing->end_seconds;
}

sil_vec2 sil_thing_offset(const sil_thing *thing, double seconds) {
    const double own = sil_own_seconds(thing, seconds);
    if (thing->path_count == 0) {
        return (sil_vec2){0, 0};
    }
    const sil_path_key *from = thing->path;
    const sil_path_key *const last = &thing->path[thing->path_count - 1];
    while (from < last && from[1].seconds <= own) {
        from++;
    }
    if (from == last || own <= from->seconds) {
        return from->offset;
    }
    const float share = (float)((own - from->seconds) / (from[1].seconds - from->seconds));
    return (sil_vec2){from->offset.x + (from[1].offset.x - from->offset.x) * share,
                      from->offset.y + (from[1].offset.y - from->offset.y) * share};
}

bool sil_has_place(const sil_thing *thing) {
    return thing->type == SIL_THING_UNIFORM
               ? thing->from.x != thing->to.x || thing->from.y != thing->to.y
               : thing->type != SIL_THING_WIND;
}

static sil_bounds box_around(sil_vec2 a, sil_vec2 b, float margin) {
    return (sil_bounds){{fminf(a.x, b.x) - margin, fminf(a.y, b.y) - margin},
                        {fmaxf(a.x, b.x) + margin, fmaxf(a.y, b.y) + margin}};
}

sil_bounds sil_thing_bounds(const sil_thing *thing) {
    const sil_vec2 at = thing->position;
    sil_bounds box = {at, at};
    switch (thing->type) {
    case SIL_THING_RECT:
    case SIL_THING_UNIFORM:
        return box_around(thing->from, thing->to, 0);
    case SIL_THING_LINE:
        return box_around(thing->from, thing->to, thing->radius);
    case SIL_THING_DISC:
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return box_around(at, at, thing->radius);
    case SIL_THING_TILES:
        box.max.x += thing->tile_size * (float)thing->columns;
        box.max.y += thing->tile_size * (float)thing->rows;
        break;
    case SIL_THING_POLYGON:
        for (size_t i = 0; i < thing->point_count; i++) {
            const sil_vec2 point = thing->points[i];
            box.min = i == 0 ? point : box_around(box.min, point, 0).min;
            box.max = i == 0 ? point : box_around(box.max, point, 0).max;
        }
        break;
    case SIL_THING_WIND:
    case SIL_THING_TARGET:
        break;
    }
    return box;
}

sil_vec2 sil_thing_centre(const sil_thing *thing) {
    const sil_bounds box = sil_thing_bounds(thing);
    return (sil_vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

static float distance_between(sil_vec2 a, sil_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static float distance_to_line(sil_vec2 from, sil_vec2 to, sil_vec2 point) {
    const sil_vec2 way = {to.x - from.x, to.y - from.y};
    const float along = ((point.x - from.x) * way.x + (point.y - from.y) * way.y) /
                        fmaxf(way.x * way.x + way.y * way.y, 1e-30F);
    const float share = fminf(fmaxf(along, 0), 1);
    return distance_between(point, (sil_vec2){from.x + way.x * share, from.y + way.y * share});
}

// Below 0 inside.
static float distance_to_box(sil_bounds box, sil_vec2 point) {
    return fmaxf(fmaxf(box.min.x - point.x, point.x - box.max.x),
                 fmaxf(box.min.y - point.y, point.y - box.max.y));
}

static float distance_to_polygon(const sil_thing *thing, sil_vec2 point) {
    float nearest = HUGE_VALF;
    bool is_inside = false;
    for (size_t i = 0; i < thing->point_count; i++) {
        const sil_vec2 from = thing->points[i];
        const sil_vec2 to = thing->points[(i + 1) % thing->point_count];
        nearest = fminf(nearest, distance_to_line(from, to, point));
        is_inside ^= (from.y > point.y) != (to.y > point.y) &&
                     point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
    }
    return is_inside ? 0 : nearest;
}

static bool is_on_tile(const sil_thing *thing, sil_vec2 point) {
    const double column = floor((double)((point.x - thing->position.x) / thing->tile_size));
    const double row = floor((double)((point.y - thing->position.y) / thing->tile_size));
    return column >= 0 && column < thing->columns && row >= 0 && row < thing->rows &&
           thing->tiles[(size_t)row * thing->columns + (size_t)column] != 0;
}

static float distance_to(const sil_thing *thing, sil_vec2 point) {
    const float to_centre = distance_between(sil_thing_centre(thing), point);
    switch (thing->type) {
    case SIL_THING_RECT:
        return distance_to_box(sil_thing_bounds(thing), point);
    case SIL_THING_DISC:
        return to_centre - thing->radius;
    case SIL_THING_LINE:
        return distance_to_line(thing->from, thing->to, point) - thing->radius;
    case SIL_THING_POLYGON:
        return distance_to_polygon(thing, point);
    case SIL_THING_TILES:
        return is_on_tile(thing, point) ? 0 : HUGE_VALF;
    case SIL_THING_UNIFORM:
        return fminf(to_centre / 2, fabsf(distance_to_box(sil_thing_bounds(thing), point)));
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return fminf(to_centre / 2, fabsf(to_centre - thing->radius));
    case SIL_THING_WIND:
    case SIL_THING_TARGET:
        break;
    }
    return to_centre / 2;
}

int sil_pick_thing(const sil_thing *things, size_t count, double seconds, sil_vec2 point,
                   float reach) {
    for (size_t i = count; i-- > 0;) {
        const sil_vec2 offset = sil_thing_offset(&things[i], seconds);
        if (sil_has_place(&things[i]) &&
            distance_to(&things[i], (sil_vec2){point.x - offset.x, point.y - offset.y}) <= reach) {
            return (int)i;
        }
    }
    return -1;
}

double sil_last_change(const sil_thing *things, size_t count) {
    const double never = sil_default_thing(SIL_THING_RECT).end_seconds;
    double last = 0;
    for (size_t i = 0; i < count; i++) {
        const sil_thing *const thing = &things[i];
        last = fmax(fmax(last, thing->repeat_seconds), thing->start_seconds);
        last = fmax(last, thing->end_seconds < never ? thing->end_seconds : 0);
        last = fmax(last, thing->path_count > 0 ? thing->path[thing->path_count - 1].seconds : 0);
    }
    return last;
}
