// Every collider as a list of straight edges, which is all that a sweep knows of it.
//
// The edges of a rectangle, a polygon or a tile map stop only what comes from outside. So a
// particle that is born inside ignores the collider until it has left.
#include <math.h>

#include "world/thing.h"

typedef struct edge_list {
    sil_collider_edge *edges; // NULL to count them only.
    size_t count;
    bool is_one_way;
} edge_list;

static sil_point point_of(sil_vec2 at) {
    return (sil_point){(double)at.x, (double)at.y};
}

static sil_collider_edge edge_between(sil_point from, sil_point to) {
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    const double length = sqrt(x * x + y * y);
    return (sil_collider_edge){.from = from,
                               .way = length > 0 ? (sil_point){x / length, y / length}
                                                 : (sil_point){1, 0},
                               .length = length};
}

static void append(edge_list *list, sil_collider_edge edge) {
    if (list->edges != NULL) {
        list->edges[list->count] = edge;
    }
    list->count++;
}

static void add_side(edge_list *list, sil_point from, sil_point to, bool caps_start,
                     bool caps_end) {
    if (!list->is_one_way || to.x > from.x) {
        sil_collider_edge edge = edge_between(from, to);
        edge.has_cap[0] = caps_start && !list->is_one_way;
        edge.has_cap[1] = caps_end && !list->is_one_way;
        append(list, edge);
    }
}

static void add_line(edge_list *list, sil_point from, sil_point to) {
    if (list->is_one_way) {
        add_side(list, from.x < to.x ? from : to, from.x < to.x ? to : from, false, false);
        return;
    }
    sil_collider_edge edge = edge_between(from, to);
    edge.is_two_sided = edge.has_cap[0] = edge.has_cap[1] = true;
    append(list, edge);
}

static void add_rect(edge_list *list, sil_point a, sil_point b) {
    const sil_point low = {fmin(a.x, b.x), fmin(a.y, b.y)};
    const sil_point high = {fmax(a.x, b.x), fmax(a.y, b.y)};
    if (low.x == high.x || low.y == high.y) {
        add_line(list, low, high);
        return;
    }
    const sil_point corners[] = {low, {low.x, high.y}, high, {high.x, low.y}, low};
    for (int i = 0; i < 4; i++) {
        add_side(list, corners[i], corners[i + 1], true, true);
    }
}

// Above 0 for a turn to the left at `b`.
static double turn_at(sil_point a, sil_point b, sil_point c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

// Walks the outline clockwise, so that the outside is on the left.
static void add_polygon(edge_list *list, const sil_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += turn_at(point_of(points[0]), point_of(points[i - 1]), point_of(points[i]));
    }
    for (size_t i = 0; i < count; i++) {
        sil_point at[4];
        for (size_t k = 0; k < 4; k++) {
            at[k] = point_of(points[(area > 0 ? i + 3 - k : i + k) % count]);
        }
        add_side(list, at[1], at[2], turn_at(at[0], at[1], at[2]) < 0,
                 turn_at(at[1], at[2], at[3]) < 0);
    }
}

typedef struct tile_map {
    const sil_thing *thing;
    int64_t border;
    int way_x, way_y; // Of the sides being found, whose outside is to the left.
} tile_map;

static bool is_solid(const tile_map *map, int64_t x, int64_t y) {
    const sil_thing *const thing = map->thing;
    return x >= 0 && y >= 0 && x < thing->columns && y < thing->rows &&
           thing->tiles[y * thing->columns + x] != 0;
}

static bool has_side(const tile_map *map, int64_t x, int64_t y) {
    return is_solid(map, x, y) && x >= map->border && y >= map->border &&
           x < map->thing->columns - map->border && y < map->thing->rows - map->border &&
           !is_solid(map, x - map->way_y, y + map->way_x);
}

// The corner of a tile where its side starts, if `end` is -1, or ends, if it is 1.
static sil_point corner_of(const tile_map *map, int64_t x, int64_t y, int end) {
    const double size = (double)map->thing->tile_size;
    const sil_point origin = point_of(map->thing->position);
    return (sil_point){origin.x + size * ((double)x + (1 + end * map->way_x - map->way_y) / 2.0),
                       origin.y + size * ((double)y + (1 + end * map->way_y + map->way_x) / 2.0)};
}

// Neighbouring tiles share one edge, so that a particle slides over them without catching.
static void add_tile_sides(edge_list *list, const tile_map *map) {
    const int way_x = map->way_x;
    const int way_y = map->way_y;
    for (int64_t y = 0; y < map->thing->rows; y++) {
        for (int64_t x = 0; x < map->thing->columns; x++) {
            if (!has_side(map, x, y) || has_side(map, x - way_x, y - way_y)) {
                continue;
            }
            int64_t last_x = x;
            int64_t last_y = y;
            while (has_side(map, last_x + way_x, last_y + way_y)) {
                last_x += way_x;
                last_y += way_y;
            }
            add_side(list, corner_of(map, x, y, -1), corner_of(map, last_x, last_y, 1),
                     !is_solid(map, x - way_x, y - way_y),
                     !is_solid(map, last_x + way_x, last_y + way_y));
        }
    }
}

size_t sil_find_edges(const sil_thing *thing, bool has_border, sil_collider_edge *edges) {
    static const int ways[4][2] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    edge_list list = {edges, 0, thing->one_way};
    switch (thing->type) {
    case SIL_THING_RECT:
        add_rect(&list, point_of(thing->from), point_of(thing->to));
        break;
    case SIL_THING_DISC:
        add_line(&list, point_of(thing->position), point_of(thing->position));
        break;
    case SIL_THING_LINE:
        add_line(&list, point_of(thing->from), point_of(thing->to));
        break;
    case SIL_THING_POLYGON:
        add_polygon(&list, thing->points, thing->point_count);
        break;
    case SIL_THING_TILES:
        for (int i = 0; i < 4; i++) {
            add_tile_sides(&list, &(tile_map){thing, has_border, ways[i][0], ways[i][1]});
        }
        break;
    case SIL_THING_UNIFORM:
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
    case SIL_THING_WIND:
    case SIL_THING_TARGET:
        break;
    }
    return list.count;
}
