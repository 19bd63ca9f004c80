// Each collider becomes an outline. The picture is painted in bands of rows, a task for each.
#include "draw/colliders.h"

#include <math.h>

#include "draw/coverage.h"
#include "world/state.h"

// How far the straight sides of a round outline may be from the circle, in pixels.
#define ROUND_ERROR 0.02

typedef struct shape {
    sil_placed_thing placed;
    sil_pixel_box box;
    sil_rgba8 color;
} shape;

// Draws outlines that are given in a thing's own coordinates.
typedef struct pen {
    sil_coverage *coverage;
    sil_point origin, scale, shear;
    bool is_upright, is_mirrored;
    double most_scale;   // Pixels for a unit, in the direction that has the most.
    double least_radius; // Of a line or a disc, so that one without thickness shows.
} pen;

static sil_point point_of(sil_vec2 point) {
    return (sil_point){(double)point.x, (double)point.y};
}

static sil_point pixel_of(const pen *ink, sil_point point) {
    const sil_point upright = {ink->origin.x + ink->scale.x * point.x,
                               ink->origin.y + ink->scale.y * point.y};
    return ink->is_upright ? upright
                           : (sil_point){upright.x + ink->shear.x * point.y,
                                         upright.y + ink->shear.y * point.x};
}

static double determinant_of(sil_point scale, sil_point shear) {
    return scale.x * scale.y - shear.x * shear.y;
}

// The inverse of `pixel_of`.
static sil_point point_at(const pen *ink, sil_point pixel) {
    const sil_point out = {pixel.x - ink->origin.x, pixel.y - ink->origin.y};
    const double determinant = determinant_of(ink->scale, ink->shear);
    return (sil_point){(ink->scale.y * out.x - ink->shear.x * out.y) / determinant,
                       (ink->scale.x * out.y - ink->shear.y * out.x) / determinant};
}

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

static pen pen_for(const sil_placed_thing *placed, sil_view view, const sil_target *target) {
    const sil_point scale = point_of(view.scale);
    const sil_point shear = point_of(view.shear);
    const double determinant = determinant_of(scale, shear);
    pen ink = {.origin = point_of(view.origin),
               .scale = scale,
               .shear = shear,
               .is_upright = sil_is_upright(view),
               .is_mirrored = determinant > 0,
               .most_scale = fmax(fabs(scale.x), fabs(scale.y))};
    double least_scale = fmin(fabs(scale.x), fabs(scale.y));
    if (!ink.is_upright) {
        // The matrix's singular values.
        ink.most_scale = (length_of(scale.x + scale.y, shear.x - shear.y) +
                          length_of(scale.x - scale.y, shear.x + shear.y)) /
                         2;
        least_scale = fabs(determinant) / ink.most_scale;
    }
    ink.origin = pixel_of(&ink, point_of(placed->offset));
    // It grows with the picture, so that supersampling does not thin it.
    ink.least_radius = fmax(0.5, sil_min_int(target->width, target->height) / 960.0) / least_scale;
    return ink;
}

// One side of an outline that goes counter-clockwise in the world.
static void draw_side(const pen *ink, sil_point from, sil_point to) {
    sil_add_side(ink->coverage, pixel_of(ink, ink->is_mirrored ? to : from),
                 pixel_of(ink, ink->is_mirrored ? from : to));
}

// Sides that are level in the picture enclose nothing, and are left out.
static void draw_rect(const pen *ink, sil_point min, sil_point max) {
    draw_side(ink, (sil_point){min.x, max.y}, min);
    draw_side(ink, (sil_point){max.x, min.y}, max);
    if (!ink->is_upright) {
        draw_side(ink, min, (sil_point){max.x, min.y});
        draw_side(ink, max, (sil_point){min.x, max.y});
    }
}

static void draw_capsule(const pen *ink, sil_point from, sil_point to, double thickness) {
    const double radius = fmax(thickness, ink->least_radius);
    const double pixels = radius * ink->most_scale;
    // Halving a right angle needs only square roots, which are the same on every platform.
    sil_point turn = {0, 1};
    int steps = 2;
    while (steps < 8 || (steps < 4096 && pixels * (1 - turn.x) / 4 > ROUND_ERROR)) {
        const double cosine = sqrt((1 + turn.x) / 2);
        turn = (sil_point){cosine, turn.y / (2 * cosine)};
        steps *= 2;
    }
    const sil_point way = {to.x - from.x, to.y - from.y};
    const double length = length_of(way.x, way.y);
    sil_point arm = length > 0 ? (sil_point){way.y / length * radius, -way.x / length * radius}
                               : (sil_point){radius, 0};
    const sil_point start = {from.x + arm.x, from.y + arm.y};
    sil_point last = start;
    for (int end = 0; end < 2; end++) {
        const sil_point centre = end == 0 ? to : from;
        for (int step = 0; step <= steps; step++) {
            if (step > 0) {
                arm = (sil_point){arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x};
            }
            const sil_point next = {centre.x + arm.x, centre.y + arm.y};
            draw_side(ink, last, next);
            last = next;
        }
    }
    draw_side(ink, last, start);
}

static void draw_polygon(const pen *ink, const sil_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const sil_point from = point_of(points[before]);
        const sil_point to = point_of(points[i]);
        area += (from.x - to.x) * (from.y + to.y);
    }
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        draw_side(ink, point_of(points[area > 0 ? before : i]),
                  point_of(points[area > 0 ? i : before]));
    }
}

typedef struct extent {
    sil_point min, max;
} extent;

static extent between(sil_point one, sil_point other) {
    return (extent){{fmin(one.x, other.x), fmin(one.y, other.y)},
                    {fmax(one.x, other.x), fmax(one.y, other.y)}};
}

static extent joined(extent one, extent other) {
    return (extent){between(one.min, other.min).min, between(one.max, other.max).max};
}

// What holds a rectangle once it is mapped by `pixel_of` or `point_at`.
static inline extent mapped(sil_point (*map)(const pen *, sil_point), const pen *ink, extent rect) {
    const extent diagonal = between(map(ink, rect.min), map(ink, rect.max));
    return ink->is_upright
               ? diagonal
               : joined(diagonal, between(map(ink, (sil_point){rect.min.x, rect.max.y}),
                                          map(ink, (sil_point){rect.max.x, rect.min.y})));
}

typedef struct tile_range {
    uint32_t first, end;
} tile_range;

// The tiles, `size` apart from `start` on, that meet the span from `low` to `high`.
static tile_range tiles_between(double low, double high, double start, double size,
                                uint32_t count) {
    return (tile_range){(uint32_t)fmin(fmax(floor((low - start) / size), 0), count),
                        (uint32_t)fmin(fmax(ceil((high - start) / size), 0), count)};
}

// Widens a range to the ends of the runs of tiles that it cuts. A slanted side that began elsewhere
// would be rounded differently, and the clip must change no pixel.
static tile_range whole_runs(tile_range range, const uint8_t *tiles, uint32_t count) {
    while (range.first > 0 && tiles[range.first - 1] != 0) {
        range.first--;
    }
    while (range.end < count && tiles[range.end] != 0) {
        range.end++;
    }
    return range;
}

static void draw_tiles(const pen *ink, const sil_thing *map) {
    const sil_pixel_box box = ink->coverage->box;
    const double size = (double)map->tile_size;
    const sil_point corner = point_of(map->position);
    const extent seen =
        mapped(point_at, ink, (extent){{box.left, box.top}, {box.right, box.bottom}});
    const tile_range across = tiles_between(seen.min.x, seen.max.x, corner.x, size, map->columns);
    const tile_range rows = tiles_between(seen.min.y, seen.max.y, corner.y, size, map->rows);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const uint8_t *const tiles = map->tiles + (size_t)row * map->columns;
        const tile_range columns =
            ink->is_upright ? across : whole_runs(across, tiles, map->columns);
        for (uint32_t column = columns.first; column < columns.end; column++) {
            const uint32_t first = column;
            while (column < columns.end && tiles[column] != 0) {
                column++;
            }
            if (column > first) {
                draw_rect(ink, (sil_point){corner.x + first * size, corner.y + row * size},
                          (sil_point){corner.x + column * size, corner.y + (row + 1) * size});
            }
        }
    }
}

// Of a collider, without its thickness.
static extent extent_of(const sil_thing *thing) {
    const sil_point position = point_of(thing->position);
    const double size = (double)thing->tile_size;
    if (thing->type == SIL_THING_DISC) {
        return (extent){position, position};
    }
    if (thing->type == SIL_THING_TILES) {
        return (extent){position,
                        {position.x + thing->columns * size, position.y + thing->rows * size}};
    }
    if (thing->type != SIL_THING_POLYGON) {
        return between(point_of(thing->from), point_of(thing->to));
    }
    extent all = {point_of(thing->points[0]), point_of(thing->points[0])};
    for (size_t i = 1; i < thing->point_count; i++) {
        const sil_point point = point_of(thing->points[i]);
        all = joined(all, (extent){point, point});
    }
    return all;
}

static void draw_collider(const pen *ink, const sil_thing *thing) {
    if (thing->type == SIL_THING_POLYGON) {
        draw_polygon(ink, thing->points, thing->point_count);
    } else if (thing->type == SIL_THING_TILES) {
        draw_tiles(ink, thing);
    } else if (thing->type == SIL_THING_DISC) {
        draw_capsule(ink, point_of(thing->position), point_of(thing->position),
                     sil_thickness_of(thing));
    } else if (thing->type == SIL_THING_RECT && thing->from.x != thing->to.x &&
               thing->from.y != thing->to.y) {
        const extent rect = extent_of(thing);
        draw_rect(ink, rect.min, rect.max);
    } else {
        draw_capsule(ink, point_of(thing->from), point_of(thing->to), sil_thickness_of(thing));
    }
}

static bool is_usable(sil_view view) {
    const double determinant = determinant_of(point_of(view.scale), point_of(view.shear));
    return isfinite(view.origin.x) && isfinite(view.origin.y) && isfinite(determinant) &&
           determinant != 0;
}

sil_pixel_box sil_collider_box(const sil_placed_thing *placed, sil_view view,
                               const sil_target *target) {
    const sil_thing *const thing = placed->thing;
    if (!sil_is_collider(thing->type) || sil_to_byte(thing->color.a) == 0 || !is_usable(view)) {
        return (sil_pixel_box){0};
    }
    const pen ink = pen_for(placed, view, target);
    const double reach = fmax(sil_thickness_of(thing), ink.least_radius);
    const extent own = extent_of(thing);
    const extent pixels = mapped(
        pixel_of, &ink,
        (extent){{own.min.x - reach, own.min.y - reach}, {own.max.x + reach, own.max.y + reach}});
    return (sil_pixel_box){(int16_t)fmin(fmax(floor(pixels.min.x), 0), target->width),
                           (int16_t)fmin(fmax(floor(pixels.min.y), 0), target->height),
                           (int16_t)fmin(fmax(ceil(pixels.max.x), 0), target->width),
                           (int16_t)fmin(fmax(ceil(pixels.max.y), 0), target->height)};
}

typedef struct paint_job {
    const sil_target *target;
    sil_view view;
    sil_pixel_box clip;
    const shape *shapes;
    size_t count;
    int64_t *cells; // A band for each worker.
} paint_job;

static size_t band_size(sil_pixel_box clip) {
    return SIL_BAND_ROWS * sil_coverage_stride(clip);
}

// Neighbours in the list that have one opaque colour are painted as one shape, without seams.
static void paint_band(int index, int worker, void *context) {
    const paint_job *const job = context;
    sil_coverage coverage = {.box = job->clip,
                             .cells = job->cells + (size_t)worker * band_size(job->clip)};
    coverage.box.top = (int16_t)(job->clip.top + index * SIL_BAND_ROWS);
    coverage.box.bottom = (int16_t)sil_min_int(coverage.box.top + SIL_BAND_ROWS, job->clip.bottom);
    bool has_sides = false;
    for (const shape *next = job->shapes, *end = next + job->count; next < end; next++) {
        if (next->box.top < coverage.box.bottom && next->box.bottom > coverage.box.top) {
            pen ink = pen_for(&next->placed, job->view, job->target);
            ink.coverage = &coverage;
            draw_collider(&ink, next->placed.thing);
            has_sides = true;
        }
        if (has_sides && (next + 1 == end || next->color.a < UINT8_MAX ||
                          memcmp(&next->color, &next[1].color, sizeof next->color) != 0)) {
            sil_paint_coverage(&coverage, job->target, next->color);
            has_sides = false;
        }
    }
}

bool sil_paint_colliders(sil_collider_painter *painter, const sil_host *host,
                         const sil_world *world, double seconds, sil_view view,
                         const sil_target *target, sil_pixel_box clip) {
    // Room for every thing that the world remembers, so that a first pass need not count them.
    shape *const shapes =
        sil_reserve(host, &painter->shapes, world->entry_count + 1, sizeof *shapes);
    if (shapes == NULL) {
        return false;
    }
    paint_job job = {target, view, clip, shapes, 0, NULL};
    sil_placed_thing placed;
    for (size_t cursor = 0; sil_world_next_thing(world, seconds, &cursor, &placed);) {
        const sil_color color = placed.thing->color;
        const sil_pixel_box box = sil_collider_box(&placed, view, target);
        // One that is outside the clip still parts its neighbours, so the clip changes no pixel.
        if (!sil_box_is_empty(box)) {
            shapes[job.count++] =
                (shape){placed,
                        sil_box_is_empty(sil_box_overlap(box, clip)) ? (sil_pixel_box){0} : box,
                        {sil_to_byte(color.r), sil_to_byte(color.g), sil_to_byte(color.b),
                         sil_to_byte(color.a)}};
        }
    }
    if (job.count == 0 || sil_box_is_empty(clip)) {
        return true;
    }
    const size_t cells = (size_t)sil_worker_count(host) * band_size(clip);
    const bool is_new = cells > painter->cells.count;
    job.cells = sil_reserve(host, &painter->cells, cells, sizeof *job.cells);
    if (job.cells == NULL) {
        return false;
    }
    if (is_new) {
        memset(job.cells, 0, cells * sizeof *job.cells);
    }
    sil_run_tasks(host, paint_band, sil_parts_for(clip.bottom - clip.top, SIL_BAND_ROWS), &job);
    return true;
}

void sil_release_collider_painter(sil_collider_painter *painter, const sil_host *host) {
    sil_release(host, painter->shapes.memory);
    sil_release(host, painter->cells.memory);
}
