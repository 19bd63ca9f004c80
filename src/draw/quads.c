// From particles to vertices: the style's colours, and then strips or plain quads.
#include "sillage/quads.h"

#include "core/wide.h"
#include "draw/block_quads.h"
#include "draw/quads_kernel.h"
#include "draw/recolor.h"
#include "draw/ribbons_kernel.h"
#include "draw/trail_strip.h"

// clang-format off
#define WHOLE_SPRITE {0, 0}, {1, 0}, {1, 1}, {0, 1}
// clang-format on
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

static const sil_vec2 whole_sprite_uvs[] = {FOUR(FOUR(FOUR(WHOLE_SPRITE, WHOLE_SPRITE)))};
_Static_assert(sizeof whole_sprite_uvs == sizeof((sil_quads *)NULL)->positions, "one a vertex");

sil_color sil_recolor(sil_color color, sil_color recolor) {
    const wide_rgb made = recolored((wide_rgb){color.r, color.g, color.b}, recolor);
    return (sil_color){made.r, made.g, made.b, color.a};
}

// A factor that is this small moves no colour, and its products could be subnormal.
static float visible(float factor) {
    return factor < 1e-6F ? 0 : factor;
}

SIL_INLINE void style_colors(const sil_system *system, const sil_track *track,
                             sil_block *particles) {
    const sil_quad_kernels *const kernels = sil_quad_for(system->simd);
    const sil_style *const style = &system->style;
    if (style->recolor.a > 0) {
        const sil_color to = style->recolor;
        kernels->recolor((sil_color){visible(to.r), visible(to.g), visible(to.b), visible(to.a)},
                         particles);
    }
    // A premultiplied colour glows whatever its alpha, so what fades it must dim the colour too.
    const bool glows = track->blocks.blend == SIL_BLEND_PREMULTIPLIED;
    if (glows && (track->plan.inverse_fade_in > 0 || track->plan.inverse_fade_out > 0)) {
        kernels->fade_light(track->plan.inverse_fade_in, track->plan.inverse_fade_out, particles);
    }
    const sil_color tint = style->tint;
    if (tint.r < 1 || tint.g < 1 || tint.b < 1 || tint.a < 1 || style->opacity < 1) {
        const float opacity = visible(tint.a) * visible(style->opacity);
        const float light = glows ? opacity : 1;
        kernels->tint((sil_color){visible(tint.r) * light, visible(tint.g) * light,
                                  visible(tint.b) * light, opacity},
                      particles);
    }
}

// The head of a trail is a point beyond the block's particles, and needs the style too.
SIL_INLINE void style_points(const sil_system *system, const sil_track *track, int points,
                             sil_block *particles) {
    const int count = particles->count;
    particles->count = points;
    style_colors(system, track, particles);
    particles->count = count;
}

SIL_INLINE int start_quads(const sil_sampling *sampling, int index, sil_drawing_extras *extras,
                           sil_quads *quads) {
    const sil_block_plan *const plan = &sampling->track->blocks;
    const int count = sil_sample_for_drawing(sampling, index, &quads->particles, extras);
    quads->uvs = whole_sprite_uvs;
    quads->sprite = sampling->track->desc.sprite;
    quads->blend = plan->blend;
    quads->filter = plan->filter;
    quads->segments = plan->segments;
    quads->count = quads->segments > 0 ? count * quads->segments : count;
    quads->continues_head = quads->continues_tail = false;
    if (count == 0) {
        return 0;
    }
    const sil_trail_part *const part = &extras->trail;
    style_points(sampling->system, sampling->track, plan->is_trail ? part->points : count,
                 &quads->particles);
    if (plan->is_trail) {
        quads->count = quads->segments = part->last > part->first ? part->last - part->first : 0;
        quads->continues_tail = quads->count > 0 && part->first > 0;
        quads->continues_head = quads->count > 0 && part->last + 1 < part->points;
    }
    return quads->count;
}

SIL_INLINE void make_vertices(const sil_sampling *sampling, const sil_drawing_extras *extras,
                              const sil_view *view, sil_quads *quads, const sil_vertices *to) {
    const sil_system *const system = sampling->system;
    const sil_desc *const desc = &sampling->track->desc;
    const sil_block_plan *const plan = &sampling->track->blocks;
    const sil_vec2 factors = sil_style_factors(&system->style);
    if (quads->segments == 0) {
        const sil_quad_kernels *const kernels = sil_quad_for(system->simd);
        const sil_placement placement = {view, factors, plan->pivot, plan->ever_turns};
        kernels->make_vertices(&placement, &quads->particles, to);
        if (plan->has_frames) {
            kernels->make_uvs(&desc->flipbook, &quads->particles, to->uvs);
            quads->uvs = to->uvs;
        }
        return;
    }
    const float widen = system->style.mirror_y ? -factors.x : factors.x;
    quads->uvs = to->uvs;
    if (plan->is_trail) {
        sil_make_trail(&extras->trail, *view, widen, quads, *to);
    } else {
        sil_ribbon_for(system->simd)
            ->make_ribbons(desc, &extras->ribbons, view, &quads->particles, widen, to);
    }
}

int sil_start_quads(const sil_sampling *sampling, int index, sil_drawing_extras *extras,
                    sil_quads *quads) {
    return start_quads(sampling, index, extras, quads);
}

void sil_make_vertices(const sil_sampling *sampling, const sil_drawing_extras *extras,
                       const sil_view *view, sil_quads *quads, const sil_vertices *to) {
    make_vertices(sampling, extras, view, quads, to);
}

int sil_build_quads(const sil_system *system, int index, float alpha, sil_view view,
                    sil_quads *quads) {
    sil_sampling sampling;
    sil_drawing_extras extras;
    const int own_index = sil_start_drawing_block(system, index, alpha, &sampling);
    if (start_quads(&sampling, own_index, &extras, quads) > 0) {
        const sil_vertices own = sil_vertices_of(quads);
        make_vertices(&sampling, &extras, &view, quads, &own);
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
