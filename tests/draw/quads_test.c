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
    const sil_view view = {.origin = {640, 360}, .scale = {30, -20}};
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

static sil_desc thrown_desc(int count) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(count);
    desc.lifetime = sil_range_float(4, 4);
    desc.speed = sil_range_float(2, 5);
    desc.direction_spread_degrees = 360;
    desc.gravity = (sil_vec2){0, -3};
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 0.4F}, (sil_vec2){1, 0.4F});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 0.2F, 0, 0.8F}, (sil_color){1, 0.2F, 0, 0.8F});
    return desc;
}

static void uvs_frame_the_cell_that_the_age_has_reached(NO_STATE) {
    static sil_quads quads;
    sil_desc desc = thrown_desc(21);
    desc.flipbook.columns = 7;
    desc.flipbook.rows = 3;
    desc.flipbook.frames = 20;
    FOR_EACH_SIMD(simd) {
        sil_system *system = start_system_on(simd, &desc, 1, ORIGIN);
        for (int frame = 0; frame < 20; frame++) {
            sil_update(system, (frame + 0.5) / 5, ORIGIN);
            assert_int_equal(sil_build_quads(system, 0, 1, sil_default_view(), &quads), 21);
            for (int vertex = 0; vertex < 4 * 21; vertex++) {
                const int corner = vertex % 4;
                const int column = frame % 7 + (corner == 1 || corner == 2);
                const int row = frame / 7 + (corner >= 2);
                assert_int_equal(quads.particles.frame[vertex / 4], frame);
                assert_near(quads.uvs[vertex].x, column / 7.0, 2e-7);
                assert_near(quads.uvs[vertex].y, row / 3.0, 2e-7);
            }
        }
        sil_destroy_system(system);
    }
}

// The particle `back` seconds ago, from its parabola.
static sil_vec2 earlier_position(const particle *p, double back) {
    return (sil_vec2){(float)(p->x - p->vx * back),
                      (float)(p->y - p->vy * back - 1.5 * back * back)};
}

// Five segments reach 0.5 s back or to the birth, ending at a quarter of the width and half of the
// alpha.
static void assert_strip(const sil_quads *quads, int strip, const particle *p) {
    const double step = fmin(0.5, p->age) / 5;
    for (int side = 0; side < 10; side++) {
        const int rib = (side + 1) / 2;
        const bool is_behind = side % 2 == 1;
        const int quad = 4 * (5 * strip + side / 2);
        const int vertices[2] = {quad + (is_behind ? 0 : 1), quad + (is_behind ? 3 : 2)};
        const sil_vec2 centre = earlier_position(p, rib * step);
        const sil_vec2 ahead = earlier_position(p, fmax(rib - 1, 0) * step);
        const sil_vec2 behind = earlier_position(p, fmin(rib + 1, 5) * step);
        const double way = atan2((double)ahead.y - behind.y, (double)ahead.x - behind.x);
        const double half_width = 0.2 * (1 - 0.75 * rib / 5);
        for (int end = 0; end < 2; end++) {
            const int vertex = vertices[end];
            const double left = end == 0 ? half_width : -half_width;
            assert_near(quads->positions[vertex].x, centre.x - left * sin(way), 1e-4);
            assert_near(quads->positions[vertex].y, centre.y + left * cos(way), 1e-4);
            assert_near(quads->uvs[vertex].x, 1 - rib / 5.0, 1e-6);
            assert_near(quads->uvs[vertex].y, end, 0);
            assert_near(quads->colors[vertex].g, 51, 0);
            assert_near(quads->colors[vertex].a, 204 * (1 - 0.5 * rib / 5), 0.5001);
        }
    }
}

static void a_ribbon_tapers_through_earlier_positions_and_stops_at_the_birth(NO_STATE) {
    static sil_quads quads;
    sil_desc desc = thrown_desc(60);
    desc.ribbon = (sil_ribbon){0.5F, 5, 0.25F, 0.5F};
    FOR_EACH_SIMD(simd) {
        sil_system *system = start_system_on(simd, &desc, 4, ORIGIN);
        for (int step = 0; step < 2; step++) {
            sil_update(system, 0.5 + step, ORIGIN);
            const particles drawn = drawn_particles(system, 0.5F);
            int seen = 0;
            for (int index = 0; index < sil_get_block_count(system); index++) {
                sil_build_quads(system, index, 0.5F, sil_default_view(), &quads);
                assert_int_equal(quads.segments, 5);
                assert_int_equal(quads.count, 5 * quads.particles.count);
                for (int strip = 0; strip < quads.particles.count; strip++) {
                    assert_strip(&quads, strip, &drawn.at[seen++]);
                }
            }
            assert_int_equal(seen, 60);
        }
        sil_destroy_system(system);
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
          TEST(uvs_frame_the_cell_that_the_age_has_reached),
          TEST(a_ribbon_tapers_through_earlier_positions_and_stops_at_the_birth),
          TEST(a_fitted_view_keeps_the_aspect_and_turns_y_down),
          TEST(indices_make_two_triangles_a_quad))
