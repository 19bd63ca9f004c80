#include "support/flight.h"

static int count_quads_inside(const sil_system *system, float alpha, sil_bounds bounds) {
    int count = 0;
    sil_quads quads;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        count += sil_build_quads(system, index, alpha, sil_default_view(), &quads);
        for (int i = 0; i < 4 * quads.count; i++) {
            const sil_vec2 corner = quads.positions[i];
            assert_true(corner.x >= bounds.min.x && corner.x <= bounds.max.x);
            assert_true(corner.y >= bounds.min.y && corner.y <= bounds.max.y);
        }
    }
    return count;
}

static void bounds_hold_every_quad_at_every_alpha(NO_STATE) {
    int checked = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        test_random random = {seed};
        const sil_desc desc = random_desc(&random);
        const flight way = {.seed = seed, .interval = 0.21};
        sil_system *system = start_flight(&way, &desc);
        for (int tick = 0; tick < 12; tick++) {
            // A moving emitter's own range would hide a reach that is too short.
            if (seed % 2) {
                fly(system, &way, tick, tick + 1);
            } else {
                sil_update(system, flight_time(&way, tick + 1), sil_get_position(system, 1));
            }
            sil_bounds bounds = {{1, 1}, {-1, -1}};
            sil_get_bounds(system, &bounds);
            checked += count_quads_inside(system, (float)(tick % 3) / 2, bounds);
        }
        sil_destroy_system(system);
    }
    assert_true(checked > 100000);
}

static void the_bounds_of_a_throw_are_close_to_its_parabola(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.lifetime = sil_range_float(2, 2);
    desc.direction = (sil_vec2){3, 4};
    desc.speed = sil_range_float(12.5F, 12.5F);
    desc.gravity = (sil_vec2){0, -10};
    desc.size_over_lifetime = sil_over_lifetime_v2(ORIGIN, ORIGIN);
    sil_system *system = start_system(&desc, 0, (sil_vec2){100, 0});
    sil_bounds bounds;
    assert_true(sil_get_bounds(system, &bounds));
    assert_near(bounds.min.x, 100, 0.1);
    assert_near(bounds.max.x, 115, 0.1);
    assert_near(bounds.min.y, 0, 2.5);
    assert_near(bounds.max.y, 5, 1.5);
    sil_stop(system);
    assert_false(sil_get_bounds(system, &bounds));
    sil_destroy_system(system);
}

TEST_MAIN(TEST(bounds_hold_every_quad_at_every_alpha),
          TEST(the_bounds_of_a_throw_are_close_to_its_parabola))
