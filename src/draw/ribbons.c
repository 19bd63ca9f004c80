#include "draw/ribbons.h"

#include <math.h>

// A cut across the strip, which the quads on both sides of it share.
typedef struct rib {
    sil_vec2 top, bottom;
    sil_vec2 top_uv, bottom_uv;
    sil_rgba8 color;
} rib;

typedef struct strip {
    const sil_desc *desc;
    const sil_block *particles;
    int particle;
    const float *x, *y; // From head to tail.
    sil_view view;
} strip;

static uint8_t byte_of(float channel) {
    return (uint8_t)rintf(channel * 255);
}

// To the left of the way that the particle went, between the point's neighbours.
static sil_vec2 sideways(const strip *of, int point, float length) {
    const int ahead = point > 0 ? point - 1 : point;
    const int behind = point < (int)of->desc->ribbon.segments ? point + 1 : point;
    const double x = (double)of->x[ahead] - (double)of->x[behind];
    const double y = (double)of->y[ahead] - (double)of->y[behind];
    const double distance = sqrt(x * x + y * y);
    const double scale = distance > 0 ? (double)length / distance : 0;
    return (sil_vec2){sil_significant((float)(-y * scale)), sil_significant((float)(x * scale))};
}

static rib rib_at(const strip *of, int point) {
    const sil_ribbon *const ribbon = &of->desc->ribbon;
    const sil_flipbook *const flipbook = &of->desc->flipbook;
    const sil_samples *const head = &of->particles->samples;
    const int i = of->particle;
    const float back = (float)point / (float)ribbon->segments;
    const sil_vec2 side =
        sideways(of, point, head->height[i] / 2 * (1 + (ribbon->tail_width - 1) * back));
    const uint32_t column = of->particles->frame[i] % flipbook->columns;
    const uint32_t row = of->particles->frame[i] / flipbook->columns;
    const float u = ((float)column + (1 - back)) / (float)flipbook->columns;
    return (rib){
        sil_world_to_view(of->view, (sil_vec2){of->x[point] + side.x, of->y[point] + side.y}),
        sil_world_to_view(of->view, (sil_vec2){of->x[point] - side.x, of->y[point] - side.y}),
        {u, (float)row / (float)flipbook->rows},
        {u, (float)(row + 1) / (float)flipbook->rows},
        {byte_of(head->r[i]), byte_of(head->g[i]), byte_of(head->b[i]),
         byte_of(head->a[i] * (1 + (ribbon->tail_alpha - 1) * back))},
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

void sil_make_ribbons(const sil_desc *desc, const sil_trails *trails, sil_view view,
                      sil_quads *quads) {
    quads->segments = (int)desc->ribbon.segments;
    quads->uvs = quads->frame_uvs;
    quads->count = 0;
    for (int i = 0; i < quads->particles.count; i++) {
        const int first = i * (quads->segments + 1);
        const strip of = {desc, &quads->particles, i, trails->x + first, trails->y + first, view};
        rib ahead = rib_at(&of, 0);
        for (int point = 1; point <= quads->segments; point++) {
            const rib behind = rib_at(&of, point);
            add_quad(&ahead, &behind, quads);
            ahead = behind;
        }
    }
}
