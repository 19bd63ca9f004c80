// The checks of a thing that go beyond the limits in its table.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "world/thing.h"

static const char *const kind_keys[SIL_KIND_COUNT] = {"colliders", "forces", "wind", "targets"};

static bool check_point(const char *list, size_t index, sil_vec2 point, sil_error *error) {
    const float limit = (float)SIL_MAX_WORLD_NUMBER;
    return (fabsf(point.x) <= limit && fabsf(point.y) <= limit) ||
           SIL_FAIL_KEY(error, list, "has [%s, %s] in row %d; each number must be from -1e6 to 1e6",
                        sil_float_text(point.x).text, sil_float_text(point.y).text, (int)index);
}

static bool check_path(const sil_thing *thing, sil_error *error) {
    const char *const key = thing->type == SIL_THING_WIND ? "keys" : "path";
    if (!sil_check_list(key, thing->path, thing->path_count, SIL_MAX_PATH_KEYS, error)) {
        return false;
    }
    for (size_t i = 0; i < thing->path_count; i++) {
        const double seconds = thing->path[i].seconds;
        if (!(fabs(seconds) <= 1e10)) {
            return SIL_FAIL_KEY(error, key, "has time %s in row %d; it must be from -1e10 to 1e10",
                                sil_double_text(seconds).text, (int)i);
        }
        if (i > 0 && !(seconds > thing->path[i - 1].seconds)) {
            return SIL_FAIL_KEY(error, key, "has time %s in row %d, after %s; the times must rise",
                                sil_double_text(seconds).text, (int)i,
                                sil_double_text(thing->path[i - 1].seconds).text);
        }
        if (!check_point(key, i, thing->path[i].offset, error)) {
            return false;
        }
    }
    return true;
}

// Above 0 if `c` is to the left of the line from `a` to `b`, and below 0 to its right.
static int side_of(sil_vec2 a, sil_vec2 b, sil_vec2 c) {
    const double left = ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y);
    const double right = ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
    return (left > right) - (left < right);
}

static bool spans_overlap(float a, float b, float c, float d) {
    return fmaxf(a, b) >= fminf(c, d) && fmaxf(c, d) >= fminf(a, b);
}

static bool sides_meet(sil_vec2 a, sil_vec2 b, sil_vec2 c, sil_vec2 d) {
    return side_of(a, b, c) * side_of(a, b, d) <= 0 && side_of(c, d, a) * side_of(c, d, b) <= 0 &&
           spans_overlap(a.x, b.x, c.x, d.x) && spans_overlap(a.y, b.y, c.y, d.y);
}

static bool turns_back(sil_vec2 a, sil_vec2 b, sil_vec2 c) {
    return side_of(a, b, c) == 0 &&
           ((double)b.x - (double)a.x) * ((double)c.x - (double)b.x) +
                   ((double)b.y - (double)a.y) * ((double)c.y - (double)b.y) <
               0;
}

static bool check_outline(const sil_vec2 *points, int count, sil_error *error) {
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        if (points[i].x == points[next].x && points[i].y == points[next].y) {
            return SIL_FAIL_KEY(error, "polygon",
                                "has the same point in rows %d and %d; give each corner once", i,
                                next);
        }
    }
    for (int i = 0; i < count; i++) {
        const sil_vec2 from = points[i];
        const sil_vec2 to = points[(i + 1) % count];
        if (turns_back(from, to, points[(i + 2) % count])) {
            return SIL_FAIL_KEY(error, "polygon",
                                "crosses itself: it turns straight back at row %d",
                                (i + 1) % count);
        }
        for (int other = i + 2; other < count - (i == 0); other++) {
            if (sides_meet(from, to, points[other], points[(other + 1) % count])) {
                return SIL_FAIL_KEY(error, "polygon",
                                    "crosses itself: the sides that start at rows %d and %d meet",
                                    i, other);
            }
        }
    }
    return true;
}

static bool check_polygon(const sil_thing *thing, sil_error *error) {
    if (!sil_check_list("polygon", thing->points, thing->point_count, SIL_MAX_POLYGON_POINTS,
                        error)) {
        return false;
    }
    if (thing->point_count < 3) {
        return SIL_FAIL_KEY(error, "polygon", "has %d points; it must have at least 3",
                            (int)thing->point_count);
    }
    for (size_t i = 0; i < thing->point_count; i++) {
        if (!check_point("polygon", i, thing->points[i], error)) {
            return false;
        }
    }
    return check_outline(thing->points, (int)thing->point_count, error);
}

static bool check_tiles(const sil_thing *thing, sil_error *error) {
    const uint64_t count = (uint64_t)thing->columns * thing->rows;
    if (count == 0 || count > SIL_MAX_TILES) {
        sil_set_error_as(error, count == 0 ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                         "tiles has %" PRIu64 " entries; it must have from 1 to %d", count,
                         SIL_MAX_TILES);
        return sil_blame_field(error, "tiles");
    }
    return sil_check_list("tiles", thing->tiles, (size_t)count, SIL_MAX_TILES, error) &&
           sil_check_number("tile_size", (double)thing->tile_size, 1e-6,
                            2 * SIL_MAX_WORLD_NUMBER / fmax(thing->columns, thing->rows), error);
}

static bool check_shape(const sil_thing *thing, sil_error *error) {
    switch (thing->type) {
    case SIL_THING_DISC:
        return !thing->one_way || SIL_FAIL_KEY(error, "one_way", "is true; a disc has no sides");
    case SIL_THING_LINE:
        return !thing->one_way || thing->from.x != thing->to.x ||
               SIL_FAIL_KEY(error, "one_way", "is true; an upright line has no side that faces up");
    case SIL_THING_POLYGON:
        return check_polygon(thing, error);
    case SIL_THING_TILES:
        return check_tiles(thing, error);
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return thing->radius >= 1e-6F ||
               SIL_FAIL_KEY(error, "radius", "is %s; a force's must be at least 1e-6",
                            sil_float_text(thing->radius).text);
    case SIL_THING_TARGET:
        return thing->name[0] != '\0' ||
               SIL_FAIL_KEY(error, "name", "is empty; a target needs one");
    case SIL_THING_RECT:
    case SIL_THING_UNIFORM:
    case SIL_THING_WIND:
        break;
    }
    return true;
}

// Names go into messages, which are one line each.
static bool check_name(const char *name, sil_error *error) {
    size_t length = 0;
    while (length + 1 < SIL_THING_NAME_CAPACITY && (unsigned char)name[length] >= ' ') {
        length++;
    }
    return name[length] == '\0' ||
           SIL_FAIL_KEY(error, "name",
                        "is too long or holds a control character; it must be at most %d bytes",
                        SIL_THING_NAME_CAPACITY - 1);
}

static bool check_times(const sil_thing *thing, sil_error *error) {
    const double period = thing->repeat_seconds;
    if (thing->end_seconds <= thing->start_seconds) {
        return SIL_FAIL_KEY(error, "end_seconds", "is %s; it must be after start_seconds, %s",
                            sil_double_text(thing->end_seconds).text,
                            sil_double_text(thing->start_seconds).text);
    }
    return period == 0 || (period >= 1e-3 && period > thing->start_seconds) ||
           SIL_FAIL_KEY(error, "repeat_seconds",
                        "is %s; it must be 0, or at least 0.001 and above start_seconds",
                        sil_double_text(period).text);
}

bool sil_validate_thing(const sil_thing *thing, sil_error *error) {
    return sil_check_settings(&sil_thing_table, thing, error) && check_name(thing->name, error) &&
           check_times(thing, error) && check_path(thing, error) && check_shape(thing, error);
}

bool sil_count_thing(sil_thing_counts *counts, sil_thing_type type, size_t edges,
                     sil_error *error) {
    static const size_t limits[SIL_KIND_COUNT] = {SIL_MAX_COLLIDERS, SIL_MAX_FORCES, SIL_MAX_WINDS,
                                                  SIL_MAX_TARGETS};
    const sil_thing_kind kind = sil_kind_of(type);
    counts->edges += edges;
    if (!sil_check_list(kind_keys[kind], counts, ++counts->of_kind[kind], limits[kind], error)) {
        return false;
    }
    if (counts->edges > SIL_MAX_COLLIDER_EDGES) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                         "colliders would have %" PRIu64 " sides in all; at most %d are allowed",
                         (uint64_t)counts->edges, SIL_MAX_COLLIDER_EDGES);
        return sil_blame_field(error, "colliders");
    }
    return true;
}

static bool check_target_name(const sil_thing *things, size_t index, sil_error *error) {
    for (size_t i = 0; things[index].type == SIL_THING_TARGET && i < index; i++) {
        if (things[i].type == SIL_THING_TARGET && strcmp(things[i].name, things[index].name) == 0) {
            return SIL_FAIL_KEY(error, "name", "\"%s\" is already that of another target",
                                things[index].name);
        }
    }
    return true;
}

bool sil_check_things(const sil_thing *things, size_t count, sil_error *error) {
    if (!sil_check_list("world", things, count, SIZE_MAX, error)) {
        return false;
    }
    sil_thing_counts counts = {{0}, 0};
    for (size_t i = 0; i < count; i++) {
        const sil_thing_kind kind = sil_kind_of(things[i].type);
        if (!sil_validate_thing(&things[i], error) || !check_target_name(things, i, error)) {
            if (kind == SIL_KIND_WIND) {
                return SIL_FAIL_UNDER(error, "world.wind.");
            }
            sil_prefix_key(error, "world.%s[%d].", kind_keys[kind], (int)counts.of_kind[kind]);
            const char *const name = things[i].name;
            return name[0] != '\0' && check_name(name, NULL) &&
                   SIL_FAIL_IN(error, "\"%s\": ", name);
        }
        if (!sil_count_thing(&counts, things[i].type, sil_find_edges(&things[i], false, NULL),
                             error)) {
            return SIL_FAIL_UNDER(error, "world.");
        }
    }
    return true;
}
