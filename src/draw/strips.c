#include "draw/strips.h"

// A cut across a strip, which the quads on both sides of it share.
typedef struct rib {
    sil_vec2 top, bottom;
    sil_vec2 top_uv, bottom_uv;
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

static rib rib_across(sil_view view, sil_vec2 centre, sil_vec2 side) {
    return (rib){
        .top = sil_world_to_view(view, (sil_vec2){centre.x + side.x, centre.y + side.y}),
        .bottom = sil_world_to_view(view, (sil_vec2){centre.x - side.x, centre.y - side.y}),
    };
}

static void add_quad(const rib *ahead, const rib *behind, sil_quads *quads) {
    const rib *const ribs[4] = {behind, ahead, ahead, behind};
    for (int corner = 0; corner < 4; corner++) {
        const int vertex = 4 * quads->count + corner;
        quads->positions[vertex] = corner < 2 ? ribs[corner]->top : ribs[corner]->bottom;
        quads->frame_uvs[vertex] = corner < 2 ? ribs[corner]->top_uv : ribs[corner]->bottom_uv;
        quads->colors[vertex] = ribs[corner]->color;
    }
    quads->count++;
}

typedef struct ribbon_path {
    const sil_desc *desc;
    const sil_block *particles;
    int particle;
    const float *x, *y; // From head to tail.
    sil_view view;
    float widen;
} ribbon_path;

// It lies across the particle's direction between the point's two neighbours.
static rib ribbon_rib(const ribbon_path *of, int point) {
    const sil_ribbon *const ribbon = &of->desc->ribbon;
    const sil_flipbook *const flipbook = &of->desc->flipbook;
    const sil_samples *const head = &of->particles->samples;
    const int i = of->particle;
    const float back = (float)point / (float)ribbon->segments;
    const int ahead = point > 0 ? point - 1 : point;
    const int behind = point < (int)ribbon->segments ? point + 1 : point;
    const sil_vec2 side = left_of(
        (double)of->x[ahead] - (double)of->x[behind], (double)of->y[ahead] - (double)of->y[behind],
        head->height[i] / 2 * (1 + (ribbon->tail_width - 1) * back) * of->widen);
    const uint32_t column = of->particles->frame[i] % flipbook->columns;
    const uint32_t row = of->particles->frame[i] / flipbook->columns % flipbook->rows;
    const float u = ((float)column + (1 - back)) / (float)flipbook->columns;
    rib made = rib_across(of->view, (sil_vec2){of->x[point], of->y[point]}, side);
    made.top_uv = (sil_vec2){u, (float)row / (float)flipbook->rows};
    made.bottom_uv = (sil_vec2){u, (float)(row + 1) / (float)flipbook->rows};
    made.color = faded(color_of(head, i), 1 + (ribbon->tail_alpha - 1) * back, of->desc->blend);
    return made;
}

void sil_make_ribbons(const sil_desc *desc, const sil_drawing_extras *extras, sil_view view,
                      float widen, sil_quads *quads) {
    const sil_ribbon_points *const points = &extras->ribbons;
    quads->count = 0;
    for (int i = 0; i < quads->particles.count; i++) {
        const int first = i * (quads->segments + 1);
        const ribbon_path of = {
            desc, &quads->particles, i, points->x + first, points->y + first, view, widen};
        rib ahead = ribbon_rib(&of, 0);
        for (int point = 1; point <= quads->segments; point++) {
            const rib behind = ribbon_rib(&of, point);
            add_quad(&ahead, &behind, quads);
            ahead = behind;
        }
    }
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
    rib made = rib_across(view, (sil_vec2){points->x[i], points->y[i]},
                          left_of(way.x, way.y, points->height[i] / 2 * widen));
    const float u = fmaxf(1 - points->age[i] / quads->particles.lifetime[i], 0);
    made.top_uv = (sil_vec2){u, 0};
    made.bottom_uv = (sil_vec2){u, 1};
    made.color = faded(color_of(points, i), is_at_break ? 0 : part->amounts[i], quads->blend);
    return made;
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
        *tail = (rib){between(tail->top, next->top, share),
                      between(tail->bottom, next->bottom, share),
                      between(tail->top_uv, next->top_uv, share),
                      between(tail->bottom_uv, next->bottom_uv, share),
                      {byte_between(tail->color.r, next->color.r, share),
                       byte_between(tail->color.g, next->color.g, share),
                       byte_between(tail->color.b, next->color.b, share),
                       byte_between(tail->color.a, next->color.a, share)}};
    }
}

void sil_make_trail(const sil_drawing_extras *extras, sil_view view, float widen,
                    sil_quads *quads) {
    const sil_trail_part *const part = &extras->trail;
    quads->uvs = quads->frame_uvs;
    quads->count = 0;
    if (part->last <= part->first) {
        return;
    }
    quads->segments = part->last - part->first;
    quads->continues_tail = part->first > 0;
    quads->continues_head = part->last + 1 < part->points;
    rib ahead = trail_rib(part, quads, part->last, view, widen);
    for (int i = part->last - 1; i >= part->first; i--) {
        rib behind = trail_rib(part, quads, i, view, widen);
        if (i == 0 && !part->breaks_after[0]) {
            slide_tail(&quads->particles, &ahead, &behind);
        }
        add_quad(&ahead, &behind, quads);
        ahead = behind;
    }
}
