#include "support/particles.h"

#include <math.h>

static void assert_quad(const sil_quads *quads, int quad, const particle *p, sil_view view) {
    const double radians = p->rotation * (3.14159265358979323846 / 180);
    const double across[] = {-0.5, 0.5, 0.5, -0.5};
    const double up[] = {0.5, 0.5, -0.5, -0.5};
    for (int corner = 0; corner < 4; corner++) {
        const int vertex = 4 * quad + corner;
        const double x = across[corner] * p->width;
        const double y = up[corner] * p->height;
        assert_near(quads->positions[vertex].x,
                    view.origin.x + view.scale.x * (p->x + x * cos(radians) - y * sin(radians)),
                    2e-3);
        assert_near(quads->positions[vertex].y,
                    view.origin.y + view.scale.y * (p->y + x * sin(radians) + y * cos(radians)),
                    2e-3);
        assert_near(quads->uvs[vertex].x, across[corner] + 0.5, 0);
        assert_near(quads->uvs[vertex].y, 0.5 - up[corner], 0);
        assert_near(quads->colors[vertex].r, p->r * 255, 0.5001);
        assert_near(quads->colors[vertex].g, p->g * 255, 0.5001);
        assert_near(quads->colors[vertex].b, p->b * 255, 0.5001);
        assert_near(quads->colors[vertex].a, p->a * 255, 0.5001);
    }
}

static void quads_are_the_drawn_particles_at_every_width(NO_STATE) {
    test_random random = {8};
    const sil_view view = {{640, 360}, {30, -20}};
    static sil_quads quads;
    static sil_quads plain_quads;
    for (int round = 0; round < 60; round++) {
        const sil_desc desc = random_desc(&random);
        const double time = random_between(&random, 0, 2);
        sil_system *plain = start_system_on(SIL_SIMD_SCALAR, &desc, round, ORIGIN);
        sil_update(plain, time, (sil_vec2){1, 2});
        const particles drawn = drawn_particles(plain, 0.9F);
        FOR_EACH_SIMD(simd) {
            sil_system *system = start_system_on(simd, &desc, round, ORIGIN);
            sil_update(system, time, (sil_vec2){1, 2});
            int seen = 0;
            for (int index = 0; index < sil_get_block_count(system); index++) {
                const size_t count = sil_build_quads(system, index, 0.9F, view, &quads);
                assert_int_equal(sil_build_quads(plain, index, 0.9F, view, &plain_quads), count);
                assert_memory_equal(quads.positions, plain_quads.positions, count * 32);
                assert_memory_equal(quads.colors, plain_quads.colors, count * 16);
                assert_true(quads.blend == desc.blend);
                assert_string_equal(quads.sprite, desc.sprite);
                for (int i = 0; i < quads.count; i++) {
                    assert_quad(&quads, i, &drawn.at[seen++], view);
                }
            }
            assert_int_equal(seen, drawn.count);
            sil_destroy_system(system);
        }
        sil_destroy_system(plain);
    }
}

static void a_fitted_view_keeps_the_aspect_and_turns_y_down(NO_STATE) {
    const sil_view view =
        sil_fit_view((sil_bounds){{-10, -5}, {10, 5}}, (sil_bounds){{100, 0}, {300, 400}});
    const sil_vec2 top_right = sil_world_to_view(view, (sil_vec2){10, 5});
    assert_true(top_right.x == 300 && top_right.y == 150);
    const sil_vec2 back = sil_view_to_world(view, (sil_vec2){100, 250});
    assert_true(back.x == -10 && back.y == -5);
    assert_true(sil_world_to_view(sil_default_view(), back).y == -5);
}

static void indices_make_two_triangles_a_quad(NO_STATE) {
    uint32_t indices[12];
    sil_fill_quad_indices(indices, 2);
    const uint32_t expected[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    assert_memory_equal(indices, expected, sizeof expected);
}

TEST_MAIN(TEST(quads_are_the_drawn_particles_at_every_width),
          TEST(a_fitted_view_keeps_the_aspect_and_turns_y_down),
          TEST(indices_make_two_triangles_a_quad))
