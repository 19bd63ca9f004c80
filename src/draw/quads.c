#include "sillage/quads.h"

#include "draw/quads_kernel.h"
#include "draw/ribbons.h"
#include "particles/system/state.h"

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
    sil_trails trails;
    quads->count = sil_sample_for_drawing(system, index, alpha, &quads->particles, &trails);
    const sil_track *const track = sil_track_at(system, quads->particles.emitter);
    const sil_desc *const desc = &track->desc;
    quads->uvs = whole_sprite_uvs;
    quads->sprite = desc->sprite;
    quads->blend = desc->blend;
    quads->segments = 0;
    if (desc->ribbon.seconds > 0) {
        sil_make_ribbons(desc, &trails, view, quads);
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
