#include "draw/stamp.h"

#include <math.h>

// Quads beyond these limits, in pixels, are not drawn; within them no product leaves a float.
static const float shortest_side = 1e-6F;
static const float longest_side = 1e15F;
// A quad sheared flatter than this covers next to nothing.
static const float least_thickness = 1.0F / 128;

static float lesser(float a, float b) {
    return a < b ? a : b;
}

// The side from one corner to another. One that is shorter than a pixel would fall between pixel
// centres, so it is stretched to a pixel and the quad fades to match.
typedef struct side {
    sil_vec2 half;
    float length, fade;
} side;

SIL_INLINE side side_between(sil_vec2 from, sil_vec2 to) {
    const sil_vec2 whole = {to.x - from.x, to.y - from.y};
    const float length = sqrtf(whole.x * whole.x + whole.y * whole.y);
    if (length >= 1 && length <= longest_side) {
        return (side){{whole.x / 2, whole.y / 2}, length, 1};
    }
    if (length >= shortest_side && length < 1) {
        return (side){{whole.x / (2 * length), whole.y / (2 * length)}, 1, length};
    }
    return (side){.length = 1};
}

// How far the stamp shows from its centre along an axis on which its half sides are `a` and `b`.
static float extent(const sil_mip *mip, float a, float b) {
    if (mip->hard_edged) {
        return fabsf(a) + fabsf(b) + 0.71F; // The outline is half a pixel out on both axes.
    }
    return lesser(mip->reach.x * fabsf(a) + mip->reach.y * fabsf(b),
                  mip->radius * sqrtf(a * a + b * b));
}

static bool place(sil_stamp *stamp, sil_vec2 a, sil_vec2 b, const sil_brush *brush) {
    const sil_vec2 half = {extent(stamp->mip, a.x, b.x), extent(stamp->mip, a.y, b.y)};
    const sil_bounds bounds = {{stamp->centre.x - half.x, stamp->centre.y - half.y},
                               {stamp->centre.x + half.x, stamp->centre.y + half.y}};
    stamp->box = sil_box_within(bounds, brush->picture);
    const sil_box box = stamp->box;
    const sil_box clip = brush->clip;
    stamp->clipped = box.left < clip.left || box.top < clip.top || box.right > clip.right ||
                     box.bottom > clip.bottom;
    if (stamp->clipped) {
        stamp->box = sil_box_within(bounds, clip);
    }
    return !sil_box_is_empty(stamp->box);
}

static bool make_stamp(const sil_quads *quads, size_t index, const sil_brush *brush,
                       sil_stamp *stamp) {
    const sil_vec2 *corners = &quads->positions[4 * index];
    const side top = side_between(corners[0], corners[1]);
    const side left = side_between(corners[0], corners[3]);
    const sil_vec2 a = top.half;
    const sil_vec2 b = left.half;
    const float cross = a.x * b.y - a.y * b.x;
    const float width = 4 * fabsf(cross) / left.length;
    const float height = 4 * fabsf(cross) / top.length;
    const sil_samples *samples = &quads->particles.samples;
    const float alpha = sil_confine(samples->a[index], 0, 1) * top.fade * left.fade;
    if (alpha < 1e-9F || lesser(width, height) < least_thickness) {
        return false;
    }
    const float inverse = 1 / cross;
    stamp->centre =
        (sil_vec2){(corners[1].x + corners[3].x) / 2, (corners[1].y + corners[3].y) / 2};
    stamp->across = (sil_vec2){b.y * inverse, -b.x * inverse};
    stamp->down = (sil_vec2){-a.y * inverse, a.x * inverse};
    stamp->color = (sil_color){sil_confine(samples->r[index], SIL_DARKEST, 1),
                               sil_confine(samples->g[index], SIL_DARKEST, 1),
                               sil_confine(samples->b[index], SIL_DARKEST, 1), alpha};
    stamp->mip = sil_choose_mip(brush->texture, width, height);
    stamp->additive = quads->blend == SIL_BLEND_ADDITIVE;
    return place(stamp, a, b, brush);
}

int sil_make_stamps(const sil_quads *quads, const sil_brush *brush, sil_stamp *stamps) {
    int made = 0;
    for (int i = 0; i < quads->count; i++) {
        made += make_stamp(quads, (size_t)i, brush, &stamps[made]);
    }
    return made;
}
