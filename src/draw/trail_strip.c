#include "draw/trail_strip.h"

typedef struct rib {
    sil_rib ends;
    sil_rgba8 color;
} rib;

static uint8_t byte_of(float channel) {
    return (uint8_t)rintf(channel * 255);
}

// A premultiplied colour glows whatever its alpha, so all four channels must fade.
static sil_rgba8 faded(sil_color color, float share, sil_blend blend) {
    const float light = blend == SIL_BLEND_PREMULTIPLIED ? share : 1;
    return (sil_rgba8){byte_of(color.r * light), byte_of(color.g * light), byte_of(color.b * light),
                       byte_of(color.a * share)};
}

static sil_color color_of(const sil_samples *samples, int i) {
    return (sil_color){samples->r[i], samples->g[i], samples->b[i], samples->a[i]};
}

// A vector of that length, to the left of (x, y). None if that has no direction.
static sil_vec2 left_of(double x, double y, float length) {
    const double distance = sqrt(x * x + y * y);
    const double scale = distance > 0 ? (double)length / distance : 0;
    return (sil_vec2){sil_significant((float)(-y * scale)), sil_significant((float)(x * scale))};
}

typedef struct direction {
    double x, y;
} direction;

// Of length 1 from point `i` of a trail to the next newer one, or 0 where there is no such way.
static direction way_on(const sil_trail_part *part, const sil_samples *points, int i) {
    if (i < 0 || i + 1 >= part->points || part->breaks_after[i]) {
        return (direction){0, 0};
    }
    const double x = (double)points->x[i + 1] - (double)points->x[i];
    const double y = (double)points->y[i + 1] - (double)points->y[i];
    const double length = sqrt(x * x + y * y);
    return length > 0 ? (direction){x / length, y / length} : (direction){0, 0};
}

// It halves the angle between the two segments. Where the trail turns right back, the two
// directions cancel, and it lies across the newer one.
static rib trail_rib(const sil_trail_part *part, const sil_quads *quads, int i, sil_view view,
                     float widen) {
    const sil_samples *const points = &quads->particles.samples;
    const direction before = way_on(part, points, i - 1);
    const direction after = way_on(part, points, i);
    direction way = {before.x + after.x, before.y + after.y};
    way = way.x * way.x + way.y * way.y > 1e-4 ? way : after;
    const bool is_at_break = part->breaks_after[i] || (i > 0 && part->breaks_after[i - 1]);
    const sil_vec2 side = left_of(way.x, way.y, points->height[i] / 2 * widen);
    const float u = fmaxf(1 - points->age[i] / quads->particles.lifetime[i], 0);
    return (rib){{sil_world_to_view(view, (sil_vec2){points->x[i] + side.x, points->y[i] + side.y}),
                  sil_world_to_view(view, (sil_vec2){points->x[i] - side.x, points->y[i] - side.y}),
                  {u, 0},
                  {u, 1}},
                 faded(color_of(points, i), is_at_break ? 0 : part->amounts[i], quads->blend)};
}

static sil_vec2 between(sil_vec2 from, sil_vec2 to, float share) {
    return (sil_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static uint8_t byte_between(uint8_t from, uint8_t to, float share) {
    return (uint8_t)rintf((float)from + (float)(to - from) * share);
}

// The oldest rib slides towards its neighbour, and reaches it just as its particle dies. The tail
// then shortens smoothly instead of a segment at a time.
static void slide_tail(const sil_block *points, const rib *next, rib *tail) {
    const float left = points->lifetime[0] - points->samples.age[0];
    const float gap = points->samples.age[0] - points->samples.age[1];
    if (left < gap) {
        const float share = 1 - fmaxf(left, 0) / gap;
        *tail = (rib){{between(tail->ends.top, next->ends.top, share),
                       between(tail->ends.bottom, next->ends.bottom, share),
                       between(tail->ends.top_uv, next->ends.top_uv, share),
                       between(tail->ends.bottom_uv, next->ends.bottom_uv, share)},
                      {byte_between(tail->color.r, next->color.r, share),
                       byte_between(tail->color.g, next->color.g, share),
                       byte_between(tail->color.b, next->color.b, share),
                       byte_between(tail->color.a, next->color.a, share)}};
    }
}

void sil_make_trail(const sil_trail_part *part, sil_view view, float widen, const sil_quads *quads,
                    sil_vertices to) {
    rib ahead = trail_rib(part, quads, part->last, view, widen);
    for (int i = part->last - 1; i >= part->first; i--) {
        rib behind = trail_rib(part, quads, i, view, widen);
        if (i == 0 && !part->breaks_after[0]) {
            slide_tail(&quads->particles, &ahead, &behind);
        }
        sil_join_ribs(&ahead.ends, &ahead.color, &behind.ends, &behind.color,
                      (size_t)(part->last - 1 - i), to);
        ahead = behind;
    }
}
