// Making segments from the quads of ribbons.
#include "draw/raster.h"

#include <math.h>

// In pixels. Within this limit no product of two lengths leaves a float.
static const float farthest = 1e15F;
// Anything shorter than these has lost its direction to rounding.
static const float shortest_rib = 1.0F / 64;
static const float shortest_segment = 1.0F / 256;
// Filtering and widening reach less than this beyond a segment's corners.
static const float fringe = 1.25F;

// One ribbon's ribs, head first. Ribs `first` to `last` are drawn.
typedef struct rib_list {
    sil_rib ribs[SIL_MAX_SEGMENTS + 1];
    float down[SIL_MAX_SEGMENTS + 1];
    float lengths[SIL_MAX_SEGMENTS]; // From each rib to the next.
    int first, last;
} rib_list;

static sil_vec2 difference(sil_vec2 a, sil_vec2 b) {
    return (sil_vec2){a.x - b.x, a.y - b.y};
}

static sil_vec2 scaled(sil_vec2 a, float factor) {
    return (sil_vec2){a.x * factor, a.y * factor};
}

static float dot(sil_vec2 a, sil_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static float length_of(sil_vec2 a) {
    return sqrtf(dot(a, a));
}

static bool is_in_reach(sil_vec2 point) {
    return fabsf(point.x) <= farthest && fabsf(point.y) <= farthest;
}

static float channel_of(uint8_t byte) {
    return byte > 0 ? (float)byte / UINT8_MAX : SIL_DARKEST;
}

// Leaves each normal as long as its rib. Fails if a corner is out of reach.
static bool read_ribs(const sil_quads *quads, int index, const sil_texture *texture, rib_list *to) {
    const uint32_t columns = texture->columns;
    const float column = columns > 1 ? (float)(quads->particles.frame[index] % columns) : 0;
    to->first = 0;
    to->last = quads->segments;
    for (int i = 0; i <= to->last; i++) {
        const int quad = 4 * (index * quads->segments + sil_max_int(i - 1, 0));
        const int vertex = quad + (i == 0 ? 1 : 0);
        const sil_vec2 top = quads->positions[vertex];
        const sil_vec2 bottom = quads->positions[quad + (i == 0 ? 2 : 3)];
        if (!is_in_reach(top) || !is_in_reach(bottom)) {
            return false;
        }
        const sil_rgba8 color = quads->colors[vertex];
        const sil_vec2 cut = difference(bottom, top);
        to->ribs[i] = (sil_rib){
            .centre = {(top.x + bottom.x) / 2, (top.y + bottom.y) / 2},
            .normal = cut,
            .half_width = length_of(cut) / 2,
            .u = sil_confine(quads->uvs[vertex].x * (float)columns - column, 0, 1),
            .color = {channel_of(color.r), channel_of(color.g), channel_of(color.b),
                      (float)color.a / UINT8_MAX},
        };
        if (i > 0) {
            to->lengths[i - 1] = length_of(difference(to->ribs[i].centre, to->ribs[i - 1].centre));
        }
    }
    return true;
}

// A resting particle has many ribs in one place.
static void trim_ends(rib_list *of) {
    while (of->first < of->last && of->lengths[of->first] < shortest_segment) {
        of->first++;
    }
    while (of->first < of->last && of->lengths[of->last - 1] < shortest_segment) {
        of->last--;
    }
}

// A rib too short to have a direction lies across the path. If the path has none either, it lies as
// the rib before it does.
static sil_vec2 direction_of(const rib_list *of, int i) {
    const sil_rib *rib = &of->ribs[i];
    if (2 * rib->half_width >= shortest_rib) {
        return scaled(rib->normal, 0.5F / rib->half_width);
    }
    const sil_vec2 path = difference(of->ribs[sil_max_int(i - 1, of->first)].centre,
                                     of->ribs[sil_min_int(i + 1, of->last)].centre);
    const float length = length_of(path);
    return i == of->first || length >= shortest_segment
               ? (sil_vec2){-path.y / length, path.x / length}
               : of->ribs[i - 1].normal;
}

// Where the particle turns back, the ribs do not cross over: the sprite is mirrored instead.
static void orient_ribs(rib_list *of) {
    for (int i = of->first; i <= of->last; i++) {
        const sil_vec2 direction = direction_of(of, i);
        of->down[i] = i > of->first && dot(direction, of->ribs[i - 1].normal) < 0 ? -1.0F : 1.0F;
        of->ribs[i].normal = scaled(direction, of->down[i]);
    }
}

// Coarser than for a quad, since a finer copy would alias along a long edge.
static int most_texels(float pixels) {
    return (int)sil_confine(pixels, 0, SIL_MAX_CANVAS_SIDE);
}

static void measure_ribs(rib_list *of, const sil_cell *cell, bool nearest) {
    sil_rib *ribs = of->ribs;
    for (int ahead = of->first, behind = of->last; ahead < of->last; ahead++, behind--) {
        ribs[ahead + 1].from_head = ribs[ahead].from_head + of->lengths[ahead];
        ribs[behind - 1].from_tail = ribs[behind].from_tail + of->lengths[behind - 1];
    }
    const float shown = sil_confine(fabsf(ribs[of->first].u - ribs[of->last].u), 1e-6F, 1);
    const int columns = most_texels(ribs[of->last].from_head / shown);
    for (int i = of->first; i <= of->last; i++) {
        ribs[i].mip = nearest ? cell->mips
                              : sil_choose_mip(cell, columns, most_texels(2 * ribs[i].half_width));
    }
}

// Moves an end half a pixel out, to take in the pixels that it partly covers.
static void extend(sil_rib *end, const sil_rib *inner, float length) {
    const float share = 0.5F / length;
    end->centre.x += (end->centre.x - inner->centre.x) * share;
    end->centre.y += (end->centre.y - inner->centre.y) * share;
    end->u += (end->u - inner->u) * share;
}

// Where the strip goes on in another block, its end is not smoothed, so that no seam shows.
static void extend_ends(rib_list *of, const sil_quads *quads) {
    const bool has_head = !quads->continues_head || of->first > 0;
    const bool has_tail = !quads->continues_tail || of->last < quads->segments;
    sil_rib *head = &of->ribs[of->first];
    sil_rib *tail = &of->ribs[of->last];
    const sil_rib before_tail = tail[-1];
    if (has_head) {
        extend(head, head + 1, of->lengths[of->first]);
        head->from_head = -0.5F;
        head->from_tail += 0.5F;
    }
    if (has_tail) {
        extend(tail, &before_tail, of->lengths[of->last - 1]);
        tail->from_tail = -0.5F;
        tail->from_head += 0.5F;
    }
    for (int i = of->first; !(has_head && has_tail) && i <= of->last; i++) {
        of->ribs[i].from_head += has_head ? 0.0F : 1.0F;
        of->ribs[i].from_tail += has_tail ? 0.0F : 1.0F;
    }
}

typedef struct extent {
    float low, high;
} extent;

// Along a unit vector, from the centre of rib 0.
static extent extent_along(const sil_rib ribs[2], sil_vec2 axis) {
    const float middle = dot(axis, difference(ribs[1].centre, ribs[0].centre));
    const float near = fabsf(dot(axis, ribs[0].normal)) * ribs[0].half_width + fringe;
    const float far = fabsf(dot(axis, ribs[1].normal)) * ribs[1].half_width + fringe;
    return (extent){middle - far < -near ? middle - far : -near,
                    middle + far > near ? middle + far : near};
}

static sil_band band_along(const sil_rib ribs[2], sil_vec2 way) {
    const float length = length_of(way);
    // An upright band would cut off no more than the box does.
    if (length < shortest_segment || fabsf(way.x) < 0.01F * length) {
        return (sil_band){0, -INFINITY, INFINITY};
    }
    const sil_vec2 axis = scaled((sil_vec2){-way.y, way.x}, (way.x < 0 ? -1.0F : 1.0F) / length);
    const extent across = extent_along(ribs, axis);
    return (sil_band){way.y / way.x, across.low / axis.y, across.high / axis.y};
}

static sil_pixel_box box_of(const sil_rib ribs[2], sil_pixel_box clip) {
    const sil_vec2 from = ribs[0].centre;
    const extent x = extent_along(ribs, (sil_vec2){1, 0});
    const extent y = extent_along(ribs, (sil_vec2){0, 1});
    return sil_box_within(
        (sil_bounds){{from.x + x.low, from.y + y.low}, {from.x + x.high, from.y + y.high}}, clip);
}

static uint32_t tiles_of(int first, int end, int tile_size) {
    return sil_tile_range((uint32_t)(first / tile_size), (uint32_t)((end - 1) / tile_size));
}

int sil_make_segments(const sil_quads *quads, const sil_stamp_source *source,
                      sil_segment_list list) {
    const sil_texture *texture = source->texture;
    sil_stamp stamp = sil_stamp_style(quads);
    int made = 0;
    for (int index = 0; index < quads->count / quads->segments; index++) {
        rib_list whole;
        if (!read_ribs(quads, index, texture, &whole)) {
            continue;
        }
        trim_ends(&whole);
        if (whole.first >= whole.last) {
            continue;
        }
        const uint32_t frame = texture->cell_count > 1 ? quads->particles.frame[index] : 0;
        orient_ribs(&whole);
        measure_ribs(&whole, sil_cell_of(texture, frame), stamp.nearest);
        if (!stamp.nearest) {
            extend_ends(&whole, quads);
        }
        for (int i = whole.first; i < whole.last; i++) {
            const sil_rib *ribs = &whole.ribs[i];
            const sil_pixel_box box = box_of(ribs, source->clip);
            if (sil_box_is_empty(box)) {
                continue;
            }
            list.segments[made] = (sil_segment){
                .ribs = {ribs[0], ribs[1]},
                .bands = {band_along(ribs, difference(ribs[1].centre, ribs[0].centre)),
                          band_along(ribs, ribs[0].normal)},
                .down = whole.down[ribs[0].half_width >= ribs[1].half_width ? i : i + 1],
            };
            stamp.box = box;
            list.stamps[made] = stamp;
            list.row_ranges[made] = tiles_of(box.top, box.bottom, SIL_TILE_HEIGHT);
            list.column_ranges[made] = tiles_of(box.left, box.right, SIL_TILE_WIDTH);
            made++;
        }
    }
    return made;
}
