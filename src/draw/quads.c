#include "sillage/quads.h"

#include "draw/quads_kernel.h"
#include "particles/state.h"

// clang-format off
#define WHOLE_SPRITE {0, 0}, {1, 0}, {1, 1}, {0, 1}
// clang-format on
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

static const sil_vec2 whole_sprite_uvs[] = {FOUR(FOUR(FOUR(WHOLE_SPRITE, WHOLE_SPRITE)))};
_Static_assert(sizeof whole_sprite_uvs == sizeof((sil_quads *)NULL)->positions, "one a vertex");

static bool ever_turns(const sil_plan *plan) {
    return plan->faces_direction || plan->rotation.start != 0 || plan->rotation.slope != 0 ||
           plan->spin.start != 0 || plan->spin.slope != 0;
}

int sil_build_quads(const sil_system *system, int index, float alpha, sil_view view,
                    sil_quads *quads) {
    quads->count = sil_sample_for_drawing(system, index, alpha, &quads->particles);
    quads->uvs = whole_sprite_uvs;
    quads->sprite = system->desc.sprite;
    quads->blend = system->desc.blend;
    sil_quad_for(system->simd)->make_vertices(view, ever_turns(&system->plan), quads);
    return quads->count;
}

void sil_fill_quad_indices(uint32_t *indices, size_t quad_count) {
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < 6 * quad_count; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    }
}
