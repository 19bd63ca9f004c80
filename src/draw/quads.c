// From particles to vertices: views, ribbons, and plain quads by way of their kernel.
#include "sillage/quads.h"

#include "draw/quads_kernel.h"
#include "particles/sample/sample.h"

sil_view sil_default_view(void) {
    return (sil_view){.scale = {1, 1}};
}

sil_view sil_pixel_view(float pixels_per_unit) {
    return (sil_view){.scale = {pixels_per_unit, -pixels_per_unit}};
}

static sil_vec2 centre_of(sil_bounds bounds) {
    return (sil_vec2){(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
}

sil_view sil_fit_view(sil_bounds world, sil_bounds pixels) {
    const float scale = fminf((pixels.max.x - pixels.min.x) / (world.max.x - world.min.x),
                              (pixels.max.y - pixels.min.y) / (world.max.y - world.min.y));
    const sil_vec2 from = centre_of(world);
    const sil_vec2 to = centre_of(pixels);
    return (sil_view){{to.x - scale * from.x, to.y + scale * from.y}, {scale, -scale}};
}

sil_vec2 sil_world_to_view(sil_view view, sil_vec2 point) {
    return (sil_vec2){view.origin.x + view.scale.x * point.x,
                      view.origin.y + view.scale.y * point.y};
}

sil_vec2 sil_view_to_world(sil_view view, sil_vec2 point) {
    return (sil_vec2){(point.x - view.origin.x) / view.scale.x,
                      (point.y - view.origin.y) / view.scale.y};
}

// A cut across a ribbon, which the quads on both sides of it share.
typedef struct rib {
    sil_vec2 top, bottom;
    sil_vec2 top_uv, bottom_uv;
    sil_rgba8 color;
} rib;

typedef struct ribbon_path {
    const sil_desc *desc;
    const sil_block *particles;
    int particle;
    const float *x, *y; // From head to tail.
    sil_view view;
} ribbon_path;

static uint8_t byte_of(float channel) {
    return (uint8_t)rintf(channel * 255);
}

// A vector of that length, to the left of the particle's direction between the point's two
// neighbours.
static sil_vec2 sideways(const ribbon_path *of, int point, float length) {
    const int ahead = point > 0 ? point - 1 : point;
    const int behind = point < (int)of->desc->ribbon.segments ? point + 1 : point;
    const double x = (double)of->x[ahead] - (double)of->x[behind];
    const double y = (double)of->y[ahead] - (double)of->y[behind];
    const double distance = sqrt(x * x + y * y);
    const double scale = distance > 0 ? (double)length / distance : 0;
    return (sil_vec2){sil_significant((float)(-y * scale)), sil_significant((float)(x * scale))};
}

static rib rib_at(const ribbon_path *of, int point) {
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

// Fills the vertices, the count and the segments from `quads->particles` and their points.
static void make_ribbons(const sil_desc *desc, const sil_ribbon_points *points, sil_view view,
                         sil_quads *quads) {
    quads->segments = (int)desc->ribbon.segments;
    quads->uvs = quads->frame_uvs;
    quads->count = 0;
    for (int i = 0; i < quads->particles.count; i++) {
        const int first = i * (quads->segments + 1);
        const ribbon_path of = {desc, &quads->particles, i, points->x + first, points->y + first,
                                view};
        rib ahead = rib_at(&of, 0);
        for (int point = 1; point <= quads->segments; point++) {
            const rib behind = rib_at(&of, point);
            add_quad(&ahead, &behind, quads);
            ahead = behind;
        }
    }
}

// clang-format off
#define WHOLE_SPRITE {0, 0}, {1, 0}, {1, 1}, {0, 1}
// clang-format on
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

static const sil_vec2 whole_sprite_uvs[] = {FOUR(FOUR(FOUR(WHOLE_SPRITE, WHOLE_SPRITE)))};
_Static_assert(sizeof whole_sprite_uvs == sizeof((sil_quads *)NULL)->positions, "one a vertex");

static bool ever_turns(const sil_track *track) {
    const sil_plan *const plan = &track->plan;
    return plan->faces_direction || plan->rotation.start != 0 || plan->rotation.slope != 0 ||
           plan->spin.start != 0 || plan->spin.slope != 0 || track->desc.inherit.rotation ||
           track->desc.face_launch || track->desc.final_rotation.enabled ||
           track->desc.angular_acceleration_degrees != 0;
}

int sil_build_quads(const sil_system *system, int index, float alpha, sil_view view,
                    sil_quads *quads) {
    sil_ribbon_points points;
    quads->count = sil_sample_for_drawing(system, index, alpha, &quads->particles, &points);
    const sil_track *const track = sil_track_at(system, quads->particles.emitter);
    const sil_desc *const desc = &track->desc;
    quads->uvs = whole_sprite_uvs;
    quads->sprite = desc->sprite;
    quads->blend = desc->blend;
    quads->segments = 0;
    if (desc->ribbon.seconds > 0) {
        make_ribbons(desc, &points, view, quads);
        return quads->count;
    }
    const sil_quad_kernels *const kernels = sil_quad_for(system->simd);
    kernels->make_vertices(view, ever_turns(track), quads);
    if (desc->flipbook.columns * desc->flipbook.rows > 1) {
        kernels->make_uvs(&desc->flipbook, quads);
        quads->uvs = quads->frame_uvs;
    }
    return quads->count;
}

int sil_flipbook_cell_start(uint32_t index, uint32_t count, int texels) {
    return (int)((int64_t)index * texels / count);
}

void sil_fill_quad_indices(uint32_t *indices, size_t quad_count) {
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < 6 * quad_count; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    }
}
